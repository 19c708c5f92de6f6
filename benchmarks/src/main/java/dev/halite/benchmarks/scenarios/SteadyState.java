package dev.halite.benchmarks.scenarios;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.primitives.Longs;
import dev.halite.benchmarks.ingest.OrderTable;
import dev.halite.benchmarks.orders.Orders;
import dev.halite.benchmarks.rig.Answers;
import dev.halite.benchmarks.rig.Broker;
import dev.halite.benchmarks.rig.Timing;
import dev.halite.connectors.client.HaliteClient;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;

/**
 * Ten TTLs of even ingest into a table and an index that both expire. The peak of the last three is
 * set against the peak of the first five, so growth without expiry would give 2.
 */
final class SteadyState implements Scenario {
  private static final int TTL_SECONDS = 4;
  private static final int TICKS_PER_SECOND = 2;
  private static final int TICKS_PER_TTL = TTL_SECONDS * TICKS_PER_SECOND;
  private static final int TICKS = 10 * TICKS_PER_TTL;

  @Override
  public List<Finding> run(Workbench bench) {
    HaliteClient client = bench.client();
    Broker broker = bench.rig().broker();
    Set<String> earlier = broker.topics();
    try (OrderTable table =
        new OrderTable(
            client,
            "steady",
            "WITH (TTL = '%ds', TTL_COLUMN = 'orderTime')".formatted(TTL_SECONDS))) {
      table.addIndex(
          "PARTITION BY RANGE time(orderTime) PARTITIONS 4 WITH (RANGE_TIME_PARTITION_START = '1s', RANGE_TIME_PARTITION_INTERVAL = '1s', RANGE_TIME_PARTITION_MAX_OVERLAP = '2s', RANGE_TIME_PARTITION_TTL = '%ds')"
              .formatted(TTL_SECONDS));
      table.awaitFresh();
      List<String> logs =
          broker.topics().stream()
              .filter(
                  topic ->
                      !earlier.contains(topic)
                          && (topic.endsWith("-changelog") || topic.endsWith(".entries")))
              .toList();
      Answers.expect("the count of " + logs, logs.size(), 2);

      Clock clock = bench.rig().clock();
      Orders orders = new Orders(id -> clock.millis());
      long[] bytes = new long[TICKS];
      List<Map<TopicPartition, Long>> ends = new ArrayList<>();
      Instant start = clock.instant();
      for (int tick = 0; tick < TICKS; tick++) {
        Timing.pause(
            Duration.between(clock.instant(), start.plusMillis(tick * 1000L / TICKS_PER_SECOND)));
        table.write(orders.next(bench.scaled(5000) / TICKS_PER_SECOND));
        bytes[tick] =
            Answers.sum(client.sql("SHOW PARTITIONS FROM steady"), "BYTES")
                + Answers.sum(client.sql("SHOW PARTITIONS FROM steady INDEX idx"), "BYTES");
        ends.add(broker.ends(logs, IsolationLevel.READ_COMMITTED));
      }
      checkState(
          clock.instant().isBefore(start.plusSeconds(11L * TTL_SECONDS)),
          "The ingest fell a TTL behind its pace.");
      return List.of(
          growth("Store size", bytes, "bytes"),
          growth("Live keys in topics", broker.liveKeys(ends), "keys"));
    }
  }

  private static Finding growth(String subject, long[] samples, String unit) {
    return Finding.of(
        subject + ", TTLs 8 to 10 / 1 to 5",
        Finding.atMost(1.25),
        (double) Longs.max(Arrays.copyOfRange(samples, 7 * TICKS_PER_TTL, TICKS)),
        (double) Longs.max(Arrays.copyOfRange(samples, 0, 5 * TICKS_PER_TTL)),
        unit);
  }
}
