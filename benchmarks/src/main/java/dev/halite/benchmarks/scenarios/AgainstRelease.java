package dev.halite.benchmarks.scenarios;

import static com.google.common.base.Preconditions.checkState;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.halite.benchmarks.ingest.Lane;
import dev.halite.benchmarks.ingest.Race;
import dev.halite.benchmarks.ingest.SourceLane;
import dev.halite.benchmarks.orders.Orders;
import dev.halite.benchmarks.rig.Answers;
import dev.halite.benchmarks.rig.Rig;
import dev.halite.benchmarks.rig.Timing;
import dev.halite.connectors.client.HaliteClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * This build against the launcher that {@code RELEASED_HALITE} names, each as a node of its own.
 */
final class AgainstRelease implements Scenario {
  private static final int WARM_UP_ROUNDS = 6;
  private static final int ROUNDS = 20;
  private static final int QUERIES = 3000;
  private static final String FILTER =
      "SELECT COUNT(*), MAX(price) FROM %s FORCE INDEX (idx) WHERE price BETWEEN ? AND ?";

  @Override
  public List<Finding> run(Workbench bench) throws IOException {
    String released = System.getenv().getOrDefault("RELEASED_HALITE", "");
    checkState(
        Files.isRegularFile(Path.of(released)),
        "Set RELEASED_HALITE to the bin/halite of an unpacked release.");
    Rig rig = bench.rig();
    try (ServedNode ours = new ServedNode(rig, "built", "built");
        ServedNode theirs = new ServedNode(rig, "released", "released")) {
      ours.start();
      theirs.start(released);
      List<Finding> findings = new ArrayList<>();
      try (SourceLane built = SourceLane.jsonOn(ours.client(), rig, "built_plain");
          SourceLane before = SourceLane.jsonOn(theirs.client(), rig, "released_plain")) {
        findings.add(ingest(bench, "JSON into a table", built, before));
      }
      try (SourceLane built = SourceLane.jsonOn(ours.client(), rig, "built");
          SourceLane before = SourceLane.jsonOn(theirs.client(), rig, "released")) {
        built.table().addIndex(Workbench.SALTED);
        before.table().addIndex(Workbench.SALTED);
        findings.add(ingest(bench, "JSON into a table and its index", built, before));
        findings.add(queries(ours.client(), theirs.client()));
      }
      return findings;
    }
  }

  private static Finding ingest(Workbench bench, String subject, Lane built, Lane released)
      throws IOException {
    int events = bench.scaled(1_500_000);
    List<Double> rates =
        Race.rates(bench.ordersOver(90, events), events, WARM_UP_ROUNDS, ROUNDS, built, released);
    return Finding.of(
        subject + " / the release", Finding.atLeast(0.95), rates.get(0), rates.get(1), "events/s");
  }

  /** A narrow filter on every partition, so that what each answer costs beside its scan shows. */
  private static Finding queries(HaliteClient built, HaliteClient released) {
    Answers.expect("the filter", filter(built, "built", 1), filter(released, "released", 1));
    Supplier<Timing.Pair> timing =
        () ->
            Timing.compare(
                QUERIES,
                trial -> filter(built, "built", trial),
                trial -> filter(released, "released", trial));
    var unusedWarmUp = timing.get();
    return Finding.of(
        "A query of an index in which nothing moves / the release",
        Finding.atMost(1.1),
        timing.get());
  }

  @CanIgnoreReturnValue
  private static Object filter(HaliteClient client, String table, int trial) {
    long from = 37L * trial % Orders.PRICE_LIMIT;
    return client.sql(FILTER.formatted(table), from, from + Orders.PRICE_LIMIT / 1000).rows();
  }
}
