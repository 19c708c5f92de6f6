package dev.halite.stores.local;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.stores.partition.IndexStore;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Rows move while each partition of an index reads its log at its own pace, in mid-query too. */
class MovingRowsTest {
  private static final int ROWS = 800;
  private static final String FROM = " FROM t FORCE INDEX (i) WHERE depot >= 0";
  private static final String BY_DEPOT =
      "USING SEARCH ON t (depot, kg) PARTITION BY hash(depot) PARTITIONS 4";
  private static final String HASHED =
      "ON t (hash32(depot), depot, seen) INCLUDE (kg) PARTITIONS 3";
  private static final String BY_DAY =
      "USING SEARCH ON t (depot, kg, seen) PARTITIONS 2 PARTITION BY RANGE time(seen) WITH"
          + " (RANGE_TIME_PARTITION_START = '5d', RANGE_TIME_PARTITION_INTERVAL = '1d')";
  private static final Instant START = Instant.parse("2024-03-06T00:00:00Z");

  private final Random random = new Random(1);
  @AutoClose private final LocalNode node = new LocalNode(START);
  private List<LoggedStore<IndexStore>> partitions;

  @BeforeEach
  void fill() {
    node.sql(
        "CREATE TABLE t (id INT PRIMARY KEY, depot INT, seen TIMESTAMP, kg INT, other INT)"
            + " PARTITIONS 3");
    node.sql(
        IntStream.range(0, ROWS)
            .mapToObj(id -> "(%d, %s, 1, 1)".formatted(id, place()))
            .collect(joining(", ", "UPSERT INTO t VALUES ", "")));
  }

  @ParameterizedTest
  @ValueSource(strings = {BY_DEPOT, HASHED, BY_DAY})
  void everyQuerySeesEachRowOnce(String definition) {
    createIndex(definition);
    node.restart();
    node.beforeEachRead =
        () -> {
          if (random.nextInt(6) == 0) {
            move(random.ints(20, 0, ROWS));
          }
          partitions.get(random.nextInt(partitions.size())).advance(random.nextInt(120));
        };
    for (int round = 0; round < 15; round++) {
      assertThat(node.rows("SELECT COUNT(*), SUM(kg)" + FROM))
          .containsExactly(List.of((long) ROWS, (long) ROWS));
      assertThat(node.rows("SELECT SUM(other)" + FROM)).containsExactly(List.of((long) ROWS));
      assertEachRowOnce(node.rows("SELECT id" + FROM));
      List<List<Object>>
          sorted = // Only a sorted index moves an entry for each change to its order.
          node.rowsInPages(
                  definition.equals(HASHED) ? 300 : ROWS,
                  "SELECT id, depot" + FROM + " ORDER BY depot DESC");
      assertEachRowOnce(sorted);
      assertThat(sorted).isSortedAccordingTo(Comparator.comparing(row -> -(Long) row.get(1)));
      if (round % 5 == 0) {
        partitions.get(random.nextInt(partitions.size())).restartBehind();
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {BY_DEPOT, HASHED})
  void aRowThatIsDeletedAndComesBackElsewhereIsNeverSeenTwice(String definition) {
    createIndex(definition);
    node.sql("DELETE FROM t");
    assertNoRowIsSeenTwiceAfterAllComeBack();
  }

  @ParameterizedTest
  @ValueSource(strings = {"2024-02-01 00:00:00", "2024-02-05 00:00:01"})
  void aRowThatEndsWithoutATombstoneAndComesBackElsewhereIsNeverSeenTwice(String born) {
    node.sql("ALTER TABLE t ADD COLUMN born TIMESTAMP");
    node.sql("ALTER TABLE t SET (TTL = '30d', TTL_COLUMN = 'born')");
    createIndex(HASHED);
    node.sql("UPDATE t SET born = ?", born);
    node.advance(Duration.ofMinutes(1));
    node.settle();
    assertNoRowIsSeenTwiceAfterAllComeBack();
  }

  @Test
  void aMoveThatEveryPartitionHasReadShows() {
    createIndex(BY_DEPOT);
    node.sql("UPDATE t SET depot = depot + 100");
    partitions.forEach(partition -> partition.advance(Integer.MAX_VALUE));
    node.sql("UPDATE t SET depot = depot + 100");
    partitions.get(2).advance(Integer.MAX_VALUE);
    assertThat(node.rows("SELECT COUNT(*)" + FROM + " AND depot >= 100"))
        .containsExactly(List.of((long) ROWS));
  }

  @Test
  void pagesGoOnAtANewCutOnceTheirOwnIsForgotten() {
    createIndex(HASHED);
    String query = "SELECT id" + FROM + " ORDER BY depot";
    String cursor = node.page(10, null, query).cursor();
    node.sql("UPDATE t SET depot = 1000 + id");
    partitions.forEach(partition -> partition.advance(Integer.MAX_VALUE));
    assertThat(node.page(ROWS, cursor, query).rows()).hasSize(ROWS - 10);
    partitions.get(1).store().retainMoves(false);
    assertThat(node.page(ROWS, cursor, query).rows()).hasSize(ROWS);
  }

  private void createIndex(String definition) {
    node.sql("CREATE INDEX i " + definition);
    node.stores("t").indexesLag = true;
    partitions = node.stores("t").indexStores().toList();
  }

  private void assertNoRowIsSeenTwiceAfterAllComeBack() {
    move(IntStream.range(0, ROWS));
    partitions.get(0).advance(Integer.MAX_VALUE);
    assertThat(node.rows("SELECT COUNT(*) - COUNT(DISTINCT id)" + FROM))
        .containsExactly(List.of(0L));
  }

  private void move(IntStream ids) {
    node.sql(
        ids.mapToObj(id -> "(%d, %s)".formatted(id, place()))
            .collect(joining(", ", "UPSERT INTO t (id, depot, seen) VALUES ", "")));
  }

  /** Most rows share a depot, so that its partition is asked more than once for a page. */
  private String place() {
    return "%d, '%s'"
        .formatted(
            random.nextInt(3) == 0 ? random.nextInt(30) : 7,
            START.plus(Duration.ofDays(random.nextInt(-4, 4))));
  }

  private static void assertEachRowOnce(List<List<Object>> rows) {
    assertThat(rows.stream().map(row -> (Long) row.get(0)).sorted())
        .isEqualTo(LongStream.range(0, ROWS).boxed().toList());
  }
}
