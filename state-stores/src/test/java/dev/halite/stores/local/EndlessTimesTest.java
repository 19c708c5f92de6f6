package dev.halite.stores.local;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.halite.config.values.ValueText;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The infinities and 24:00:00, from SQL down to the stores. */
class EndlessTimesTest {
  private static final String BY_TIME =
      "PARTITION BY RANGE time(v) WITH (RANGE_TIME_PARTITION_START = '3d',"
          + " RANGE_TIME_PARTITION_INTERVAL = '1d'";

  @AutoClose private final LocalNode node = new LocalNode(Instant.parse("2024-03-01T00:00:00Z"));

  @ParameterizedTest
  @CsvSource({
    "DATE, -infinity 0000-01-01 2024-03-01 9999-12-31 infinity",
    "TIMESTAMP, -infinity 0000-01-01T00:00:00Z 2024-03-01T00:00:00Z 9999-12-31T23:59:59.999999Z"
        + " infinity",
    "TIME, 00:00:00 23:59:59.999999 24:00:00"
  })
  void everyPathKeepsThemInOrder(String type, String ascending) {
    List<String> values = List.of(ascending.split(" "));
    node.sql("CREATE TABLE t (k %s PRIMARY KEY, v %1$s) PARTITIONS 2".formatted(type));
    node.sql("CREATE INDEX beside ON t (v DESC)");
    node.sql("CREATE INDEX hashed ON t (hash32(v), v)");
    node.sql(
        "CREATE INDEX searched USING SEARCH ON t (v) PARTITIONS 1 "
            + (type.equals("TIME") ? "" : BY_TIME + ")"));
    values.forEach(value -> node.sql("UPSERT INTO t (k, v) VALUES (?, ?)", value, value));

    for (Runnable upheaval : List.<Runnable>of(node::settle, node::restart, node::rebuild)) {
      upheaval.run();
      for (String path : List.of("PRIMARY", "beside", "hashed", "searched")) {
        checkOrder(" FROM t FORCE INDEX (" + path + ")", values);
      }
      assertThat(text("SELECT k FROM t ORDER BY k")).isEqualTo(ascending);
      assertThat(node.rows("CHECK TABLE t"))
          .allSatisfy(index -> assertThat(index.subList(1, 3)).containsOnly(0L));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"DATE", "TIMESTAMP"})
  void infinityNeverExpiresAndMinusInfinityAlwaysHas(String type) {
    node.sql(
        "CREATE TABLE t (id INT PRIMARY KEY, v %s) WITH (TTL = '1d', TTL_COLUMN = 'v')"
            .formatted(type));
    node.sql(
        "CREATE INDEX recent USING SEARCH ON t (v) %s, RANGE_TIME_PARTITION_TTL = '3d')"
            .formatted(BY_TIME));
    node.sql("UPSERT INTO t (id, v) VALUES (1, '-infinity'), (2, '2024-03-01'), (3, 'infinity')");
    assertThat(text("SELECT id FROM t ORDER BY id")).isEqualTo("2 3");

    node.advance(Duration.ofDays(400));
    node.settle();

    assertThat(text("SELECT id FROM t FORCE INDEX (PRIMARY)")).isEqualTo("3");
    assertThat(text("SELECT id FROM t FORCE INDEX (recent) WHERE v > NOW()")).isEqualTo("3");
    assertThat(text("SELECT id FROM t WHERE DATE(v) = 'infinity'")).isEqualTo("3");
    assertThat(text("SELECT id FROM t WHERE TIMESTAMP(v) <= 'infinity'")).isEqualTo("3");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          TIMESTAMP 'infinity' - INTERVAL '1' YEAR           | infinity
          DATE '-infinity' + 1                               | -infinity
          DATE 'infinity' + INTERVAL '1' HOUR                | infinity
          DATE_TRUNC('month', TIMESTAMP '-infinity')         | -infinity
          DATE(TIMESTAMP 'infinity') = TIMESTAMP 'infinity'  | true
          TIMESTAMP(DATE '-infinity')                        | -infinity
          TIME(TIMESTAMP 'infinity')                         | NULL
          MONTH(DATE 'infinity')                             | NULL
          TRY_CAST(TIMESTAMP 'infinity' AS BIGINT)           | NULL
          YEAR(NULLIF(DATE 'infinity', 'infinity'))          | NULL
          CAST(TO_JSON(DATE 'infinity') AS DATE)             | infinity
          CONCAT(DATE '-infinity', '/', TIME '24:00')        | -infinity/24:00:00
          HOUR(TIME '24:00:00')                              | 24
          EXTRACT(microsecond FROM TIME '24:00:00')          | 0
          EXTRACT(epoch FROM TIME '24:00:00')                | 86400
          DATE_DIFF('hour', TIME '00:00', TIME '24:00')      | 24
          DATE_TRUNC('minute', TIME '24:00')                 | 24:00:00
          TIME '24:00' - INTERVAL '1' SECOND                 | 23:59:59
          TIME '24:00' + INTERVAL '1' HOUR                   | 01:00:00
          """)
  void functionsTakeThem(String expression, String expected) {
    assertThat(text("SELECT " + expression)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          YEAR(DATE 'infinity')                   | NULLIF(time, 'infinity')
          DATE '2024-01-01' - DATE '-infinity'    | NULLIF(time, '-infinity')
          TO_EPOCH_MILLIS(TIMESTAMP 'infinity')   | no epoch number
          TO_EPOCH_SECONDS(DATE 'infinity')       | no epoch number
          CAST(TIMESTAMP 'infinity' AS BIGINT)    | no epoch number
          DATE '1970-01-01' + 100000000           | would leave the years 0 to 9999
          FROM_EPOCH_SECONDS(8640000000000)       | would leave the years 0 to 9999
          """)
  void noNumberIsMadeOfAnInfinityNorAnInfinityOfANumber(String expression, String message) {
    assertThatThrownBy(() -> node.sql("SELECT " + expression)).hasMessageContaining(message);
  }

  private void checkOrder(String from, List<String> values) {
    assertThat(text("SELECT MIN(v), MAX(v)" + from))
        .isEqualTo(values.get(0) + " " + values.get(values.size() - 1));
    for (int at = 0; at < values.size(); at++) {
      String query = "SELECT v" + from + " WHERE v %s '" + values.get(at) + "' ORDER BY v";
      assertThat(text(query.formatted("="))).isEqualTo(values.get(at));
      assertThat(text(query.formatted("<"))).isEqualTo(String.join(" ", values.subList(0, at)));
      assertThat(text(query.formatted("<=")))
          .isEqualTo(String.join(" ", values.subList(0, at + 1)));
      assertThat(text(query.formatted(">")))
          .isEqualTo(String.join(" ", values.subList(at + 1, values.size())));
    }
  }

  /** Pages of one row put every value into a cursor. */
  private String text(String query) {
    return node.rowsInPages(1, query).stream()
        .flatMap(List::stream)
        .map(value -> value == null ? "NULL" : ValueText.of(value))
        .collect(joining(" "));
  }
}
