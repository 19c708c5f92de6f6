package dev.halite.sql.inspection;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.config.indexes.TimePartitioning;
import dev.halite.plan.backend.Partitions;
import dev.halite.plan.backend.Sources;
import dev.halite.plan.partition.SliceSize;
import dev.halite.sql.statements.TestEngine;
import java.util.List;
import org.junit.jupiter.api.Test;

class InspectionRunnerTest {
  private final TestEngine engine =
      new TestEngine(
          "CREATE TABLE t (c VARCHAR, p2 INTEGER, p1 BIGINT, FAMILY f, PRIMARY KEY (hash8(p1, p2),"
              + " p1, p2 DESC))");

  @Test
  void describesTheHashThenTheKeyThenTheRest() {
    assertThat(engine.lines("DESCRIBE TABLE t"))
        .containsExactly(
            "default, t, hash8[p1,p2], TINYINT, true, ASC",
            "default, t, p1, BIGINT, true, ASC",
            "default, t, p2, INT, true, DESC",
            "default, t, c, VARCHAR, false, none",
            "default, t, f, FAMILY(VARBINARY), false, none");
  }

  @Test
  void pagesAListing() {
    engine.pageSize = 1;
    assertThat(engine.lines("SHOW COLUMNS FROM t FAMILY f")).containsExactly("city, 2");
    engine.cursor = engine.run("SHOW COLUMNS FROM t FAMILY f").cursor();
    assertThat(engine.cursor).isEqualTo("L1.1");
    assertThat(engine.lines("SHOW COLUMNS FROM t FAMILY f")).containsExactly("zip, 1");
    assertThat(engine.run("SHOW COLUMNS FROM t FAMILY f").cursor()).isNull();
  }

  @Test
  void showsTheProgressOfABuild() {
    engine.run("CREATE INDEX i ON t (hash32(c), c) ASYNC");
    assertThat(engine.lines("SHOW INDEX FROM t"))
        .containsExactly(
            "i, HASHED, BUILDING, 0.25, CREATE INDEX i ON t (hash32(c), c) PARTITIONS 6;");
  }

  @Test
  void listsEmptyTimePartitionsAndTheCatchAll() {
    engine.run(
        """
        CREATE INDEX i USING SEARCH ON t (c) PARTITION BY RANGE time(p1) PARTITIONS 1 WITH (
        RANGE_TIME_PARTITION_START=3, RANGE_TIME_PARTITION_INTERVAL=2, RANGE_TIME_PARTITION_TTL=1)
        """);
    engine.model.sizes =
        List.of(
            new Partitions.Sizes(
                0,
                "node",
                List.of(
                    new SliceSize(1, 5, 50),
                    new SliceSize(TimePartitioning.CATCH_ALL, 1, 10),
                    new SliceSize(900, 2, 20))));
    assertThat(engine.lines("SHOW PARTITIONS FROM t INDEX i"))
        .containsExactly(
            "0, 2024-02-29T00:00:00Z, 2024-03-02T00:00:00Z, 5, 50, node",
            "0, 2024-03-02T00:00:00Z, 2024-03-04T00:00:00Z, 0, 0, node",
            "0, null, null, 3, 30, node");
  }

  @Test
  void showsAPayloadAsTextOnlyIfItIsText() {
    engine.catalog.rejects.add(new Sources.Reject("x", 0, 7, "bad", null, "{é".getBytes(UTF_8)));
    engine.catalog.rejects.add(new Sources.Reject("x", 0, 6, "bad", null, new byte[] {0, -1}));
    assertThat(engine.lines("SHOW REJECTS FROM t"))
        .containsExactly("x, 0, 7, bad, {é, null", "x, 0, 6, bad, AP8=, null");
  }
}
