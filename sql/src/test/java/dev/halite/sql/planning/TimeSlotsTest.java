package dev.halite.sql.planning;

import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.sql.requests.StatementResult;
import dev.halite.sql.statements.TestEngine;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class TimeSlotsTest {
  private static final long DAY = 86_400_000;
  private static final long NOW = TestEngine.NOW;
  private static final String INDEX =
      "CREATE INDEX idx USING SEARCH ON t (shop, at, info(type=text)) PARTITION BY RANGE time(at)"
          + " PARTITIONS 2 WITH (RANGE_TIME_PARTITION_START = '30',"
          + " RANGE_TIME_PARTITION_INTERVAL = '7', RANGE_TIME_PARTITION_TTL = '90')";

  private final TestEngine engine = withAges("BIGINT", "");

  /** Rows whose ids are their ages in days, and one without a time. */
  private static TestEngine withAges(String type, String options) {
    TestEngine engine =
        new TestEngine(
            "CREATE TABLE t (id INT PRIMARY KEY, shop INT, at "
                + type
                + ", info VARCHAR) "
                + options,
            INDEX);
    for (int age : List.of(-5000, 0, 10, 29, 60, 90, 91)) {
      long millis = NOW - age * DAY;
      engine.model.insert(
          age, 1, type.equals("BIGINT") ? millis : Instant.ofEpochMilli(millis), "word");
    }
    engine.model.insert(999, 1, null, "word");
    return engine;
  }

  @Test
  void skipsAnIndexThatCouldMissRowsAndNamesABoundThatWouldDo() {
    StatementResult result = engine.run("SELECT COUNT(*) FROM t WHERE shop = 1");
    assertThat(result.rows()).containsExactly(List.of(8L));
    assertThat(codesOf(result)).containsExactly("INDEX_SKIPPED");
    String bound = "at >= " + (NOW - 90 * DAY);
    assertThat(result.warnings().get(0).message()).contains(bound);

    StatementResult bounded = engine.run("SELECT COUNT(*) FROM t WHERE shop = 1 AND " + bound);
    assertThat(bounded.rows()).containsExactly(List.of(6L));
    assertThat(bounded.stats().index()).isEqualTo("idx");
    assertThat(bounded.warnings()).isEmpty();
  }

  @Test
  void saysNothingOfAnIndexThatWouldNotHaveBeenUsed() {
    assertThat(engine.run("SELECT * FROM t").warnings()).isEmpty();
    assertThat(engine.run("SELECT * FROM t WHERE id = 0 AND shop = 1").warnings()).isEmpty();
  }

  @Test
  void readsItAnywayForAHintOrASearchAndWarns() {
    for (String rest : List.of("FORCE INDEX (idx)", "WHERE MATCH(info) AGAINST('word')")) {
      StatementResult result = engine.run("SELECT COUNT(*) FROM t " + rest);
      assertThat(result.rows()).containsExactly(List.of(7L));
      assertThat(codesOf(result)).containsExactly("INDEX_WINDOW");
    }
  }

  @Test
  void usesItWithoutABoundWhereRowsExpireNoLater() {
    String sql = "SELECT id FROM t WHERE shop = 1";
    assertThat(codesOf(withAges("BIGINT", "WITH (TTL = '90d', TTL_COLUMN = at)").run(sql)))
        .isEmpty();
    assertThat(codesOf(withAges("BIGINT", "WITH (TTL = '91d', TTL_COLUMN = at)").run(sql)))
        .containsExactly("INDEX_SKIPPED");
  }

  @Test
  void countsTheTimePartitionsThatCanMatch() {
    long secondWeek = NOW - 23 * DAY;
    assertThat(read("at >= " + secondWeek + " AND at < " + (secondWeek + 7 * DAY))).isEqualTo(1);
    assertThat(read("at >= " + secondWeek + " AND at <= " + (secondWeek + 7 * DAY))).isEqualTo(2);
    assertThat(read("at > " + (secondWeek - 1))).isEqualTo(5);
    assertThat(read("at IS NULL")).isEqualTo(1);
    assertThat(read("at > " + (NOW + 100 * DAY))).isEqualTo(1);
  }

  @Test
  void answersAsTheTableDoesForAnyBoundsOnAnyTimeType() {
    Random random = new Random(1);
    for (String type : List.of("DATE", "TIMESTAMP")) {
      TestEngine timed = withAges(type, "");
      for (int round = 0; round < 150; round++) {
        timed.now = NOW + random.nextInt(3) * DAY / 2;
        LocalDate from =
            LocalDate.ofEpochDay(
                NOW / DAY - List.of(92, 91, 90, 89, 30, 23, 10).get(random.nextInt(7)));
        String where =
            String.format(
                " WHERE at %s '%s' AND at %s '%s'%s ORDER BY id",
                random.nextBoolean() ? ">" : ">=",
                from,
                random.nextBoolean() ? "<" : "<=",
                from.plusDays(random.nextInt(100)),
                random.nextBoolean() ? "" : " OR at IS NULL");
        assertThat(timed.rows("SELECT id FROM t" + where, 3))
            .as(where)
            .isEqualTo(timed.rows("SELECT id FROM t FORCE INDEX (PRIMARY)" + where, 100));
      }
    }
  }

  private long read(String where) {
    StatementResult.Stats stats = engine.run("SELECT id FROM t WHERE " + where).stats();
    assertThat(stats.timePartitionsTotal()).isEqualTo(6);
    return stats.timePartitionsRead();
  }

  private static List<String> codesOf(StatementResult result) {
    return result.warnings().stream().map(StatementResult.Warning::code).toList();
  }
}
