package dev.halite.benchmarks.scenarios;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.collect.Sets;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.halite.benchmarks.ingest.OrderTable;
import dev.halite.benchmarks.orders.Orders;
import dev.halite.benchmarks.rig.Answers;
import dev.halite.benchmarks.rig.Broker;
import dev.halite.benchmarks.rig.Timing;
import dev.halite.connectors.client.HaliteClient;
import dev.halite.connectors.client.Result;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.kafka.common.IsolationLevel;

/**
 * Probes an index while a full time partition is dropped, and for as long before. A probe writes a
 * row and reads it from the index, so a pause of either ingest or queries lengthens it.
 */
final class PartitionDrop implements Scenario {
  private static final Duration WINDOW = Duration.ofSeconds(5);

  /** From the creation of the index to the drop. */
  private static final Duration LEAD = Duration.ofSeconds(18);

  private static final Duration HOUR = Duration.ofHours(1);

  @Override
  public List<Finding> run(Workbench bench) {
    Clock clock = bench.rig().clock();
    Broker broker = bench.rig().broker();
    try (OrderTable table = new OrderTable(bench.client(), "dropping", "")) {
      table.awaitFresh();
      Set<String> earlier = broker.topics();
      table.addIndex(
          "PARTITION BY RANGE time(orderTime) PARTITIONS 4 WITH (RANGE_TIME_PARTITION_START = '%ds', RANGE_TIME_PARTITION_INTERVAL = '1h', RANGE_TIME_PARTITION_TTL = '1h')"
              .formatted(HOUR.multipliedBy(2).minus(LEAD).toSeconds()));
      Set<String> entries = Sets.difference(broker.topics(), earlier);
      Instant oldestEnd = oldestEnd(bench.client());
      Instant drop = oldestEnd.plus(HOUR);
      Orders doomed = new Orders(id -> oldestEnd.toEpochMilli() - 1);
      table.fill(doomed, bench.scaled(125_000));
      checkState(
          clock.instant().isBefore(drop.minus(WINDOW)),
          "The partition was filled too late to probe.");

      probeUntil(bench, drop.minus(WINDOW));
      double before = probeUntil(bench, drop.minusMillis(500));
      double during = probeUntil(bench, drop.plus(WINDOW));
      long left = broker.liveKeys(List.of(broker.ends(entries, IsolationLevel.READ_COMMITTED)))[0];
      checkState(
          left < doomed.rows().size() / 10,
          "The drop outlasted the probes: %s keys are left in %s.",
          left,
          entries);
      return List.of(
          Finding.of(
              "Slowest write and read during a drop / before",
              Finding.atMost(2),
              during,
              before,
              "ms"));
    }
  }

  private static Instant oldestEnd(HaliteClient client) {
    return Answers.column(client.sql("SHOW PARTITIONS FROM dropping INDEX idx"), "TIME_TO")
        .filter(Objects::nonNull)
        .map(end -> Instant.parse(String.valueOf(end)))
        .min(Comparator.naturalOrder())
        .orElseThrow();
  }

  /** The milliseconds of the slowest probe. */
  @CanIgnoreReturnValue
  private static double probeUntil(Workbench bench, Instant end) {
    Clock clock = bench.rig().clock();
    double slowest = 0;
    while (clock.instant().isBefore(end)) {
      slowest = Math.max(slowest, Timing.millis(() -> probe(bench.client(), clock.millis())));
    }
    return slowest;
  }

  private static void probe(HaliteClient client, long now) {
    client.sql(
        "UPSERT INTO dropping (customerId, id, storeId, orderTime) VALUES (-1, -1, 'probe', ?)",
        Instant.ofEpochMilli(now));
    Result found =
        client.sql(
            "SELECT id FROM dropping FORCE INDEX (idx) WHERE storeId = 'probe' AND orderTime <= ?"
                + " AND orderTime >= ?",
            Instant.ofEpochMilli(now),
            Instant.ofEpochMilli(now));
    Answers.expect("the probe", Answers.numbers(found, "id"), List.of(-1L));
  }
}
