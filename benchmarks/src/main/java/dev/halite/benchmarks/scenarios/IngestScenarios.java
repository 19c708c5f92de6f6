package dev.halite.benchmarks.scenarios;

import static com.google.common.base.Preconditions.checkState;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.halite.benchmarks.datasets.GeneratedOrders;
import dev.halite.benchmarks.harness.AnswerChecks;
import dev.halite.benchmarks.harness.Timing;
import dev.halite.benchmarks.report.Measure;
import dev.halite.benchmarks.systems.HaliteNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The scenarios that give the same events to two tables, and compare their rates. */
final class IngestScenarios {
  private static final int EVENTS_A_ROUND = 150_000;
  private static final int ROUNDS = 7;
  private static final String FILTER =
      "SELECT COUNT(*), MAX(price) FROM %s FORCE INDEX (idx) WHERE price BETWEEN ? AND ?";

  private IngestScenarios() {}

  /** Debezium's JSON with schemas against plain JSON. An index would add the same cost to both. */
  static void debezium(ScenarioRun run) throws IOException {
    try (OrderTable mirror = OrderTable.mirror(run, "mirror", OrderTable.KEY_BY_ID);
        OrderTable json = OrderTable.json(run, run.node(), "plain", OrderTable.KEY_BY_CUSTOMER)) {
      compareRates(run, Measure.DEBEZIUM, mirror, json);
    }
  }

  /**
   * A mirror whose rows move when their customer changes, against a mirror with the database's key.
   */
  static void mirrorKey(ScenarioRun run) throws IOException {
    try (OrderTable own = OrderTable.mirror(run, "by_customer", OrderTable.KEY_BY_CUSTOMER);
        OrderTable same = OrderTable.mirror(run, "by_id", OrderTable.KEY_BY_ID)) {
      compareRates(run, Measure.MIRROR_KEY, own, same);
    }
  }

  /** This build against the launcher that {@code RELEASED_HALITE} names. */
  static void release(ScenarioRun run) throws IOException {
    String launcher = System.getenv().getOrDefault("RELEASED_HALITE", "");
    checkState(
        Files.isRegularFile(Path.of(launcher)),
        "Set RELEASED_HALITE to the bin/halite of an unpacked release.");
    HaliteNode released = run.startNode(launcher, "released", "released");
    String key = OrderTable.KEY_BY_CUSTOMER;
    try (OrderTable ours = OrderTable.json(run, run.node(), "built_plain", key);
        OrderTable theirs = OrderTable.json(run, released, "released_plain", key)) {
      compareRates(run, Measure.RELEASE_TABLE, ours, theirs);
    }
    try (OrderTable ours = OrderTable.json(run, run.node(), "built", key);
        OrderTable theirs = OrderTable.json(run, released, "released", key)) {
      ours.addIndex();
      theirs.addIndex();
      compareRates(run, Measure.RELEASE_INDEX, ours, theirs);
      AnswerChecks.expect(
          "the filter", filter(run.node(), "built", 1), filter(released, "released", 1));
      int queries = run.scaled(400);
      run.compare(
          Measure.RELEASE_QUERY,
          ROUNDS,
          () -> Timing.meanMillis(queries, number -> filter(run.node(), "built", number)),
          () -> Timing.meanMillis(queries, number -> filter(released, "released", number)));
    }
  }

  private static void compareRates(
      ScenarioRun run, Measure measure, OrderTable tested, OrderTable reference)
      throws IOException {
    int events = run.scaled(EVENTS_A_ROUND);
    run.compare(measure, ROUNDS, () -> tested.ingest(events), () -> reference.ingest(events));
    tested.check();
    reference.check();
  }

  /**
   * A narrow filter on every partition, which shows the cost of a query beside that of its scan.
   */
  @CanIgnoreReturnValue
  private static Object filter(HaliteNode node, String table, int number) {
    long from = 127L * number % GeneratedOrders.PRICE_LIMIT;
    long to = from + GeneratedOrders.PRICE_LIMIT / 1000;
    return node.client().sql(FILTER.formatted(table), from, to).rows();
  }
}
