package dev.halite.stores.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.halite.plan.mutations.Origin;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class KeylessTableTest {
  private static final long NOW = 1_700_000_000_000L;

  @AutoClose private final LocalNode node = new LocalNode(Instant.ofEpochMilli(NOW));

  private String rows(String sql) {
    return node.rows(sql).toString();
  }

  @Test
  void equalRowsAreEachKeptAndTheirIdsStayHidden() {
    node.sql("CREATE TABLE t (a INT, b VARCHAR)");
    node.sql("INSERT INTO t VALUES (1, 'x'), (1, 'x'), (NULL, NULL)");
    node.advance(Duration.ofMillis(1));
    node.sql("UPSERT INTO t (b) VALUES ('y')");

    assertThat(rows("SELECT * FROM t")).isEqualTo("[[1, x], [1, x], [null, null], [null, y]]");
    assertThat(rows("SELECT COUNT(DISTINCT _rowid) FROM t")).isEqualTo("[[4]]");
    assertThat(rows("SELECT DISTINCT * FROM t ORDER BY 1, 2"))
        .isEqualTo("[[null, null], [null, y], [1, x]]");
    assertThat(node.rows("DESCRIBE t")).extracting(row -> row.get(2)).containsExactly("a", "b");
    assertThat(rows("SHOW CREATE TABLE t"))
        .isEqualTo("[[CREATE TABLE t (a INT, b VARCHAR) PARTITIONS 8;]]");

    Object id = node.rows("SELECT _rowid FROM t LIMIT 1").get(0).get(0);
    assertThat(node.sql("DELETE FROM t WHERE _rowid = ?", id.toString()).affected()).isEqualTo(1);
    assertThat(node.sql("UPDATE t SET a = 2 WHERE a IS NULL").affected()).isEqualTo(2);
    assertThat(rows("SELECT * FROM t")).isEqualTo("[[1, x], [2, null], [2, y]]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
"""
INSERT INTO t VALUES (1) IF NOT EXISTS | none can conflict
INSERT INTO t VALUES (1) ON CONFLICT (a) DO NOTHING | none can conflict
INSERT INTO t VALUES (1) ON CONFLICT DO UPDATE SET a = 2 | none can conflict
UPDATE t SET _rowid = X'00' | cannot change
ALTER TABLE t RENAME _rowid TO id | keeps its name
ALTER TABLE t DROP _rowid | cannot be dropped
ALTER TABLE t DROP a | only column
CREATE SOURCE other ON t WITH (KAFKA_TOPIC = 't', VALUE_PATH = 'data') | same ids
""")
  void whatNeedsAKeyIsRefused(String statement, String message) {
    node.sql("CREATE TABLE t (a INT) WITH (KAFKA_TOPIC = 't')");
    assertThatThrownBy(() -> node.sql(statement)).hasMessageContaining(message);
  }

  @Test
  void deletesAndChangeEventsAreNeverTakenForRows() {
    node.sql("CREATE TABLE t (a INT) WITH (KAFKA_TOPIC = 't')");
    LocalSource source = node.source("t");
    assertThat(source.decode("k", null).toString()).contains("Rejected", "no primary key");
    assertThat(source.decode("k", "{'op': 'u', 'after': {'a': 1}}").toString())
        .contains("Paused", "ENVELOPE = 'none'");
  }

  @Test
  void anEventCannotChooseItsId() {
    node.sql(
        "CREATE TABLE t (a INT, _rest JSON) WITH (KAFKA_TOPIC = 't', ON_UNKNOWN_FIELD = 'add')");
    LocalSource source = node.source("t");
    source.apply(0, NOW, null, "{'a': 1, '_rowid': 'AA=='}");
    source.apply(0, NOW, null, "{'a': 2, '_rowid': 'AA=='}");
    assertThat(rows("SELECT a, _rest->>'_rowid' FROM t")).isEqualTo("[[1, AA==], [2, AA==]]");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void readingRecordsAgainAddsNothingToTheTableOrItsIndexes(int seed) {
    node.sql(
        "CREATE TABLE t (n INT, tag VARCHAR) PARTITIONS 2 WITH (KAFKA_TOPIC = 't', TTL = '1d')");
    node.sql("CREATE INDEX searched USING SEARCH ON t (*)");
    node.sql("CREATE INDEX hashed ON t (hash32(tag), tag) INCLUDE (n)");
    LocalSource source = node.source("t");
    Random random = new Random(seed);
    List<Origin> read = new ArrayList<>();
    long count = 0;
    long sum = 0;
    for (int round = 0; round < 12; round++) {
      for (int i = 0; i < 10; i++) {
        int[] values = random.ints(random.nextInt(60), 0, 3).toArray();
        count += values.length;
        sum += IntStream.of(values).sum();
        read.add(
            source.skip(
                random.nextInt(3),
                NOW,
                "same",
                IntStream.of(values)
                    .mapToObj(n -> "{'n': " + n + ", 'tag': 'a'}")
                    .toList()
                    .toString()));
      }
      read.subList(random.nextInt(read.size() - 9), read.size()).forEach(source::readAgain);
      source.stores().settle();
      if (round == 6) {
        node.rebuild();
      }
      for (String path : List.of("PRIMARY", "searched", "hashed")) {
        assertThat(
                node.rows(
                    "SELECT COUNT(*), SUM(n) FROM t FORCE INDEX (" + path + ") WHERE tag = 'a'"))
            .containsExactly(List.of(count, sum));
      }
      assertThat(
              node.rows("SHOW PARTITIONS FROM t").stream()
                  .mapToLong(row -> (Long) row.get(3))
                  .sum())
          .isEqualTo(count);
    }
    node.advance(Duration.ofDays(2));
    assertThat(rows("SELECT COUNT(*) FROM t")).isEqualTo("[[0]]");
  }
}
