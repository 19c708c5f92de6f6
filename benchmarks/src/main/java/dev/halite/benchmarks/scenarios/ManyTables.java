package dev.halite.benchmarks.scenarios;

import com.google.common.collect.Lists;
import com.google.common.math.Quantiles;
import dev.halite.benchmarks.harness.ProcessUsage;
import dev.halite.benchmarks.harness.Testbed;
import dev.halite.benchmarks.harness.Timing;
import dev.halite.benchmarks.report.Measure;
import dev.halite.benchmarks.systems.HaliteNode;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * The cost of 300 tables on one node, each with a source and a search index. The reference is a
 * second cluster, whose only table gets the same events.
 */
final class ManyTables {
  private static final int TABLES = 300;
  private static final int MOST_EVENTS_A_ROUND = 300_000;
  private static final int ROUNDS = 3;

  /** The number of statements whose median stands for the early or the late ones. */
  private static final int SAMPLE = 10;

  /** Long enough for each search store's last checkpoint, which is no idle work. */
  private static final int SETTLING_SECONDS = 65;

  /** Covers the longest period of a node's jobs. */
  private static final int IDLE_SECONDS = 30;

  private ManyTables() {}

  static void run(ScenarioRun run) throws IOException {
    int tables = Math.max(2, run.scaled(TABLES));
    int events = run.scaledDown(MOST_EVENTS_A_ROUND) / tables * tables;
    HaliteNode node = run.node();
    try (TableGroup many = new TableGroup(run, node, "many", 1)) {
      create(run, many, tables);
      HaliteNode other = run.startNode(Testbed.LAUNCHER, "single", "single");
      try (TableGroup one = TableGroup.ofOne(run, other, "one", "shared")) {
        run.compare(
            Measure.SPREAD_INGEST, ROUNDS, () -> many.ingest(events), () -> one.ingest(events));
        recordResources(run);
        other.stop();
        recordIdleCpu(run);
        other.start();
        run.compareCold(
            Measure.RESTART, ROUNDS, () -> restart(node, many), () -> restart(other, one));
        many.check();
        one.check();
      }
    }
  }

  /** The first table also starts the pool, so the last ones are set against the next ones too. */
  private static void create(ScenarioRun run, TableGroup group, int tables) throws IOException {
    List<TableGroup.Creation> creations = new ArrayList<>();
    for (int table = 0; table < tables; table++) {
      creations.add(group.add("shared"));
    }
    List<Double> times = creations.stream().map(TableGroup.Creation::table).toList();
    int sample = Math.min(SAMPLE, tables / 2);
    run.compareWithLimit(Measure.FIRST_CREATE, times.get(0), 1000);
    run.compareWithLimit(Measure.SLOWEST_CREATE, Collections.max(times.subList(1, tables)), 1000);
    run.compareWithLimit(Measure.LAST_CREATE, times.get(tables - 1), times.get(0));
    run.compareWithLimit(
        Measure.LATE_CREATES,
        Quantiles.median().compute(times.subList(tables - sample, tables)),
        Quantiles.median().compute(times.subList(1, 1 + sample)));
    run.note(
        Measure.LATE_INDEXES,
        Quantiles.median()
            .compute(
                Lists.transform(
                    creations.subList(tables - sample, tables), TableGroup.Creation::index)));
  }

  /** Right after the ingest, while the node has the most threads and files. */
  private static void recordResources(ScenarioRun run) throws IOException {
    ProcessUsage usage = run.node().usage();
    run.compareWithLimit(Measure.THREADS, usage.threads(), 150);
    run.compareWithLimit(Measure.OPEN_FILES, usage.openFiles(), 3000);
    run.note(Measure.MANY_RESIDENT, usage.residentBytes() / 1e6);
  }

  private static void recordIdleCpu(ScenarioRun run) {
    ProcessUsage node = run.node().usage();
    ProcessUsage broker = run.testbed().brokerUsage();
    Timing.pause(Duration.ofSeconds(run.scaledDown(SETTLING_SECONDS)));
    int seconds = run.scaledDown(IDLE_SECONDS);
    double nodeBefore = node.cpuSeconds();
    double brokerBefore = broker.cpuSeconds();
    Timing.pause(Duration.ofSeconds(seconds));
    run.compareWithLimit(Measure.IDLE_NODE, 100 * (node.cpuSeconds() - nodeBefore) / seconds, 10);
    run.compareWithLimit(
        Measure.IDLE_BROKER, 100 * (broker.cpuSeconds() - brokerBefore) / seconds, 10);
  }

  /** From SIGTERM until the new process has counted all rows of every table. */
  private static double restart(HaliteNode node, TableGroup group) throws IOException {
    double millis =
        Timing.millis(
            () -> {
              node.stop();
              node.start();
              group.awaitRows();
            });
    node.usage().awaitQuiet();
    return millis;
  }
}
