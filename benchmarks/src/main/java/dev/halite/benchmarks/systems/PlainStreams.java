package dev.halite.benchmarks.systems;

import dev.halite.benchmarks.datasets.DatasetSchema;
import dev.halite.benchmarks.harness.InputTopic;
import dev.halite.benchmarks.harness.ProcessUsage;
import dev.halite.benchmarks.harness.Testbed;
import dev.halite.benchmarks.harness.Timing;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.Topology;

/**
 * Plain Kafka Streams with Halite's two exactly-once hops and in-memory stores, in this JVM. It
 * takes generated orders only, and answers no query.
 *
 * <p>Each stage is an application with one thread, and has the partitions, commit interval and
 * client tuning of its counterpart in Halite. It has neither Halite's bundles nor its longer
 * commits under a backlog.
 */
public record PlainStreams(Testbed testbed) implements SystemUnderTest {
  public static final String NAME = "hops";

  private static final int TABLE_PARTITIONS = 8;
  private static final int INDEX_PARTITIONS = 2;
  private static final int TABLE_COMMIT_MILLIS = 100;
  private static final int INDEX_COMMIT_MILLIS = 1000;

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public ProcessUsage usage() {
    return ProcessUsage.ofThisProcess();
  }

  @Override
  public IngestTarget ingestFrom(InputTopic topic, DatasetSchema schema) {
    String name = topic.name();
    PlainTopologies topologies = new PlainTopologies(name, name + "-rows", name + "-entries");
    testbed.broker().createTopic(topologies.rows(), TABLE_PARTITIONS, Map.of());
    testbed
        .broker()
        .createTopic(
            topologies.entries(),
            INDEX_PARTITIONS,
            Map.of(TopicConfig.CLEANUP_POLICY_CONFIG, TopicConfig.CLEANUP_POLICY_COMPACT));
    LongAdder stored = new LongAdder();
    List<KafkaStreams> stages =
        List.of(
            start(name + "-source", topologies.source(), TABLE_COMMIT_MILLIS),
            start(name + "-table", topologies.table(), TABLE_COMMIT_MILLIS),
            start(name + "-index", topologies.index(stored), INDEX_COMMIT_MILLIS));
    Timing.await(
        "the start of the hops",
        () -> stages.stream().allMatch(stage -> stage.state() == KafkaStreams.State.RUNNING));
    return new IngestTarget() {
      /** As in Halite, an entry counts when it is stored, without waiting for its commit. */
      @Override
      public void awaitSearchable() {
        Timing.await("the hops", Timing.LOAD_TIMEOUT, () -> stored.sum() >= topic.sent());
      }

      @Override
      public void drop() {
        stages.forEach(stage -> stage.close(Timing.TIMEOUT));
      }
    };
  }

  private KafkaStreams start(String name, Topology topology, int commitMillis) {
    Map<String, Object> config = new HashMap<>();
    config.put(StreamsConfig.APPLICATION_ID_CONFIG, name);
    config.put(StreamsConfig.BOOTSTRAP_SERVERS_CONFIG, testbed.broker().address());
    config.put(StreamsConfig.STATE_DIR_CONFIG, testbed.file(NAME).toString());
    config.put(StreamsConfig.PROCESSING_GUARANTEE_CONFIG, StreamsConfig.EXACTLY_ONCE_V2);
    config.put(StreamsConfig.COMMIT_INTERVAL_MS_CONFIG, commitMillis);
    config.put(StreamsConfig.ENABLE_METRICS_PUSH_CONFIG, false);
    config.put(ProducerConfig.COMPRESSION_TYPE_CONFIG, "lz4");
    config.put(ProducerConfig.BATCH_SIZE_CONFIG, 128 << 10);
    config.put(ProducerConfig.LINGER_MS_CONFIG, 100);
    config.put(ProducerConfig.MAX_IN_FLIGHT_REQUESTS_PER_CONNECTION, 1);
    config.put(StreamsConfig.producerPrefix(ProducerConfig.RETRY_BACKOFF_MS_CONFIG), 20);
    KafkaStreams streams = new KafkaStreams(topology, new StreamsConfig(config));
    streams.start();
    return streams;
  }

  @Override
  public void close() {}
}
