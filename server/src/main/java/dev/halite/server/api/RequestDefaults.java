package dev.halite.server.api;

import dev.halite.config.catalog.Catalog;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.limits.Deadline;
import dev.halite.config.settings.Setting;
import dev.halite.config.settings.Settings;
import dev.halite.plan.backend.Writes.Ack;
import dev.halite.server.limits.AdmissionControl;
import dev.halite.sql.requests.Permissions;
import dev.halite.sql.requests.StatementRequest;
import dev.halite.sql.requests.StatementRequest.Scope;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The defaults and bounds of request fields, which are the same on every route. */
final class RequestDefaults {
  private static final int DEFAULT_PAGE_SIZE = 10_000;
  private static final int LONGEST_REQUEST_ID = 256;
  private static final Duration GLOBAL_TIMEOUT = Duration.ofSeconds(60);
  private static final Duration PARTITION_TIMEOUT = Duration.ofSeconds(5);

  /** How BIGINT and DECIMAL values are written. */
  private enum Numbers {
    NUMBER,
    STRING
  }

  private final int largestPage;
  private final long longestTimeoutMillis;
  private final long queryBytes;

  RequestDefaults(Settings settings, AdmissionControl admission) {
    this.largestPage = settings.get(Setting.PAGE_ROWS_MAX);
    this.longestTimeoutMillis = settings.get(Setting.QUERY_TIMEOUT_MAX).toMillis();
    this.queryBytes = admission.queryBytes(settings);
  }

  StatementRequest statement(
      String sql, RequestFields fields, Permissions permissions, Deadline deadline) {

    // A page may always be shorter than was asked, since the cursor leads to the rest.
    int pageSize =
        fields.count("pageSize", Integer.MAX_VALUE).map(Long::intValue).orElse(DEFAULT_PAGE_SIZE);
    return new StatementRequest(
        sql,
        fields.params(),
        database(fields),
        fields.flag("fresh"),
        ack(fields),
        requestId(fields),
        Math.min(pageSize, largestPage),
        fields.text("cursor").orElse(null),
        scope(fields),
        fields.flag("allowStale"),
        deadline,
        queryBytes,
        permissions);
  }

  Deadline deadline(RequestFields fields) {
    return deadline(fields, () -> false);
  }

  Deadline deadline(RequestFields fields, BooleanSupplier abandoned) {
    Duration usual = scope(fields) == Scope.PARTITION ? PARTITION_TIMEOUT : GLOBAL_TIMEOUT;
    return Deadline.after(
        Duration.ofMillis(
            fields
                .count("timeoutMs", longestTimeoutMillis)
                .orElse(Math.min(usual.toMillis(), longestTimeoutMillis))),
        abandoned);
  }

  static String database(RequestFields fields) {
    return fields.text("database").orElse(Catalog.DEFAULT_DATABASE);
  }

  static Ack ack(RequestFields fields) {
    return fields.choice("ack", Ack.VISIBLE);
  }

  static @Nullable String requestId(RequestFields fields) {
    String id = fields.text("requestId").orElse(null);
    if (id != null && id.length() > LONGEST_REQUEST_ID) {
      throw ErrorCode.BAD_REQUEST.error(
          "The field requestId must be at most %d characters. A UUID does well.",
          LONGEST_REQUEST_ID);
    }
    return id;
  }

  static boolean numbersAsStrings(RequestFields fields) {
    return fields.choice("numbers", Numbers.NUMBER) == Numbers.STRING;
  }

  private static Scope scope(RequestFields fields) {
    return fields.choice("scope", Scope.GLOBAL);
  }
}
