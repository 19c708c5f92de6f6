package dev.halite.stores.queries;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.config.errors.HaliteException;
import dev.halite.stores.local.LocalNode;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Computed keys and aggregates give by a search index's arrays what they give row by row. */
class ComputedGroupsTest {
  private static final List<String> KEYS =
      List.of(
          "DATE_TRUNC('day', at)",
          "DATE_TRUNC('hour', at)",
          "DATE_TRUNC('second', at)",
          "DATE_TRUNC('month', at, 'Europe/Oslo')",
          "DATE_TRUNC('day', at, 'America/St_Johns')",
          "DATE_TRUNC('hour', at AT TIME ZONE 'Europe/Oslo')",
          "CAST(at AS DATE)",
          "DATE_BIN(INTERVAL '7 hours', at, TIMESTAMP '2020-01-01 00:00:00')",
          "DATE_TRUNC('week', day)",
          "CASE WHEN n < 9999999999999 AND n > 0 THEN DATE_TRUNC('minute', FROM_EPOCH_MILLIS(n))"
              + " END",
          "UPPER(s)",
          "i % 3",
          "s",
          "i > 0 AND s = 'a1'",
          "EXTRACT(HOUR FROM at)");
  private static final List<String> NUMBERS =
      List.of("i", "i", "d", "d", "f", "n", "wide", "2", "0.25", "1e0");

  private final Random random = new Random(1);
  private final LocalNode node = new LocalNode(Instant.EPOCH);

  @AfterEach
  void close() {
    node.close();
  }

  @Test
  void everyPathGivesTheSameGroupsOrTheSameError() {
    node.sql(
        "CREATE TABLE t (id INT PRIMARY KEY, at TIMESTAMP, day DATE, s VARCHAR, i INT, n BIGINT, d"
            + " DECIMAL(8,2), wide DECIMAL(30,3), f DOUBLE) PARTITIONS 1");
    node.sql("CREATE INDEX idx USING SEARCH ON t (*) PARTITIONS 1");
    for (int rows : List.of(2400, 700, 300)) {
      node.restart();
      for (int row = 0; row < rows; row++) {
        // The clocks of both zones went back on these days, at St John's across midnight.
        Instant at = Instant.parse("2010-10-30T00:00:00Z").plusSeconds(random.nextInt(10 * 86_400));
        node.sql(
            "UPSERT INTO t VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (long) random.nextInt(3000),
            orNull(random.nextInt(99) == 0 ? "infinity" : at),
            orNull(LocalDate.ofEpochDay(random.nextInt(99))),
            orNull(pick(List.of("a", "A")) + random.nextInt(400)),
            orNull(random.nextInt(41) - 20L),
            orNull((long) random.nextInt(999_999)),
            orNull(BigDecimal.valueOf(random.nextInt(4000) - 2000, 2)),
            orNull(BigDecimal.valueOf(row, 3)),
            orNull(random.nextInt(99) / 4.0));
      }
    }
    node.sql("INSERT INTO t (id, i, n) VALUES (-1, 2, ?)", Long.MAX_VALUE);
    int answered = 0;
    for (int round = 0; round < 200; round++) {
      List<String> keys =
          Stream.generate(() -> pick(KEYS)).limit(random.nextInt(3)).distinct().toList();
      String query =
          "SELECT "
              + Stream.concat(keys.stream(), Stream.of("COUNT(*)", aggregate(), aggregate()))
                  .collect(joining(", "))
              + " FROM t FORCE INDEX ($) WHERE id < "
              + pick(List.of("100", "3000", "3000"))
              + (keys.isEmpty()
                  ? ""
                  : " GROUP BY %1$s ORDER BY %1$s".formatted(keys.size() == 1 ? "1" : "1, 2"));
      Object expected = answer(query.replace("$", "PRIMARY"));
      assertThat(answer(query.replace("$", "idx"))).as(query).isEqualTo(expected);
      answered += expected instanceof List ? 1 : 0;
    }
    assertThat(answered).isBetween(130, 199);
  }

  @Test
  void aBareCountReadsNoRowAndLeavesOutTheExpired() {
    node.sql("CREATE TABLE t (id INT PRIMARY KEY, n INT) PARTITIONS 3 WITH (TTL = '1h')");
    node.sql("INSERT INTO t SELECT n, n FROM generate_series(1, 50) n");
    node.advance(Duration.ofMinutes(40));
    node.sql("UPSERT INTO t SELECT n, n FROM generate_series(41, 70) n");
    node.sql("DELETE FROM t WHERE id = 70");
    assertThat(node.rows("SELECT COUNT(*) FROM t")).containsExactly(List.of(69L));
    assertThat(node.sql("SELECT COUNT(*) FROM t").stats().rowsRead()).isZero();
    node.advance(Duration.ofMinutes(40));
    assertThat(node.rows("SELECT COUNT(*) FROM t")).containsExactly(List.of(29L));
  }

  /** Floating sums depend on the order of the rows in their last digits. */
  private Object answer(String query) {
    try {
      return node.rows(query).stream()
          .map(
              row ->
                  row.stream()
                      .map(
                          value ->
                              value instanceof Double number
                                  ? (Object) "%.9g".formatted(number)
                                  : value)
                      .toList())
          .toList();
    } catch (HaliteException error) {
      return error.code();
    }
  }

  private String aggregate() {
    return random.nextInt(5) == 0
        ? "APPROX_COUNT_DISTINCT(" + pick(List.of("s", "n", "d", "at")) + ")"
        : pick(List.of("SUM", "SUM", "AVG", "MIN", "MAX", "COUNT")) + "(" + number(2) + ")";
  }

  private String number(int depth) {
    return switch (depth == 0 ? 0 : random.nextInt(6)) {
      case 0 -> pick(NUMBERS);
      case 1 -> "CAST(" + number(depth - 1) + " AS DOUBLE)" + pick(List.of("", " / 4", " / 0"));
      default ->
          "(" + number(depth - 1) + pick(List.of(" + ", " - ", " * ")) + number(depth - 1) + ")";
    };
  }

  private Object orNull(Object value) {
    return random.nextInt(12) == 0 ? null : value;
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
