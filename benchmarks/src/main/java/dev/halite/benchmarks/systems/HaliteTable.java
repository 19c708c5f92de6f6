package dev.halite.benchmarks.systems;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.halite.benchmarks.datasets.DatasetSchema;
import dev.halite.benchmarks.datasets.DatasetSchema.Column;
import dev.halite.benchmarks.datasets.DatasetSchema.Kind;
import dev.halite.benchmarks.datasets.Question;
import dev.halite.benchmarks.harness.Timing;
import dev.halite.plan.expressions.Expression.Call;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.apache.hc.core5.http.ClassicHttpRequest;

/** A table with a source, and a search index that is partitioned by the term. */
final class HaliteTable implements SearchableTable {
  private static final String LARGEST_GROUPS =
      "GROUP BY $term HAVING $term IS NOT NULL ORDER BY 2 DESC, 1 LIMIT " + Question.GroupBy.GROUPS;

  private final HaliteNode node;
  private final HttpConnection http;
  private final DatasetSchema schema;
  private final String table;
  private final Placeholders placeholders;

  HaliteTable(HaliteNode node, HttpConnection http, DatasetSchema schema, String topic)
      throws IOException {
    this.node = node;
    this.http = http;
    this.schema = schema;
    this.table = topic;
    this.placeholders = new Placeholders(schema, table);
    String columns =
        schema.columns().stream()
            .map(column -> column.name() + " " + typeOf(column.kind()))
            .collect(joining(", "));
    String indexed =
        schema.columns().stream()
            .filter(Column::indexed)
            .map(column -> column.name() + (column.kind() == Kind.TEXT ? "(type=text)" : ""))
            .collect(joining(", "));
    run("CREATE TABLE $table (" + columns + ", PRIMARY KEY ($key)) WITH (KAFKA_TOPIC = '$table')");
    run("CREATE INDEX idx USING SEARCH ON $table (" + indexed + ") PARTITION BY hash($term)");
  }

  @Override
  public void awaitSearchable() throws IOException {
    http.send(
        post(
            body("SELECT COUNT(*) FROM $table WHERE $term = ''")
                .put("fresh", true)
                .put("timeoutMs", Timing.LOAD_TIMEOUT.toMillis())));
  }

  @Override
  public Call prepare(Question query) {
    if (query instanceof Question.Get get) {
      ClassicHttpRequest request =
          http.request("GET", "/v1/tables/" + table + "/rows/" + get.key(), new byte[0]);
      return () -> {
        byte[] reply = http.send(request);
        return () -> List.of(withMillis((ObjectNode) HttpConnection.JSON.readTree(reply)));
      };
    }
    ClassicHttpRequest request = post(statementOf(query));
    return () -> {
      byte[] reply = http.send(request);
      return () -> rowsOf(HttpConnection.JSON.readTree(reply));
    };
  }

  @Override
  public long mergedBytes() throws IOException {
    return node.stopAndMeasure();
  }

  @Override
  public void drop() throws IOException {
    run("DROP TABLE $table");
  }

  private ObjectNode statementOf(Question query) {
    if (query instanceof Question.Filter filter) {
      return body(
          "SELECT COUNT(*) AS count FROM $table WHERE $term = ? AND $number BETWEEN ? AND ?",
          filter.term(),
          filter.low(),
          filter.high());
    } else if (query instanceof Question.TopN top) {
      return body(
          "SELECT * FROM $table WHERE $term = ? ORDER BY $time DESC LIMIT " + Question.TopN.ROWS,
          top.term());
    } else if (query instanceof Question.Text text) {
      return search(text.first() + " " + text.second());
    } else if (query instanceof Question.Phrase phrase) {
      return search('"' + phrase.words() + '"');
    } else if (query instanceof Question.Histogram days) {
      return between(
          "SELECT DATE_TRUNC('day', $time) AS $time, COUNT(*) AS count",
          "GROUP BY 1 ORDER BY 1",
          days.from(),
          days.to());
    } else if (query instanceof Question.Distinct distinct) {
      return between(
          "SELECT APPROX_COUNT_DISTINCT($counted) AS count", "", distinct.from(), distinct.to());
    } else if (query instanceof Question.Computed sums) {
      return between(
          "SELECT $term AS term, SUM($number * $factor) AS sum",
          LARGEST_GROUPS,
          sums.from(),
          sums.to());
    } else if (query instanceof Question.Facets facets) {
      return statementOf(facets.text())
          .put("total", true)
          .putPOJO("facets", schema.facets())
          .put("facetSize", Question.Facets.VALUES);
    } else if (query instanceof Question.GroupBy group) {
      return between(
          "SELECT $term AS term, COUNT(*) AS count, SUM($number) AS sum",
          LARGEST_GROUPS,
          group.from(),
          group.to());
    } else if (query instanceof Question.Probes probes) {
      return body(
          "SELECT $number FROM $table WHERE $term = ? AND $number >= ? ORDER BY 1 LIMIT "
              + Question.Probes.ROWS,
          Question.Probes.TERM,
          probes.from());
    }
    return body("SELECT COUNT(*) AS count FROM $table FORCE INDEX (idx)");
  }

  private ObjectNode search(String words) {
    return body(
        "SELECT *, MATCH($text) AGAINST(?) AS _score FROM $table WHERE MATCH($text) AGAINST(?)"
            + " ORDER BY _score DESC LIMIT "
            + Question.Text.ROWS,
        words,
        words);
  }

  private ObjectNode between(String select, String rest, Instant from, Instant to) {
    return body(
        select + " FROM $table WHERE $time BETWEEN ? AND ? " + rest,
        from.toString(),
        to.toString());
  }

  private List<JsonNode> rowsOf(JsonNode result) {
    List<JsonNode> rows = new ArrayList<>();
    for (JsonNode values : result.path("rows")) {
      ObjectNode row = HttpConnection.JSON.createObjectNode();
      for (int position = 0; position < values.size(); position++) {
        row.set(result.path("columns").path(position).path("name").asText(), values.get(position));
      }
      if (result.has("total")) {
        row.put(Question.Facets.COUNTS, countsOf(result));
      }
      rows.add(withMillis(row));
    }
    return rows;
  }

  private static String countsOf(JsonNode result) {
    return result.path("total")
        + result
            .path("facets")
            .valueStream()
            .flatMap(JsonNode::valueStream)
            .map(pair -> " " + pair.path(0).asText() + "=" + pair.path(1))
            .collect(joining());
  }

  private JsonNode withMillis(ObjectNode row) {
    for (Column column : schema.columns()) {
      if (column.kind() == Kind.TIME && row.hasNonNull(column.name())) {
        row.put(column.name(), Instant.parse(row.get(column.name()).asText()).toEpochMilli());
      }
    }
    return row;
  }

  private void run(String statement) throws IOException {
    http.send(post(body(statement)));
  }

  private ObjectNode body(String statement, Object... params) {
    return HttpConnection.JSON
        .createObjectNode()
        .put("sql", placeholders.fill(statement))
        .putPOJO("params", params);
  }

  private ClassicHttpRequest post(ObjectNode body) {
    return http.request("POST", "/v1/sql", body.toString().getBytes(UTF_8));
  }

  private static String typeOf(Kind kind) {
    return switch (kind) {
      case UUID -> "UUID";
      case INTEGER -> "BIGINT";
      case REAL -> "DOUBLE";
      case TIME -> "TIMESTAMP";
      case KEYWORD, TEXT -> "VARCHAR";
    };
  }
}
