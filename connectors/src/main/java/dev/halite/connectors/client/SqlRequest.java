package dev.halite.connectors.client;

import java.time.Duration;
import java.time.ZonedDateTime;
import java.time.temporal.TemporalAccessor;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One statement and how to run it. Immutable: every option returns a changed copy. */
public final class SqlRequest {
  private final Map<String, Object> fields;

  private SqlRequest(Map<String, Object> fields) {
    this.fields = Collections.unmodifiableMap(fields);
  }

  /**
   * A statement with values for its {@code ?} marks: null, booleans, numbers, text, {@code byte[]},
   * {@code java.time} values, or maps and lists for JSON.
   */
  public static SqlRequest of(String sql, @Nullable Object... params) {
    SqlRequest request = new SqlRequest(Map.of("sql", sql));
    return params.length == 0
        ? request
        : request.with("params", Arrays.stream(params).map(SqlRequest::toJsonValue).toList());
  }

  /** Overrides the client's database. */
  public SqlRequest database(String database) {
    return with("database", database);
  }

  /** First waits until everything already in the table's topics is visible. */
  public SqlRequest fresh() {
    return with("fresh", true);
  }

  /** When a write is answered; {@link Ack#VISIBLE} by default. */
  public SqlRequest ack(Ack ack) {
    return with("ack", ack.wireName());
  }

  /**
   * A write repeated under this id within ten minutes applies once. By default each call has its
   * own.
   */
  public SqlRequest requestId(String requestId) {
    return with("requestId", requestId);
  }

  /** The most rows in one reply. */
  public SqlRequest pageSize(int rows) {
    return with("pageSize", rows);
  }

  /** Continues from {@link Result#cursor()}. */
  public SqlRequest cursor(String cursor) {
    return with("cursor", cursor);
  }

  /** Refuses the query unless it fixes every hashed column to one value. */
  public SqlRequest partitionScope() {
    return with("scope", "partition");
  }

  /** Overrides the server's time limit for each page. */
  public SqlRequest timeout(Duration limit) {
    return with("timeoutMs", limit.toMillis());
  }

  /** Lets a standby or restoring copy answer. */
  public SqlRequest allowStale() {
    return with("allowStale", true);
  }

  /**
   * Also counts the rows that the query has without its LIMIT and OFFSET: {@link Result#total()}.
   */
  public SqlRequest total() {
    return with("total", true);
  }

  /** Also counts the most frequent values of these SQL expressions: {@link Result#facets()}. */
  public SqlRequest facets(String... expressions) {
    return with("facets", List.of(expressions));
  }

  /** The most values of each facet; 10 by default. */
  public SqlRequest facetSize(int values) {
    return with("facetSize", values);
  }

  SqlRequest withoutCounts() {
    Map<String, Object> changed = new LinkedHashMap<>(fields);
    changed.keySet().removeAll(List.of("total", "facets", "facetSize"));
    return new SqlRequest(changed);
  }

  Map<String, Object> fields() {
    return fields;
  }

  SqlRequest withDefault(String field, Object value) {
    return fields.containsKey(field) ? this : with(field, value);
  }

  private SqlRequest with(String field, Object value) {
    Map<String, Object> changed = new LinkedHashMap<>(fields);
    changed.put(field, value);
    return new SqlRequest(changed);
  }

  private static @Nullable Object toJsonValue(@Nullable Object param) {
    if (param instanceof ZonedDateTime zoned) {
      // ZonedDateTime.toString() appends the zone's id, which ISO 8601 does not allow.
      return zoned.toInstant().toString();
    }
    return param instanceof TemporalAccessor ? param.toString() : param;
  }
}
