package dev.halite.benchmarks.systems;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.halite.benchmarks.datasets.DatasetSchema;
import dev.halite.benchmarks.datasets.DatasetSchema.Column;
import dev.halite.benchmarks.datasets.Question;
import dev.halite.benchmarks.datasets.Workload;
import dev.halite.benchmarks.harness.InputTopic;
import dev.halite.benchmarks.harness.Timing;
import dev.halite.plan.expressions.Expression.Call;
import java.io.IOException;
import java.time.Instant;
import java.util.EnumSet;
import java.util.List;
import java.util.UUID;
import org.apache.hc.core5.http.ClassicHttpRequest;

/**
 * A ReplacingMergeTree that the Kafka engine fills, read with FINAL so that it gives the current
 * rows. It is sorted by the term and the time, which no update of generated orders changes. Times
 * are epoch milliseconds.
 */
final class ClickHouseTable implements SearchableTable {
  private static final List<String> DEFINITION =
      List.of(
          """
          CREATE TABLE $table ($definitions, version UInt64,
            INDEX by_key $key TYPE bloom_filter GRANULARITY 1,
            INDEX by_word $text TYPE text(tokenizer = splitByNonAlpha))
          ENGINE = ReplacingMergeTree(version) ORDER BY ($term, $time, $key)
          """,
          "CREATE TABLE $table_count (events UInt64) ENGINE = Memory",
          "CREATE MATERIALIZED VIEW $table_counter TO $table_count AS SELECT count() AS events FROM"
              + " $table",
          """
          CREATE TABLE $table_topic ($definitions) ENGINE = Kafka('$broker', '$table', '$table', 'JSONEachRow')
          SETTINGS kafka_flush_interval_ms = 1000
          """,
          "CREATE MATERIALIZED VIEW $table_feed TO $table AS SELECT *, _offset AS version FROM"
              + " $table_topic");

  private static final String LARGEST_GROUPS =
      "GROUP BY term ORDER BY 2 DESC, 1 LIMIT " + Question.GroupBy.GROUPS;

  private final HttpConnection http;
  private final Placeholders placeholders;
  private final InputTopic topic;

  ClickHouseTable(HttpConnection http, String broker, DatasetSchema schema, InputTopic topic)
      throws IOException {
    this.http = http;
    this.placeholders = new Placeholders(schema, topic.name());
    this.topic = topic;
    String definitions =
        schema.columns().stream()
            .map(column -> column.name() + " " + typeOf(column.kind()))
            .collect(joining(", "));
    for (String statement : DEFINITION) {
      call(statement.replace("$definitions", definitions).replace("$broker", broker)).send();
    }
  }

  /**
   * It has no ranking, so {@link Question.Text} gets any ten matches, and only as a part of a mix.
   */
  @Override
  public boolean answers(Workload.Kind kind) {
    return !EnumSet.of(Workload.Kind.TEXT, Workload.Kind.PHRASE, Workload.Kind.FACETS)
        .contains(kind);
  }

  @Override
  public void awaitSearchable() {
    Timing.await(
        "ClickHouse's ingest",
        Timing.LOAD_TIMEOUT,
        () -> number("SELECT sum(events) AS count FROM $table_count") >= topic.sent());
  }

  @Override
  public void finishLoading() throws IOException {
    call("OPTIMIZE TABLE $table FINAL").send();
  }

  @Override
  public Call prepare(Question query) {
    return call(statementOf(query));
  }

  @Override
  public long mergedBytes() throws IOException {
    finishLoading();
    return number(
        "SELECT sum(bytes_on_disk) AS count FROM system.parts WHERE active AND table = '$table'");
  }

  @Override
  public void drop() throws IOException {
    for (String part : List.of("_feed", "_topic", "_counter", "_count", "")) {
      call("DROP TABLE $table" + part + " SYNC").send();
    }
  }

  private String statementOf(Question query) {
    String rows =
        "SELECT "
            + placeholders.schema().columns().stream().map(Column::name).collect(joining(", "))
            + " FROM $table FINAL WHERE ";
    if (query instanceof Question.Get get) {
      return rows + "$key = '" + get.key() + "'";
    } else if (query instanceof Question.Filter filter) {
      return "SELECT count() AS count FROM $table FINAL WHERE $term = '%s' AND $number BETWEEN %s AND %s"
          .formatted(filter.term(), filter.low(), filter.high());
    } else if (query instanceof Question.TopN top) {
      return rows
          + "$term = '%s' ORDER BY $time DESC LIMIT %s".formatted(top.term(), Question.TopN.ROWS);
    } else if (query instanceof Question.Text text) {
      return rows
          + "hasAnyTokens($text, ['%s', '%s']) LIMIT %s"
              .formatted(text.first(), text.second(), Question.Text.ROWS);
    } else if (query instanceof Question.GroupBy group) {
      return "SELECT $term AS term, count() AS count, sum($number) AS sum"
          + inTime(group.from(), group.to())
          + LARGEST_GROUPS;
    } else if (query instanceof Question.Histogram days) {
      return "SELECT day AS $time, count FROM (SELECT intDiv($time, 86400000) * 86400000 AS day,"
          + " count() AS count"
          + inTime(days.from(), days.to())
          + "GROUP BY day) ORDER BY day";
    } else if (query instanceof Question.Distinct distinct) {
      return "SELECT uniq($counted) AS count" + inTime(distinct.from(), distinct.to());
    } else if (query instanceof Question.Computed sums) {
      return "SELECT $term AS term, sum($number * $factor) AS sum"
          + inTime(sums.from(), sums.to())
          + LARGEST_GROUPS;
    } else if (query instanceof Question.Probes probes) {
      return "SELECT $number FROM $table FINAL WHERE $term = '%s' AND $number >= %s ORDER BY 1 LIMIT %s"
          .formatted(Question.Probes.TERM, probes.from(), Question.Probes.ROWS);
    }
    checkArgument(query instanceof Question.Count, "ClickHouse has no query for %s.", query);
    return "SELECT count() AS count FROM $table FINAL";
  }

  private static String inTime(Instant from, Instant to) {
    return " FROM $table FINAL WHERE $time BETWEEN "
        + from.toEpochMilli()
        + " AND "
        + to.toEpochMilli()
        + " ";
  }

  private long number(String query) throws IOException {
    return call(query).send().rows().get(0).path("count").asLong();
  }

  private Call call(String statement) {
    ClassicHttpRequest request =
        http.request("POST", "/", placeholders.fill(statement).getBytes(UTF_8));
    return () -> {
      byte[] reply = http.send(request);
      return () ->
          HttpConnection.JSON.readerFor(JsonNode.class).<JsonNode>readValues(reply).readAll();
    };
  }

  private static String typeOf(DatasetSchema.Kind kind) {
    return switch (kind) {
      case UUID -> "UUID";
      case INTEGER, TIME -> "Int64";
      case REAL -> "Float64";
      case KEYWORD -> "LowCardinality(String)";
      case TEXT -> "String";
    };
  }
}
