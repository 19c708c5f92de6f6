package dev.halite.sql.checking;

import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.config.keys.Placement;
import dev.halite.sql.statements.TestEngine;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IndexCheckTest {
  private static final String TABLE =
      "CREATE TABLE t (id INT PRIMARY KEY, a INT, at BIGINT) PARTITIONS 3";

  private static TestEngine filled(String index) {
    TestEngine engine = new TestEngine(TABLE, "CREATE INDEX i " + index);
    for (int id = 0; id < 2_000; id++) {
      engine.model.insert(id, id % 9 == 0 ? null : id % 70, TestEngine.NOW - id);
    }
    return engine;
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ON t (hash32(a), a) PARTITIONS 5",
        "USING SEARCH ON t (a) PARTITIONS 20",
        "USING SEARCH ON t (a) PARTITION BY hash(a(salt_factor=2), _id(salt_factor=1))"
      })
  void countsMissingAndStaleEntries(String index) {
    TestEngine engine = filled(index);
    assertThat(engine.lines("CHECK TABLE t")).containsExactly("i, 0, 0, ACTIVE");

    IntStream.range(3_000, 3_700).forEach(id -> engine.model.insertRow(id, 1));
    engine.model.insertEntry(-1, 1);
    engine.model.insertEntry(-2, 1);
    engine.model.insertEntry(3_000, 2);
    engine.maxBytes = 256 << 10;
    assertThat(engine.lines("CHECK TABLE t")).containsExactly("i, 700, 3, ACTIVE");
  }

  @Test
  void findsARightEntryInTheWrongPartition() {
    TestEngine engine = filled("USING SEARCH ON t (a) PARTITION BY hash(a) PARTITIONS 8");
    Placement placement = engine.table("t").placementOf(engine.table("t").index("i"));
    long elsewhere =
        LongStream.range(0, 100)
            .filter(a -> placement.partitionOf(field -> a) != placement.partitionOf(field -> null))
            .findFirst()
            .orElseThrow();
    engine.model.insertExpired("a", -1, elsewhere);
    assertThat(engine.lines("CHECK TABLE t")).containsExactly("i, 1, 1, ACTIVE");
  }

  @Test
  void anEntryThatIsOnItsWayIsNoFault() {
    TestEngine engine = filled("USING SEARCH ON t (a)");
    engine.model.insertRow(-1, 1);
    engine.model.whileWaiting = () -> engine.model.insertEntry(-1, 1);
    assertThat(engine.lines("CHECK TABLE t")).containsExactly("i, 0, 0, ACTIVE");
  }

  @Test
  void expectsNoEntryForARowOlderThanTheIndexKeeps() {
    TestEngine engine =
        filled(
            """
            USING SEARCH ON t (a) PARTITION BY RANGE time(at) WITH (RANGE_TIME_PARTITION_START=1,
            RANGE_TIME_PARTITION_INTERVAL=1, RANGE_TIME_PARTITION_TTL='1s')
            """);
    engine.model.insertRow(-1, 1, 0);
    engine.model.insertRow(-2, 1, null);
    assertThat(engine.lines("CHECK TABLE t")).containsExactly("i, 1, 0, ACTIVE");
  }

  @Test
  void givesNoCountsForAnIndexThatIsNotMeantToAgree() {
    TestEngine engine = filled("ON t (a)");
    engine.run("CREATE INDEX j ON t (a) WITH (indexState = DISABLED)");
    assertThat(engine.lines("CHECK TABLE t"))
        .containsExactly("i, 0, 0, ACTIVE", "j, null, null, DISABLED");
  }
}
