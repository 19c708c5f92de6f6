package dev.halite.benchmarks.systems;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.halite.benchmarks.datasets.DatasetSchema;
import dev.halite.benchmarks.datasets.DatasetSchema.Column;
import dev.halite.benchmarks.datasets.Question;
import dev.halite.benchmarks.harness.InputTopic;
import dev.halite.benchmarks.harness.Testbed;
import dev.halite.plan.expressions.Expression.Call;
import dev.halite.testkit.fakes.FakeNode.Reply;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.apache.kafka.clients.consumer.ConsumerRecords;

/**
 * A table with an index for each query. Times are kept as epoch milliseconds. The words of the text
 * are stored, or ranking would parse every matching row again.
 */
final class PostgresTable implements SearchableTable {
  private static final String WORDS =
      "words tsvector GENERATED ALWAYS AS (to_tsvector('simple', \"$text\")) STORED";
  private static final String FACET =
      """
      , (SELECT string_agg(value || '=' || count, ' ' ORDER BY count DESC, value)
         FROM (SELECT "%1$s" COLLATE "C" AS value, count(*) FROM hits WHERE "%1$s" IS NOT NULL
               GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT %2$s) commonest)
      """;
  private static final List<String> INDEXES =
      List.of(
          "(\"$term\", \"$number\")",
          "(\"$term\", \"$time\" DESC NULLS LAST)",
          "(\"$time\") INCLUDE (\"$term\", \"$number\")",
          "USING gin (words)");

  private final Placeholders placeholders;
  private final String eventColumns;
  private final PostgresServer server;
  private final Deque<PostgresSession> idle = new ConcurrentLinkedDeque<>();
  private final PeerSink sink;

  PostgresTable(Testbed testbed, PostgresServer server, DatasetSchema schema, InputTopic topic)
      throws IOException {
    placeholders = new Placeholders(schema, topic.name());
    eventColumns = schema.columns().stream().map(PostgresTable::quoted).collect(joining(", "));
    this.server = server;
    String columns =
        schema.columns().stream()
            .map(column -> quoted(column) + " " + typeOf(column.kind()))
            .collect(joining(", "));
    run("CREATE TABLE $table (" + columns + ", " + WORDS + ", PRIMARY KEY ($key))");
    for (String index : INDEXES) {
      run("CREATE INDEX ON $table " + index);
    }
    String changes =
        schema.columns().stream()
            .skip(1)
            .map(column -> quoted(column) + " = excluded." + quoted(column))
            .collect(joining(", "));
    String upsert =
        fill(
            "INSERT INTO $table ($columns) SELECT $columns FROM"
                + " json_populate_recordset(NULL::$table, ?::json) ON CONFLICT ($key) DO UPDATE SET"
                + " "
                + changes);
    sink =
        new PeerSink(
            testbed.broker(), topic, () -> new Upserts(new PostgresSession(server), upsert));
  }

  @Override
  public void awaitSearchable() {
    sink.awaitDelivered();
  }

  @Override
  public void finishLoading() throws IOException {
    run("VACUUM ANALYZE $table");
  }

