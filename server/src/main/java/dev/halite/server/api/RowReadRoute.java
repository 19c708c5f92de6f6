package dev.halite.server.api;

import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import dev.halite.config.settings.Settings;
import dev.halite.server.http.PlainRoute;
import dev.halite.server.http.Replies;
import dev.halite.server.limits.AdmissionControl;
import dev.halite.sql.reading.RowReader;
import dev.halite.sql.requests.Permissions;
import dev.halite.sql.requests.StatementResult;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.regex.Pattern;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;

/** {@code GET /v1/tables/{table}/rows/{key}/{key}...}. */
public final class RowReadRoute implements PlainRoute {
  static final List<String> FIELDS =
      List.of("database", "fresh", "timeoutMs", "allowStale", "numbers");
  private static final Pattern PATH = Pattern.compile("/v1/tables/[^/]+/rows/.+");
  private static final int TABLE_SEGMENT = 3;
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
  public String pattern() {
    return "/v1/tables/{table}/rows/<key>";
  }

  @Override
  public boolean matches(String path) {
    return PATH.matcher(path).matches();
  }

  @Override
  public void answer(Request request, Response response, Permissions caller) {
    admission.serve(
        ticket -> read(request, response, caller, ticket), reply -> Replies.json(response, reply));
  }

  private byte[] read(
      Request request, Response response, Permissions caller, AdmissionControl.Ticket ticket) {
    RequestFields fields =
        RequestFields.ofQuery(Request.extractQueryParameters(request).toMultiMap(), FIELDS);
    List<String> segments = segmentsOf(request);
    boolean numbersAsStrings = RequestDefaults.numbersAsStrings(fields);
    String database = RequestDefaults.database(fields);
    caller.require(Permissions.Role.READ, database);
    StatementResult result =
        reader.read(
            new RowReader.Request(
                database,
                segments.get(TABLE_SEGMENT),
                segments.subList(SEGMENTS_BEFORE_KEY, segments.size()),
                fields.flag("fresh"),
                fields.flag("allowStale"),
                defaults.deadline(fields).with(ticket.memory()),
                queryBytes));
    result
        .warnings()
        .forEach(warning -> response.getHeaders().add("Halite-Warning", warning.code()));
    return ResultJson.firstRow(result, numbersAsStrings, ticket.memory());
  }

  /**
   * The path is split before it is decoded, so that a key can hold a slash. A plus stays a plus.
   */
  private static List<String> segmentsOf(Request request) {
    return Lists.transform(
        Splitter.on('/').splitToList(request.getHttpURI().getPath()),
        segment -> URLDecoder.decode(segment.replace("+", "%2B"), StandardCharsets.UTF_8));
  }
}
