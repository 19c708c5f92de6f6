package dev.halite.benchmarks.scenarios;

import static com.google.common.base.Preconditions.checkState;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.math.Quantiles;
import dev.halite.benchmarks.harness.AnswerChecks;
import dev.halite.benchmarks.harness.BrokerClient;
import dev.halite.benchmarks.harness.Timing;
import dev.halite.benchmarks.report.Measure;
import dev.halite.connectors.client.Ack;
import dev.halite.connectors.client.HaliteClient;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;

/** The scenarios that time single writes with {@code ack=visible}. */
final class WriteScenarios {
  private static final int WRITES_A_ROUND = 60;
  private static final int WARM_UP_WRITES = 6000;
  private static final int ROUNDS = 7;

  /** Lets the last transaction's markers be written, so that each write is alone. */
  private static final Duration PAUSE = Duration.ofMillis(20);

  private static final Duration INTERVAL = Duration.ofMinutes(10);

  /** From the creation of an index to the drop of its oldest time partition. */
  private static final Duration LEAD = Duration.ofSeconds(16);

  private static final Duration WINDOW = Duration.ofSeconds(5);
  private static final int DROPS = 3;

  /** Enough for the probes to reach every partition of the index. */
  private static final int PROBED_SITES = 16;

  private static final String PROBE =
      "SELECT id FROM clicks FORCE INDEX (idx) WHERE site = ? AND seen = ?";

  private WriteScenarios() {}

  /** A new row in a table with one search index, against a Kafka transaction of one record. */
  static void visibleWrite(ScenarioRun run) throws IOException {
    run.testbed().broker().createTopic("plain", 1, Map.of());
    try (Producer<byte[], byte[]> producer =
        run.testbed().broker().newTransactionalProducer("plain")) {
      producer.initTransactions();
      Timing.Work transaction =
          () -> {
            producer.beginTransaction();
            var unused = producer.send(new ProducerRecord<>("plain", new byte[Long.BYTES]));
            producer.commitTransaction();
          };
      compareWrites(run, Measure.VISIBLE_FEW, 2, transaction);
      compareWrites(run, Measure.VISIBLE_MANY, 64, transaction);
    }
  }

  private static void compareWrites(
      ScenarioRun run, Measure measure, int partitions, Timing.Work transaction)
      throws IOException {
    HaliteClient client = run.node().client();
    client.sql("CREATE TABLE notes (id BIGINT, shelf BIGINT, PRIMARY KEY (id))");
    client.sql(
        "CREATE INDEX idx USING SEARCH ON notes (shelf) PARTITION BY hash(shelf) PARTITIONS "
            + partitions);
    AtomicLong rows = new AtomicLong();
    Timing.Work write =
        () ->
            client.sql(
                "UPSERT INTO notes (id, shelf) VALUES (?, ?)", rows.incrementAndGet(), rows.get());
    // Lone writes are too few to get the code compiled.
    for (int left = run.scaled(WARM_UP_WRITES); left > 0; left--) {
      write.run();
      transaction.run();
    }
    run.compare(measure, ROUNDS, () -> medianMillis(write), () -> medianMillis(transaction));
    AnswerChecks.expect(
        "the entries",
        client.sql("SELECT COUNT(*) FROM notes FORCE INDEX (idx)").rows(),
        List.of(List.of(rows.get())));
    client.sql("DROP TABLE notes");
  }

  private static double medianMillis(Timing.Work work) throws IOException {
    List<Double> times = new ArrayList<>();
    while (times.size() < WRITES_A_ROUND) {
      Timing.pause(PAUSE);
      times.add(Timing.millis(work));
    }
    return Quantiles.median().compute(times);
  }

  /**
   * The slowest write and read through an index while it drops a time partition, against the
   * slowest in as long a time before or after, whichever is calmer. The first drop only warms up.
   */
  static void partitionDrop(ScenarioRun run) throws IOException {
    HaliteClient client = run.node().client();
    for (int round = 0; round <= DROPS; round++) {
      client.sql("CREATE TABLE clicks (id BIGINT, site BIGINT, seen TIMESTAMP, PRIMARY KEY (id))");
      client.sql(
          """
          CREATE INDEX idx USING SEARCH ON clicks (site, seen) PARTITION BY hash(site) PARTITIONS 4
          PARTITION BY RANGE time(seen) WITH (RANGE_TIME_PARTITION_START = '%ds',
            RANGE_TIME_PARTITION_INTERVAL = '10m', RANGE_TIME_PARTITION_TTL = '10m')
          """
              .formatted(INTERVAL.multipliedBy(2).minus(LEAD).toSeconds()));
      Instant drop = fillOldest(client, run.scaled(100_000)).plus(INTERVAL);
      checkState(
          Instant.now().isBefore(drop.minus(WINDOW)), "The time partition was filled too late.");
      Map<TopicPartition, Long> ends = entryTopicEnds(run);
      slowestProbeUntil(client, drop.minus(WINDOW));
      double before = slowestProbeUntil(client, drop);
      double during = slowestProbeUntil(client, drop.plus(WINDOW));
      long appended =
          entryTopicEnds(run).entrySet().stream()
              .mapToLong(end -> end.getValue() - ends.getOrDefault(end.getKey(), 0L))
              .sum();
      checkState(appended >= run.scaled(100_000), "The drop outlasted the probes.");
      double after = slowestProbeUntil(client, drop.plus(WINDOW).plus(WINDOW));
      if (round > 0) {
        run.compareWithLimit(Measure.PARTITION_DROP, during, Math.min(before, after));
      }
      client.sql("DROP TABLE clicks");
    }
  }

  /** Fills the index's oldest time partition, and returns its end. */
  private static Instant fillOldest(HaliteClient client, int rows) {
    Instant end =
        AnswerChecks.column(client.sql("SHOW PARTITIONS FROM clicks INDEX idx"), "TIME_TO")
            .filter(Objects::nonNull)
            .map(time -> Instant.parse(String.valueOf(time)))
            .min(Comparator.naturalOrder())
            .orElseThrow();
    long seen = end.toEpochMilli() - 1;
    String lines =
        IntStream.range(0, rows)
            .mapToObj(id -> "{\"id\":" + id + ",\"site\":" + id + ",\"seen\":" + seen + "}\n")
            .collect(Collectors.joining());
    client.write("clicks", lines.getBytes(UTF_8), Ack.VISIBLE);
    return end;
  }

  private static double slowestProbeUntil(HaliteClient client, Instant end) throws IOException {
    double slowest = 0;
    for (int probe = 0; Instant.now().isBefore(end); probe++) {
      Instant now = Instant.now().truncatedTo(ChronoUnit.MILLIS);
      long site = -1L - probe % PROBED_SITES;
      slowest =
          Math.max(
              slowest,
              Timing.millis(
                  () -> {
                    client.sql(
                        "UPSERT INTO clicks (id, site, seen) VALUES (?, ?, ?)", site, site, now);
                    AnswerChecks.expect(
                        "the probe", client.sql(PROBE, site, now).rows(), List.of(List.of(site)));
                  }));
    }
    return slowest;
  }

  private static Map<TopicPartition, Long> entryTopicEnds(ScenarioRun run) {
    BrokerClient broker = run.testbed().broker();
    List<String> topics =
        broker.topics().stream().filter(name -> name.endsWith(".entries")).toList();
    return broker.ends(topics, IsolationLevel.READ_UNCOMMITTED);
  }
}
