package dev.halite.server.api;

import com.google.common.base.Stopwatch;
import com.google.common.base.Utf8;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.limits.Deadline;
import dev.halite.config.settings.Setting;
import dev.halite.config.settings.Settings;
import dev.halite.server.http.Authentication;
import dev.halite.server.http.DisconnectWatcher;
import dev.halite.server.http.Routes;
import dev.halite.server.limits.AdmissionControl;
import dev.halite.server.limits.RequestBodies;
import dev.halite.sql.requests.CountRequest;
import dev.halite.sql.requests.StatementRequest;
import dev.halite.sql.requests.StatementResult;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.util.List;
import java.util.function.Function;

/** {@code POST /v1/sql}. A statement runs on the thread that read it. */
public final class SqlRoute implements Routes {
  static final List<String> FIELDS =
      List.of(
          "sql",
          "params",
          "database",
          "fresh",
          "ack",
          "requestId",
          "pageSize",
          "cursor",
          "scope",
          "timeoutMs",
          "allowStale",
          "numbers",
          "listPartitions",
          "total",
          "facets",
          "facetSize");

  /** Estimated memory per byte of a decoded body, and per character of a statement being parsed. */
  private static final long BODY_GROWTH = 4;

  private static final long STATEMENT_GROWTH = 8;
  private static final long PARAM_BYTES = 64;

  private final Function<StatementRequest, StatementResult> engine;
  private final AdmissionControl admission;
  private final RequestBodies bodies;
  private final RequestDefaults defaults;
  private final long longestStatement;

  public SqlRoute(
      Function<StatementRequest, StatementResult> engine,
      AdmissionControl admission,
      Settings settings) {
    this.engine = engine;
    this.admission = admission;
    this.bodies = new RequestBodies(settings.get(Setting.BODY_MAX_BYTES));
    this.defaults = new RequestDefaults(settings, admission);
    this.longestStatement = settings.get(Setting.SQL_MAX_BYTES);
  }

  @Override
  public void addTo(RoutesConfig routes) {
    routes.post("/v1/sql", context -> admission.serve(context, ticket -> answer(context, ticket)));
  }

  private byte[] answer(Context context, AdmissionControl.Ticket ticket) {
    if (context.queryString() != null) {
      throw ErrorCode.BAD_REQUEST.error(
          "/v1/sql takes no query string. Put the fields in the JSON body.");
    }
    byte[] body = bodies.read(context, ticket);
    Stopwatch stopwatch = Stopwatch.createStarted();
    ticket.reserve(BODY_GROWTH * body.length);
    RequestFields fields = RequestFields.ofJson(body, FIELDS);
    String sql = statementOf(fields);
    ticket.reserve(STATEMENT_GROWTH * sql.length() + PARAM_BYTES * fields.params().size());
    CountRequest counts = countsOf(fields);
    boolean numbersAsStrings = RequestDefaults.numbersAsStrings(fields);
    boolean listPartitions = fields.flag("listPartitions");
    try (DisconnectWatcher watcher = DisconnectWatcher.watch(context)) {
      Deadline deadline = defaults.deadline(fields, watcher::isDisconnected).with(ticket.memory());
      StatementResult result =
          engine.apply(
              defaults.statement(sql, fields, Authentication.of(context), deadline).with(counts));
      return ResultJson.of(
          result, numbersAsStrings, listPartitions, stopwatch.elapsed(), ticket.memory());
    }
  }

  private static CountRequest countsOf(RequestFields fields) {
    return new CountRequest(
        fields.flag("total"),
        fields.texts("facets", CountRequest.MOST_FACETS),
        fields
            .count("facetSize", CountRequest.LARGEST_FACET_SIZE)
            .map(Long::intValue)
            .orElse(CountRequest.DEFAULT_FACET_SIZE));
  }

  private String statementOf(RequestFields fields) {
    String sql =
        fields
            .text("sql")
            .orElseThrow(
                () ->
                    ErrorCode.BAD_REQUEST.error(
                        "The body needs the field sql, as in {\"sql\": \"SHOW TABLES\"}."));
    if (Utf8.encodedLength(sql) > longestStatement) {
      throw ErrorCode.LIMIT_EXCEEDED.error(
          "The statement is longer than the %d bytes of sql.max.bytes. Put large values in params,"
              + " or use the rows route.",
          longestStatement);
    }
    return sql;
  }
}
