package dev.halite.stores.queries;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.halite.sql.requests.StatementResult;
import dev.halite.stores.local.LocalNode;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A dashboard's functions and PostgreSQL's types, from SQL down to the stores. */
class DashboardQueriesTest {
  private static final Instant START = Instant.parse("2026-10-20T00:00:00Z");
  private static final int HOURS = 240;
  private static final String ID = "a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11";

  @AutoClose private final LocalNode node = new LocalNode(Instant.parse("2026-10-30T00:00:00Z"));

  /** A row for each hour of ten days, in which Oslo's clocks go back. */
  private void createOrders() {
    node.sql(
        "CREATE TABLE t (id INT PRIMARY KEY, at TIMESTAMPTZ, done TIMESTAMP, shop INT, price"
            + " NUMERIC(8,2), note TEXT) PARTITIONS 3");
    node.sql("CREATE INDEX sorted ON t (at) INCLUDE (price)");
    node.sql("CREATE INDEX searched USING SEARCH ON t (*) PARTITIONS 2");
    node.sql("CREATE TABLE shops (shop INT PRIMARY KEY, region INT)");
    node.sql("UPSERT INTO shops (shop, region) VALUES (0, 0), (1, 0), (2, 1)");
    node.sql(
        "UPSERT INTO t (id, at, done, shop, price, note) SELECT n, ? + n * INTERVAL '1 hour', ? + n"
            + " * INTERVAL '61 min', n % 3, NULLIF(n % 7, 0) * 1.25, 'n' || n % 5 FROM"
            + " GENERATE_SERIES(0, ?) AS s (n)",
        START.toString(), START.toString(), HOURS - 1L);
    node.settle();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          DATE(at) = '2026-10-25' | 24
          at::DATE BETWEEN '2026-10-21' AND '2026-10-22' | 48
          DATE_TRUNC('day', at) = '2026-10-25 01:00' | 0
          DATE_TRUNC('week', at) >= '2026-10-21' | 96
          DATE_TRUNC('day', at, 'Europe/Oslo') = '2026-10-24 22:00' | 25
          (at AT TIME ZONE 'Europe/Oslo')::DATE IN ('2026-10-25', '2026-10-27') | 49
          at AT TIME ZONE 'Europe/Oslo' = '2026-10-25 02:00' | 2
          DATE_BIN('6 hours', at, '2000-01-01') = '2026-10-22 06:00' | 6
          """)
  void aConditionOnAFunctionOfATimeReadsOnlyItsRows(String condition, long rows) {
    createOrders();
    StatementResult result = node.sql("SELECT at FROM t WHERE " + condition);
    assertThat(result.rows()).hasSize((int) rows);
    assertThat(result.stats().rowsRead()).isEqualTo(rows);
    // COALESCE hides the condition from the planner.
    assertThat(node.rows("SELECT at FROM t WHERE COALESCE(" + condition + ", FALSE)"))
        .containsExactlyInAnyOrderElementsOf(result.rows());
    assertThat(node.rows("SELECT at FROM t FORCE INDEX (searched) WHERE " + condition))
        .containsExactlyInAnyOrderElementsOf(result.rows());
  }

  /** The rows of a subquery with a LIMIT are aggregated on the asking node, one by one. */
  @Test
  void aggregatesAreTheSameByEveryPathAndPageSize() {
    createOrders();
    String select =
        """
        SELECT region, COUNT(*) FILTER (WHERE price > 2), SUM(price) FILTER (WHERE note ~ '[12]$'), STDDEV(price), VAR_POP(id), BOOL_AND(price > 1),
          PERCENTILE_CONT(0.9) WITHIN GROUP (ORDER BY price), PERCENTILE_DISC(0.5) WITHIN GROUP (ORDER BY at DESC), APPROX_PERCENTILE(id, 0.5),
          MAX_BY(note, price), STRING_AGG(note, '' ORDER BY price), JSON_AGG(price) FILTER (WHERE id < 9), AVG(done - at)
        FROM %s JOIN shops USING (shop) GROUP BY region ORDER BY AVG(done - at), region
        """;
    List<List<Object>> expected = node.rows(select.formatted("(SELECT * FROM t LIMIT 1000) AS t"));
    assertThat(expected).hasSize(2);
    for (String path : List.of("PRIMARY", "sorted", "searched")) {
      assertThat(node.rowsInPages(1, select.formatted("t FORCE INDEX (" + path + ")")))
          .as(path)
          .isEqualTo(expected);
    }
  }

  @Test
  void intervalsSortGroupAndPage() {
    createOrders();
    assertThat(node.rowsInPages(7, "SELECT done - at FROM t ORDER BY 1 DESC"))
        .isEqualTo(
            LongStream.range(0, HOURS)
                .mapToObj(id -> List.of(Duration.ofMinutes(HOURS - 1 - id)))
                .toList());
    assertThat(
            node.rowsInPages(
                2,
                "SELECT shop * INTERVAL '1 day', COUNT(DISTINCT done - at) FROM t GROUP BY 1 ORDER"
                    + " BY 1"))
        .hasToString("[[PT0S, 80], [PT24H, 80], [PT48H, 80]]");
  }

  @Test
  void aWriteComputesWithThem() {
    createOrders();
    node.sql(
        "UPDATE t SET note = REGEXP_REPLACE(note, '^n', TO_CHAR(at AT TIME ZONE 'Asia/Tokyo', 'Dy"
            + " HH24 ')) || ' ' || (done - at), done = at + (done - at) * 2 WHERE note ~* '^N1' AND"
            + " done - at < INTERVAL '2 min'");
    node.rebuild();
    assertThat(node.rows("SELECT id, note, done FROM t WHERE note !~ '^n'"))
        .hasToString("[[1, Tue 10 1 00:01:00, 2026-10-20T01:02:00Z]]");
  }

  @Test
  void aUuidIsOneKeyHoweverItIsSpelled() {
    node.sql("CREATE TABLE u (id UUID PRIMARY KEY, n INT) PARTITIONS 4");
    node.sql(
        "UPSERT INTO u (id, n) VALUES (?, 1), (?, 2)", ID, "{" + ID.toUpperCase(Locale.ROOT) + "}");
    node.sql("UPDATE u SET n = n + 1 WHERE id IN (?)", ID.replace("-", ""));
    assertThat(node.rows("SELECT id, n FROM u WHERE ? = id", ID.toUpperCase(Locale.ROOT)))
        .containsExactly(List.of(ID, 3L));
    assertThat(node.rows("SELECT n FROM u WHERE id LIKE 'a0ee%'")).containsExactly(List.of(3L));
    assertThat(node.rows("SELECT n FROM (VALUES ('7'), (?)) AS v (text) JOIN u ON id = text", ID))
        .containsExactly(List.of(3L));
    assertThatThrownBy(() -> node.sql("UPSERT INTO u (id) VALUES ('7')"))
        .hasMessageContaining("'7' does not fit UUID");
  }

  @Test
  void postgresNamesDefineColumns() {
    node.sql(
        """
        CREATE TABLE p (a INT8 PRIMARY KEY, b CHARACTER VARYING(30), c NUMERIC, d DOUBLE PRECISION, e TIMESTAMP(6) WITH TIME ZONE,
          f TIMESTAMP WITHOUT TIME ZONE, g JSONB, h BYTEA, "family" UUID, FAMILY uuid, FAMILY times (TYPE = TIMESTAMP WITH TIME ZONE))
        """);
    assertThat(node.sql("SHOW CREATE TABLE p").rows().toString())
        .contains(
            "a BIGINT, b CHAR(30), c DECIMAL(76,30), d DOUBLE, e TIMESTAMP, f TIMESTAMP, g JSON, h"
                + " VARBINARY, \"family\" UUID, FAMILY uuid",
            "TYPE = TIMESTAMP");
  }
}
