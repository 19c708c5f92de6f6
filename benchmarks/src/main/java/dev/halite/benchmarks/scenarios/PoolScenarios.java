package dev.halite.benchmarks.scenarios;

import com.google.common.base.Stopwatch;
import com.google.common.collect.Iterators;
import com.google.common.math.Quantiles;
import dev.halite.benchmarks.harness.AnswerChecks;
import dev.halite.benchmarks.harness.Timing;
import dev.halite.benchmarks.report.Measure;
import dev.halite.connectors.client.HaliteClient;
import dev.halite.connectors.client.SqlRequest;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** The scenarios of one table in a shared pool: its ingest, its copy, and its neighbours. */
final class PoolScenarios {
  private static final int EVENTS_A_ROUND = 200_000;
  private static final int ROUNDS = 5;
  private static final int TABLES_A_ROUND = 10;
  private static final Duration IDLE_ROUND = Duration.ofSeconds(3);
  private static final String SHARED = "shared";
  private static final String FIRST_ORDER = "customerId = 0 AND id = 0";

  private PoolScenarios() {}

  /** A table, its source and its index in shared pools, against the same in pools of their own. */
  static void ingest(ScenarioRun run) throws IOException {
    int events = run.scaled(EVENTS_A_ROUND);
    try (TableGroup pooled = TableGroup.ofOne(run, run.node(), "pooled", SHARED);
        TableGroup own = TableGroup.ofOne(run, run.node(), "own", "own")) {
      run.compare(
          Measure.POOLED_INGEST, ROUNDS, () -> pooled.ingest(events), () -> own.ingest(events));
      pooled.check();
      own.check();
    }
  }

  /**
   * Rows a second of a whole SET PARTITIONS statement under writes, against the ingest of the same
   * rows into a new table. The longest write counts from the first copy on, warm-up included.
   */
  static void setPartitions(ScenarioRun run) throws IOException {
    int rows = run.scaled(EVENTS_A_ROUND);
    HaliteClient client = run.node().client();
    try (TableGroup copied = TableGroup.ofOne(run, run.node(), "copied", SHARED)) {
      copied.ingest(rows);
      TimedWriter writer = new TimedWriter(client, copied.first(), FIRST_ORDER);
      Iterator<Integer> counts = Iterators.cycle(6, 8);
      AtomicInteger ingests = new AtomicInteger();
      List<Double> writes = new ArrayList<>();
      run.compare(
          Measure.COPY_RATE,
          ROUNDS,
          () -> {
            int partitions = counts.next();
            SqlRequest alter =
                SqlRequest.of("ALTER TABLE " + copied.first() + " SET PARTITIONS " + partitions)
                    .timeout(Timing.LOAD_TIMEOUT);
            Stopwatch watch = Stopwatch.createUnstarted();
            writes.addAll(
                writer.during(
                    () -> {
                      watch.start();
                      client.sql(alter);
                      watch.stop();
                    }));
            AnswerChecks.expect(
                "the partitions",
                client.sql("SHOW PARTITIONS FROM " + copied.first()).rows().size(),
                partitions);
            return rows * 1e9 / watch.elapsed().toNanos();
          },
          () -> {
            try (TableGroup fed =
                TableGroup.ofOne(
                    run, run.node(), "fed" + ingests.incrementAndGet() + "_", SHARED)) {
              return fed.ingest(rows);
            }
          });
      run.compareWithLimit(Measure.LONGEST_HOLD, Collections.max(writes), 2000);
      copied.check();
    }
  }

  /** The 95th percentile of a table's visible writes while its pool is busy, against while idle. */
  static void neighbours(ScenarioRun run) throws IOException {
    HaliteClient client = run.node().client();
    try (TableGroup quiet = TableGroup.ofOne(run, run.node(), "quiet", SHARED);
        TableGroup flooded = TableGroup.ofOne(run, run.node(), "flooded", SHARED)) {
      quiet.ingest(1);
      TimedWriter writer = new TimedWriter(client, quiet.first(), FIRST_ORDER);
      ScenarioRun.Side idle =
          () -> {
            run.node().usage().awaitQuiet();
            return percentile95(writer.during(() -> Timing.pause(IDLE_ROUND)));
          };
      run.compare(
          Measure.BESIDE_FLOOD,
          ROUNDS,
          () -> {
            flooded.stage(run.scaled(EVENTS_A_ROUND));
            return percentile95(writer.during(flooded::releaseAndAwait));
          },
          idle);
      int tables = run.scaled(TABLES_A_ROUND);
      run.compare(
          Measure.BESIDE_DDL,
          ROUNDS,
          () -> percentile95(writer.during(() -> createAndDrop(client, quiet.first(), tables))),
          idle);
      quiet.check();
      flooded.check();
    }
  }

  private static void createAndDrop(HaliteClient client, String topic, int tables) {
    for (int table = 0; table < tables; table++) {
      client.sql(
          "CREATE TABLE passing (id BIGINT PRIMARY KEY, price INT) WITH (KAFKA_TOPIC = '"
              + topic
              + "')");
      client.sql("CREATE INDEX idx USING SEARCH ON passing (price)");
      client.sql("ALTER TABLE passing ADD COLUMN added INT");
      client.sql("DROP TABLE passing");
    }
  }

  private static double percentile95(List<Double> times) {
    return Quantiles.percentiles().index(95).compute(times);
  }
}
