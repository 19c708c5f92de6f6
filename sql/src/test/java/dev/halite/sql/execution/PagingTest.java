package dev.halite.sql.execution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.sql.paging.PageCursor;
import dev.halite.sql.requests.StatementRequest;
import dev.halite.sql.requests.StatementResult;
import dev.halite.sql.statements.TestEngine;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class PagingTest {
  private static final String TABLE =
      "CREATE TABLE t (id INT, n INT, note VARCHAR, PRIMARY KEY (%s)) PARTITIONS 8";

  private static TestEngine filled(String key, int rows) {
    TestEngine engine = new TestEngine(String.format(TABLE, key));
    IntStream.range(0, rows).forEach(id -> engine.model.insert(id, id % 10, "note " + id));
    return engine;
  }

  @Test
  void readsOneRowWithOneCallToOnePartition() {
    TestEngine engine = filled("hash32(id), id", 100);
    StatementResult result = engine.run("SELECT note FROM t WHERE id = 42");
    assertThat(result.rows()).containsExactly(List.of("note 42"));
    assertThat(result.stats())
        .usingRecursiveComparison()
        .ignoringFields("reach")
        .isEqualTo(new StatementResult.Stats(null, 1, 8, 0, 0, 1, null));
    assertThat(engine.model.calls).singleElement().satisfies(call -> assertThat(call).hasSize(1));
  }

  @Test
  void readsLittleMoreThanAPageForEveryPageOfAScan() {
    for (String key : List.of("id", "hash8(id), id")) {
      TestEngine engine = filled(key, 8000);
      String cursor = null;
      do {
        StatementResult page = engine.page("SELECT * FROM t", 1000, cursor);
        assertThat(page.stats().rowsRead()).isLessThan(1700);
        cursor = page.cursor();
      } while (cursor != null);
    }
  }

  @Test
  void resumesWithinAnIndexThatGivesOnlyTheFirstSortKey() {
    TestEngine engine = filled("hash8(id), id", 2000);
    engine.run("CREATE INDEX by_n ON t (n)");
    String sql = "SELECT id FROM t ORDER BY n DESC";
    String cursor = engine.page(sql, 1500, null).cursor();
    StatementResult page = engine.page(sql, 3, cursor);
    assertThat(page.rows()).containsExactly(List.of(1002L), List.of(1012L), List.of(1022L));
    assertThat(page.stats().rowsRead()).isLessThan(220);
  }

  @Test
  void givesNoCursorWithTheLastRow() {
    TestEngine engine = filled("id", 20);
    assertThat(engine.page("SELECT * FROM t", 20, null).cursor()).isNull();
    assertThat(engine.page("SELECT * FROM t LIMIT 5", 5, null).cursor()).isNull();
    assertThat(engine.page("SELECT * FROM t LIMIT 6", 5, null).cursor()).isNotNull();
  }

  @Test
  void asksNoPartitionWhenNoRowCanCome() {
    TestEngine engine = filled("id", 20);
    assertThat(engine.run("SELECT * FROM t LIMIT 0").rows()).isEmpty();
    assertThat(engine.run("SELECT * FROM t WHERE id = 1.5").rows()).isEmpty();
    assertThat(engine.run("SELECT COUNT(*), SUM(n) FROM t WHERE n < 1 AND n > 2").rows())
        .containsExactly(Arrays.asList(0L, null));
    assertThat(engine.model.calls).isEmpty();
  }

  @Test
  void endsAPageOfLargeRowsEarly() {
    TestEngine engine = new TestEngine(String.format(TABLE, "id"));
    IntStream.range(0, 60).forEach(id -> engine.model.insert(id, -id, "x".repeat(id % 3 * 5000)));
    engine.maxBytes = 100_000;
    String sql = "SELECT id, note FROM t ORDER BY n";
    assertThat(engine.page(sql, 100, null).rows().size()).isBetween(1, 10);
    assertThat(engine.column(sql, 100))
        .isEqualTo(LongStream.range(0, 60).map(n -> 59 - n).boxed().toList());
  }

  @Test
  void keepsTheFirstPagesNowAndPath() {
    TestEngine engine = filled("id", 30);
    String sql = "SELECT id, NOW() FROM t WHERE n > 0";
    StatementResult first = engine.page(sql, 2, null);
    engine.now += 5000;
    engine.run("CREATE INDEX by_n ON t (n)");
    StatementResult second = engine.page(sql, 1, first.cursor());
    assertThat(second.rows()).containsExactly(List.of(3L, first.rows().get(0).get(1)));
    assertThat(second.stats().index()).isNull();
    assertThat(PageCursor.decode(second.cursor()).now()).isEqualTo(TestEngine.NOW);
  }

  @Test
  void refusesACursorThatCannotGoOn() {
    TestEngine engine = filled("id", 30);
    engine.run("CREATE INDEX by_n ON t (n)");
    String sql = "SELECT id FROM t WHERE n > 0";
    String cursor = engine.page(sql, 2, null).cursor();
    refuses(ErrorCode.BAD_REQUEST, "another query", () -> engine.page(sql + "1", 2, cursor));
    for (String damaged : List.of("", "AA", "not a cursor", cursor.substring(4), cursor + "AAAA")) {
      refuses(ErrorCode.BAD_REQUEST, "damaged", () -> engine.page(sql, 2, damaged));
    }
    engine.run("DROP INDEX by_n ON t");
    refuses(ErrorCode.CURSOR_EXPIRED, "index", () -> engine.page(sql, 2, cursor));
    engine.run("DROP TABLE t");
    engine.run(String.format(TABLE, "id"));
    refuses(ErrorCode.CURSOR_EXPIRED, "table t", () -> engine.page(sql, 2, cursor));
  }

  @Test
  void pagesInTheOrderOfEveryType() {
    Map<String, List<Object>> samples =
        Map.of(
            "DOUBLE", List.of(Double.NEGATIVE_INFINITY, 1e-300, 0.1, Double.NaN),
            "DECIMAL(6,2)", List.of("-1.50", "0", "1000"),
            "VARCHAR", List.of("", "null", "\uffff", "😀"),
            "VARBINARY", List.of("", "AA==", "/w=="),
            "DATE", List.of("0001-01-01", "2024-02-29"),
            "TIME", List.of("00:00:00", "23:59:59.999999"),
            "TIMESTAMP", List.of("1969-12-31 23:59:59.000001", "2024-01-01"),
            "BOOLEAN", List.of(false, true),
            "JSON", List.of("[1]", "{\"a\":1}"));
    samples.forEach(
        (type, ascending) -> {
          TestEngine engine = new TestEngine("CREATE TABLE t (id INT PRIMARY KEY, v " + type + ")");
          engine.model.insert(0, null);
          IntStream.range(0, ascending.size())
              .forEach(i -> engine.model.insert(-1 - i, ascending.get(i)));
          assertThat(engine.column("SELECT -id FROM t ORDER BY v", 1))
              .as(type)
              .isEqualTo(LongStream.rangeClosed(0, ascending.size()).boxed().toList());
        });
  }

  @Test
  void refusesGroupsBeyondTheMemoryCapButNotThoseBeyondOnePartitionsShare() {
    TestEngine engine = filled("id", 2000);
    engine.maxBytes = 60_000;
    assertThat(engine.run("SELECT id % 100, COUNT(*) FROM t GROUP BY 1").rows()).hasSize(100);
    assertThat(engine.refusal(ErrorCode.LIMIT_EXCEEDED, "SELECT COUNT(DISTINCT note) FROM t"))
        .contains("APPROX_COUNT_DISTINCT");
  }

  @Test
  void stopsAtTheDeadline() {
    TestEngine engine = filled("id", 20);
    engine.timeLimit = Duration.ZERO;
    assertThat(engine.lines("SELECT 1")).as("only reading notices").containsExactly("1");
    assertThat(engine.refusal(ErrorCode.TIMEOUT, "SELECT * FROM t")).contains("timeoutMs");
  }

  @Test
  void warnsOfAStaleCopy() {
    TestEngine engine = filled("id", 20);
    engine.model.recordsBehind = 17L;
    StatementResult.Warning warning = engine.run("SELECT * FROM t").warnings().get(0);
    assertThat(warning.code()).isEqualTo("STALE");
    assertThat(warning.message()).contains("17 records");
  }

  @Test
  void capsAPageInPartitionScope() {
    TestEngine engine =
        new TestEngine("CREATE TABLE t (p INT, q INT, PRIMARY KEY (hash8(p), p, q))");
    IntStream.range(0, 2001).forEach(q -> engine.model.insert(1, q));
    engine.scope = StatementRequest.Scope.PARTITION;
    assertThat(engine.run("SELECT q FROM t WHERE p = 1").rows()).hasSize(2000);
  }

  private static void refuses(ErrorCode code, String words, Runnable action) {
    assertThatThrownBy(action::run)
        .isInstanceOfSatisfying(HaliteException.class, e -> assertThat(e.code()).isEqualTo(code))
        .hasMessageContaining(words);
  }
}