  @Override
  public Call prepare(Question query) {
    if (query instanceof Question.Get get) {
      return call("SELECT $columns FROM $table WHERE $key = ?::uuid", get.key());
    } else if (query instanceof Question.Filter filter) {
      return call(
          "SELECT count(*) FROM $table WHERE \"$term\" = ? AND \"$number\" BETWEEN ? AND ?",
          filter.term(),
          filter.low(),
          filter.high());
    } else if (query instanceof Question.TopN top) {
      return call(
          "SELECT $columns FROM $table WHERE \"$term\" = ? ORDER BY \"$time\" DESC NULLS LAST LIMIT"
              + " "
              + Question.TopN.ROWS,
          top.term());
    } else if (query instanceof Question.Text text) {
      return call(
          "SELECT $columns FROM $table, to_tsquery('simple', ?) wanted WHERE words @@ wanted ORDER"
              + " BY ts_rank(words, wanted) DESC LIMIT "
              + Question.Text.ROWS,
          text.first() + " | " + text.second());
    } else if (query instanceof Question.Phrase phrase) {
      return call(
          "SELECT $columns FROM $table, phraseto_tsquery('simple', ?) wanted WHERE words @@ wanted"
              + " ORDER BY ts_rank(words, wanted) DESC LIMIT "
              + Question.Text.ROWS,
          phrase.words());
    } else if (query instanceof Question.Histogram days) {
      return call(
          "SELECT \"$time\" / 86400000 * 86400000 AS \"$time\", count(*) FROM $table WHERE"
              + " \"$time\" BETWEEN ? AND ? GROUP BY 1 ORDER BY 1",
          days.from().toEpochMilli(),
          days.to().toEpochMilli());
    } else if (query instanceof Question.Distinct distinct) {
      return call(
          "SELECT count(*) FROM (SELECT DISTINCT \"$counted\" FROM $table WHERE \"$time\" BETWEEN ?"
              + " AND ?) each_once",
          distinct.from().toEpochMilli(),
          distinct.to().toEpochMilli());
    } else if (query instanceof Question.Computed sums) {
      return call(
          "SELECT \"$term\" AS term, sum(\"$number\" * \"$factor\") FROM $table WHERE \"$time\""
              + " BETWEEN ? AND ? AND \"$term\" IS NOT NULL GROUP BY 1 ORDER BY 2 DESC NULLS LAST,"
              + " 1 LIMIT "
              + Question.GroupBy.GROUPS,
          sums.from().toEpochMilli(),
          sums.to().toEpochMilli());
    } else if (query instanceof Question.Facets facets) {
      return call(
          "WITH hits AS (SELECT $columns, ts_rank(words, wanted) AS _rank FROM $table,"
              + " to_tsquery('simple', ?) wanted WHERE words @@ wanted) SELECT $columns, (SELECT"
              + " concat_ws(' ', (SELECT count(*) FROM hits)"
              + placeholders.schema().facets().stream()
                  .map(column -> FACET.formatted(column, Question.Facets.VALUES))
                  .collect(joining())
              + ")) AS "
              + Question.Facets.COUNTS
              + " FROM hits ORDER BY _rank DESC LIMIT "
              + Question.Text.ROWS,
          facets.text().first() + " | " + facets.text().second());
    } else if (query instanceof Question.GroupBy group) {
      return call(
          "SELECT \"$term\" AS term, count(*), sum(\"$number\") FROM $table WHERE \"$time\" BETWEEN"
              + " ? AND ? AND \"$term\" IS NOT NULL GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT "
              + Question.GroupBy.GROUPS,
          group.from().toEpochMilli(),
          group.to().toEpochMilli());
    } else if (query instanceof Question.Probes probes) {
      return call(
          "SELECT \"$number\" FROM $table WHERE \"$term\" = ? AND \"$number\" >= ? ORDER BY 1 LIMIT"
              + " "
              + Question.Probes.ROWS,
          Question.Probes.TERM,
          probes.from());
    }
    return call("SELECT count(*) FROM $table");
  }

  /** The table and its indexes after a plain vacuum, without the write-ahead log. */
  @Override
  public long mergedBytes() throws IOException {
    run("VACUUM $table");
    return call("SELECT pg_total_relation_size('$table') AS size")
        .send()
        .rows()
        .get(0)
        .path("size")
        .asLong();
  }

  @Override
  public void drop() throws IOException {
    sink.close();
    run("DROP TABLE $table");
  }

  void disconnect() throws IOException {
    sink.close();
    for (PostgresSession session : idle) {
      session.close();
    }
  }

  private void run(String statement) throws IOException {
    call(statement).send();
  }

  private Call call(String statement, Object... params) {
    String sql = fill(statement);
    return () -> {
      PostgresSession last = idle.poll();
      PostgresSession session = last == null ? new PostgresSession(server) : last;
      Reply reply = session.run(sql, params);
      idle.push(session);
      return reply;
    };
  }

  private String fill(String statement) {
    return placeholders.fill(statement).replace("$columns", eventColumns);
  }

  private static String quoted(Column column) {
    return '"' + column.name() + '"';
  }

  private static String typeOf(DatasetSchema.Kind kind) {
    return switch (kind) {
      case UUID -> "uuid";
      case INTEGER, TIME -> "bigint";
      case REAL -> "double precision";
      case KEYWORD, TEXT -> "text";
    };
  }

  /**
   * Writes each batch with one statement. A statement may touch a row only once, so the last event
   * wins.
   */
  private record Upserts(PostgresSession session, String sql) implements PeerSink.BatchWriter {
    @Override
    public void write(ConsumerRecords<byte[], byte[]> batch) throws IOException {
      Map<ByteBuffer, String> rows = new LinkedHashMap<>();
      batch.forEach(
          event -> rows.put(ByteBuffer.wrap(event.key()), new String(event.value(), UTF_8)));
      session.run(sql, "[" + String.join(",", rows.values()) + "]");
    }

    @Override
    public void close() throws IOException {
      session.close();
    }
  }
}
