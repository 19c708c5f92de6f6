package dev.halite.sql.execution;

import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.sql.statements.TestEngine;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What a query makes of entries that no longer agree with their rows. */
class LaggingIndexTest {
  private final TestEngine engine =
      new TestEngine(
          "CREATE TABLE t (id INT PRIMARY KEY, shop INT, price INT, info VARCHAR, other INT)",
          "CREATE INDEX idx USING SEARCH ON t (shop, price, info(type=text))"
              + " PARTITION BY hash(shop) PARTITIONS 16");

  @Test
  void returnsAMovingRowOnce() {
    engine.model.insert(1, 1, 10, "", 5);
    engine.model.insert(2, 1, 20, "", 5);
    IntStream.range(2, 6).forEach(shop -> engine.model.insertEntry(1, shop, 10 * shop + 5, "", 5));
    for (String columns : List.of("id", "id, other")) {
      for (String order : List.of("", " ORDER BY price", " ORDER BY other")) {
        String sql = "SELECT " + columns + " FROM t WHERE shop > 0" + order;
        assertThat(engine.column(sql, 100)).as(sql).containsExactly(1L, 2L);
      }
    }
    assertThat(engine.column("SELECT SUM(other) FROM t WHERE shop > 0", 1)).containsExactly(10L);
  }

  @Test
  void refillsATopKWhoseFirstEntriesNoLongerMatch() {
    for (int id = 0; id < 500; id++) {
      engine.model.insertEntry(id, 1, id, "", id);
      if (id % 2 == 0 || id >= 400) {
        engine.model.insertRow(id, id >= 400 ? 1 : 2, id, "", id);
      }
    }
    assertThat(engine.column("SELECT other FROM t WHERE shop = 1 ORDER BY price LIMIT 3", 100))
        .containsExactly(400L, 401L, 402L);
    assertThat(engine.model.calls.size()).isLessThan(25);
  }

  @Test
  void sortsAPageByTheValuesThatItShows() {
    engine.model.insertEntry(1, 1, 10, "", 0);
    engine.model.insertRow(1, 1, 30, "", 0);
    engine.model.insert(2, 1, 20, "", 0);
    assertThat(engine.column("SELECT price, other FROM t WHERE shop = 1 ORDER BY price", 100))
        .containsExactly(20L, 30L);
  }

  @Test
  void fetchesNoMoreRowsThanATopKReturns() {
    IntStream.range(0, 300).forEach(id -> engine.model.insert(id, 1, -id, "", id));
    assertThat(engine.column("SELECT other FROM t WHERE shop = 1 ORDER BY price LIMIT 2", 100))
        .containsExactly(299L, 298L);
    assertThat(engine.model.rowsSent).isEqualTo(4);
  }

  @Test
  void movesKeysAndPartialAggregatesRatherThanRows() {
    IntStream.range(0, 300).forEach(id -> engine.model.insert(id, 1, 0, "", 2));
    assertThat(engine.column("SELECT SUM(other) FROM t WHERE shop = 1", 1)).containsExactly(600L);
    assertThat(engine.model.rowsSent).isEqualTo(300 + 8);
  }

  @Test
  void takesScoresFromTheIndexWithPooledStatistics() {
    engine.model.insert(1, 1, 0, "red", 100);
    engine.model.insert(2, 2, 0, "red mug", 1);
    engine.model.insert(3, 3, 0, "blue", 1);
    String score = "MATCH(info) AGAINST('red')";
    String from = " FROM t WHERE " + score;
    assertThat(engine.rows("SELECT other, " + score + from + " ORDER BY 2 DESC", 1))
        .containsExactly(List.of(1L, 10.0), List.of(100L, 6.0));
    assertThat(engine.column("SELECT id" + from + " ORDER BY other * " + score + " DESC", 1))
        .containsExactly(1L, 2L);
    assertThat(engine.column("SELECT MAX(" + score + ")" + from + " GROUP BY other", 1))
        .containsExactly(10.0, 6.0);
  }

  @Test
  void poolsTheStatisticsOfPartitionsThatItDoesNotRead() {
    TestEngine pruned =
        new TestEngine(
            "CREATE TABLE t (id INT PRIMARY KEY, a INT, info VARCHAR)",
            "CREATE INDEX s USING SEARCH ON t (a, info(type=text)) PARTITION BY hash(a)");
    IntStream.range(0, 20).forEach(id -> pruned.model.insert(id, id, "red"));

    assertThat(pruned.column("SELECT MATCH(info) AGAINST('red') FROM t WHERE a = 1", 1))
        .containsExactly(23.0);
  }

  @Test
  void findsAnExpiredCellAsNullBeforeItIsSwept() {
    TestEngine expiring =
        new TestEngine(
            "CREATE TABLE t (id INT PRIMARY KEY, a INT) PARTITIONS 2 WITH (TTL = '1h')",
            "CREATE INDEX beside ON t (a)",
            "CREATE INDEX hashed ON t (hash8(a), a) PARTITIONS 16",
            "CREATE INDEX searched USING SEARCH ON t (a) PARTITION BY hash(a) PARTITIONS 16");
    expiring.model.insert(1, 5);
    expiring.model.insertExpired("a", 2, 7);
    expiring.model.insertExpired("a", 3, 4);
    expiring.model.insert(4, 7);
    for (String index : List.of("beside", "hashed", "searched")) {
      String from = "SELECT id FROM t FORCE INDEX (" + index + ") ";
      assertThat(expiring.column(from + "WHERE a IS NULL", 1)).containsExactly(2L, 3L);
      assertThat(expiring.column(from + "WHERE a = 7", 1)).containsExactly(4L);
      assertThat(expiring.column(from + "ORDER BY a", 1)).containsExactly(2L, 3L, 1L, 4L);
      assertThat(expiring.column(from, 1)).containsExactlyInAnyOrder(1L, 2L, 3L, 4L);
    }
    String hashed = "SELECT id FROM t FORCE INDEX (hashed) WHERE a = 7";
    assertThat(expiring.run(hashed).stats().partitionsRead()).isEqualTo(1);
  }
}
