package dev.halite.server.api;

import com.google.common.base.Splitter;
import dev.halite.config.settings.Settings;
import dev.halite.server.http.Authentication;
import dev.halite.server.http.Routes;
import dev.halite.server.limits.AdmissionControl;
import dev.halite.sql.reading.RowReader;
import dev.halite.sql.requests.Permissions;
import dev.halite.sql.requests.StatementResult;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** {@code GET /v1/tables/{table}/rows/{key}/{key}...}. */
public final class RowReadRoute implements Routes {
  static final List<String> FIELDS =
      List.of("database", "fresh", "timeoutMs", "allowStale", "numbers");
  private static final int SEGMENTS_BEFORE_KEY = 5;

  private final RowReader reader;
  private final AdmissionControl admission;
  private final RequestDefaults defaults;
  private final long queryBytes;

  public RowReadRoute(RowReader reader, AdmissionControl admission, Settings settings) {
    this.reader = reader;
    this.admission = admission;
    this.defaults = new RequestDefaults(settings, admission);
    this.queryBytes = admission.queryBytes(settings);
  }

  @Override
  public void addTo(RoutesConfig routes) {
    routes.get(
        "/v1/tables/{table}/rows/<key>",
        context -> admission.serve(context, ticket -> answer(context, ticket)));
  }

  private byte[] answer(Context context, AdmissionControl.Ticket ticket) {
    RequestFields fields = RequestFields.ofQuery(context.queryParamMap(), FIELDS);
    boolean numbersAsStrings = RequestDefaults.numbersAsStrings(fields);
    String database = RequestDefaults.database(fields);
    Authentication.of(context).require(Permissions.Role.READ, database);
    StatementResult result =
        reader.read(
            new RowReader.Request(
                database,
                context.pathParam("table"),
                keyOf(context),
                fields.flag("fresh"),
                fields.flag("allowStale"),
                defaults.deadline(fields).with(ticket.memory()),
                queryBytes));
    result.warnings().forEach(warning -> context.addHeader("Halite-Warning", warning.code()));
    return ResultJson.firstRow(result, numbersAsStrings, ticket.memory());
  }

  /**
   * The path is split before it is decoded, so that a key can hold a slash. A plus stays a plus.
   */
  private static List<String> keyOf(Context context) {
    return Splitter.on('/')
        .splitToStream(context.req().getRequestURI())
        .skip(SEGMENTS_BEFORE_KEY)
        .map(segment -> URLDecoder.decode(segment.replace("+", "%2B"), StandardCharsets.UTF_8))
        .toList();
  }
}
