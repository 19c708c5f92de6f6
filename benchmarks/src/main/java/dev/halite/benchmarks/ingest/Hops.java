package dev.halite.benchmarks.ingest;

import dev.halite.benchmarks.rig.Broker;
import dev.halite.benchmarks.rig.Timing;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StoreQueryParameters;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.state.KeyValueBytesStoreSupplier;
import org.apache.kafka.streams.state.QueryableStoreTypes;
import org.apache.kafka.streams.state.ReadOnlyKeyValueStore;

/**
 * Plain Kafka Streams with Halite's two exactly-once hops. Each stage is an application with one
 * thread, and has the partitions, commit interval and client tuning of its counterpart in Halite.
 * It has neither Halite's bundles nor its longer commits under a backlog.
 */
public final class Hops implements AutoCloseable {
  private static final int TABLE_COMMIT_MILLIS = 100;
  private static final int INDEX_COMMIT_MILLIS = 1000;

  private final Broker broker;
  private final Path folder;
  private final LongAdder stored = new LongAdder();
  private final List<KafkaStreams> stages;

  /** Starts reading a topic of orders in JSON. {@code stores} makes a store of a given name. */
  public Hops(
      Broker broker,
      Path folder,
      String topic,
      int tablePartitions,
      int indexPartitions,
      Function<String, KeyValueBytesStoreSupplier> stores) {
    this.broker = broker;
    this.folder = folder;
    BaselineStages topologies =
        new BaselineStages(topic, topic + "-rows", topic + "-entries", stores);
    broker.createTopic(topologies.rows(), tablePartitions, Map.of());
    broker.createTopic(
        topologies.entries(),
        indexPartitions,
        Map.of(TopicConfig.CLEANUP_POLICY_CONFIG, TopicConfig.CLEANUP_POLICY_COMPACT));
    stages =
        List.of(
            start(topic + "-source", topologies.source(), TABLE_COMMIT_MILLIS),
            start(topic + "-table", topologies.table(), TABLE_COMMIT_MILLIS),
            start(topic + "-index", topologies.index(stored), INDEX_COMMIT_MILLIS));
    Timing.await(
        "the start of the hops",
        () -> stages.stream().allMatch(stage -> stage.state() == KafkaStreams.State.RUNNING));
  }

  private KafkaStreams start(String name, Topology topology, int commitMillis) {
    Map<String, Object> config = new HashMap<>();
    config.put(StreamsConfig.APPLICATION_ID_CONFIG, name);
    config.put(StreamsConfig.BOOTSTRAP_SERVERS_CONFIG, broker.address());
    config.put(StreamsConfig.STATE_DIR_CONFIG, folder.toString());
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

  /** As in Halite, an entry counts when it is stored, without waiting for its commit. */
  public void awaitStored(long events) {
    Timing.await("the hops", Timing.LONG_PATIENCE, () -> stored.sum() >= events);
  }

  long stored() {
    return stored.sum();
  }

  ReadOnlyKeyValueStore<byte[], byte[]> entries() {
    return stages
        .get(stages.size() - 1)
        .store(
            StoreQueryParameters.fromNameAndType(
                BaselineStages.STORE, QueryableStoreTypes.keyValueStore()));
  }

  @Override
  public void close() {
    stages.forEach(stage -> stage.close(Timing.PATIENCE));
  }
}
