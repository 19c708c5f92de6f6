package dev.halite.stores.queries;

import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.config.errors.ErrorCode;
import dev.halite.sql.requests.StatementResult;
import dev.halite.stores.local.LocalNode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Queries on more rows than a page, or than their memory, holds. */
class LargeQueriesTest {
  private static final int ROWS = 20_000;

  @AutoClose private static final Shop SHOP = new Shop();
  private final LocalNode node = SHOP.node;

  @BeforeAll
  static void load() {
    SHOP.run(
        "CREATE TABLE sales (PRIMARY KEY (hash32(id), id)) PARTITIONS 4 AS SELECT n AS id, n % 10"
            + " AS store, n * 7919 % 5000 AS item, 'text ' || n AS note FROM generate_series(1, "
            + ROWS
            + ") n",
        "CREATE TABLE stores (PRIMARY KEY (id)) PARTITIONS 1 AS SELECT n AS id, n % 2 AS region"
            + " FROM generate_series(0, 8) n");
  }

  @AfterEach
  void restoreLimits() {
    node.maxBytes = 64 << 20;
    node.timeLimit = Duration.ofMinutes(2);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT item, COUNT(*) FROM sales GROUP BY item ORDER BY 2, 1 DESC",
        "SELECT id FROM sales ORDER BY item",
        "SELECT region FROM sales JOIN stores s ON s.id = store",
        "SELECT id, RANK() OVER (ORDER BY item) FROM sales ORDER BY 2 DESC LIMIT 7000 OFFSET 9000"
      })
  void allPagesCostAboutOneRunAndAnyNodeCanAnswerOne(String sql) {
    List<List<Object>> whole = node.rowsInPages(ROWS, sql);
    List<List<Object>> paged = new ArrayList<>();
    List<String> cursors = new ArrayList<>();
    long read = 0;
    String cursor = null;
    do {
      StatementResult page = node.page(500, cursor, sql);
      paged.addAll(page.rows());
      read += page.stats().rowsRead();
      cursor = page.cursor();
      cursors.add(cursor);
    } while (cursor != null);
    assertThat(paged).isEqualTo(whole);
    assertThat(read).isLessThan(sql.contains("SELECT id FROM") ? 5 * ROWS : 2 * ROWS);
    assertThat(node.anotherNode().page(500, cursors.get(4), sql).rows())
        .isEqualTo(whole.subList(2500, 3000));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT a.note, b.note FROM sales a JOIN sales b ON a.item = b.id",
        "SELECT a.note, b.id FROM sales a LEFT JOIN sales b ON b.item = a.id AND b.store < 5",
        "SELECT note FROM sales a WHERE NOT EXISTS (SELECT 1 FROM sales b WHERE b.item = a.id AND"
            + " b.note <> a.note)",
        "SELECT a.id, b.note FROM sales a LEFT JOIN (SELECT * FROM sales WHERE store <> 11) b ON"
            + " b.note = a.note",
        "SELECT 1 FROM sales UNION ALL SELECT 2 FROM sales"
      })
  void littleMemoryGivesTheSameAnswer(String sql) {
    List<List<Object>> ample = node.rows(sql);
    node.maxBytes = 4 << 20;
    assertThat(node.rowsInPages(3_000, sql)).hasSizeGreaterThan(ROWS / 2).isEqualTo(ample);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      textBlock =
          """
          SELECT COUNT(*) FROM sales a FULL JOIN sales b ON a.note = b.note => Full join on a.note = b.note
          SELECT MAX(n) FROM (SELECT LAG(note) OVER () n FROM sales) s => Window LAG
          SELECT COUNT(DISTINCT a.note || b.note) FROM sales a, stores, sales b => Aggregate COUNT
          SELECT COUNT(*) FROM (SELECT note FROM sales UNION SELECT '') s => Combine by UNION
          SELECT COUNT(*) FROM (SELECT DISTINCT ON (note) id FROM sales) s => Keep the first row
          SELECT COUNT(*) FROM stores WHERE '' || id NOT IN (SELECT note FROM sales) => subquery 1
          """)
  void aStepThatRunsOutOfMemoryIsNamed(String sql, String step) {
    node.maxBytes = 2 << 20;
    assertThat(SHOP.refusal(ErrorCode.LIMIT_EXCEEDED, sql)).contains("at the step \"" + step);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT COUNT(*) FROM sales a, sales b, sales c",
        "SELECT COUNT(*) FROM sales WHERE (-1, NULLIF(id, id)) NOT IN (SELECT id, id FROM sales)",
        "SELECT COUNT(*) FROM generate_series(1, 1000000000000)"
      })
  void aRunawayQueryEndsAtItsDeadline(String sql) {
    node.timeLimit = Duration.ofMillis(200);
    SHOP.refusal(ErrorCode.TIMEOUT, sql);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      textBlock =
          """
          SELECT region FROM stores s JOIN sales ON store = s.id WHERE sales.id = 5 => 2
          WITH total AS (SELECT SUM(id) n FROM sales) SELECT (SELECT s.id + n FROM total) FROM stores s => 40009
          SELECT note FROM sales WHERE id IN (SELECT id + 1 FROM stores) => 18
          SELECT note FROM sales WHERE id = (SELECT MAX(id) FROM stores) => 10
          SELECT (SELECT note FROM sales WHERE id = s.id + 1) FROM stores s => 18
          SELECT note FROM stores s LEFT JOIN sales ON sales.id = s.id ORDER BY s.id DESC LIMIT 2 => 5
          """)
  void looksRowsUpByKey(String sql, long mostRead) {
    assertThat(node.sql(sql).stats().rowsRead()).isPositive().isLessThanOrEqualTo(mostRead);
  }

  /** Each would meet hundreds of millions of pairs if it were run as it is written. */
  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      textBlock =
          """
          SELECT COUNT(*) FROM sales WHERE store IN (SELECT store FROM sales) => 20000
          SELECT COUNT(*) FROM sales a JOIN sales b ON b.id BETWEEN a.id AND a.id + 1 => 39999
          SELECT COUNT(*) FROM generate_series(1, 20000, 2) n LEFT JOIN sales ON id >= n AND id < n + 2 => 20000
          SELECT COUNT(*) FROM sales a JOIN sales b ON b.id = a.id OR b.id = a.id + 5 => 39995
          SELECT COUNT(*) FROM sales a WHERE EXISTS (SELECT 1 FROM sales b WHERE b.id > a.id) => 19999
          SELECT COUNT(*) FROM sales a JOIN sales b ON a.store = b.store JOIN sales c ON c.note = a.note AND c.id = b.id => 20000
          """)
  void meetsFewOfAllPairs(String sql, String count) {
    assertThat(SHOP.text(sql)).isEqualTo(count);
  }

  @Test
  void aHeldTableBreaksTiesAsItsPartitionsDo() {
    String latest =
        "SELECT DISTINCT (SELECT -id FROM sales WHERE store = n % 2 + n / 1000 AND n > -item ORDER"
            + " BY store LIMIT 1) FROM generate_series(1, 40) n";
    assertThat(SHOP.plan("ANALYZE " + latest)).contains("held for the rest");
    assertThat(SHOP.text(latest)).isEqualTo("-10; -1");
  }

  @Test
  void aggregatesInThePartitionsBeforeAJoin() {
    String sql =
        "SELECT region, COUNT(*), AVG(store), SUM(90 / (9 - store)) FROM sales JOIN stores s ON"
            + " s.id = store GROUP BY region";
    assertThat(SHOP.plan(sql)).contains("for each sales.store, before the joins");
    assertThat(SHOP.text(sql.replace("90 / (9 - store)", "store")))
        .isEqualTo("0 10000 4.0 40000; 1 8000 4.0 32000");
    // The division fails only for the store that the join drops.
    assertThat(SHOP.text(sql)).isEqualTo("0 10000 4.0 320000; 1 8000 4.0 186000");
  }

  @Test
  void aSubqueryThatCannotBeJoinedStopsScanningForEachRow() {
    StatementResult result =
        node.sql(
            "SELECT COUNT(*) FROM sales a WHERE id <= 1000 AND (store = 0 OR EXISTS (SELECT 1 FROM"
                + " sales b WHERE b.item = a.id AND b.id > 19999))");
    assertThat(result.rows()).containsExactly(List.of(100L));
    assertThat(result.stats().rowsRead()).isLessThan(7 * ROWS);
  }

  @Test
  void writesMoreRowsThanItsMemoryHoldsUnlessItWouldReadThem() {
    node.maxBytes = 2 << 20;
    assertThat(node.sql("CREATE TABLE copy AS SELECT * FROM sales").affected()).isEqualTo(ROWS);
    assertThat(
            node.sql("UPDATE copy SET item = (SELECT region FROM stores s WHERE s.id = store)")
                .affected())
        .isEqualTo(ROWS);
    assertThat(SHOP.refusal(ErrorCode.LIMIT_EXCEEDED, "INSERT INTO copy SELECT * FROM copy"))
        .contains("Nothing was written");
    assertThat(SHOP.text("SELECT COUNT(*), SUM(item), COUNT(item) FROM copy"))
        .isEqualTo("20000 8000 18000");
  }
}
