package dev.halite.benchmarks.harness;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import com.google.common.util.concurrent.Futures;
import dev.halite.testkit.kafka.TestTopics;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.function.Predicate;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.config.TopicConfig;

/** Admin calls and producers for the testbed's broker. */
public final class BrokerClient implements AutoCloseable {
  private static final Map<String, Object> BATCHING =
      Map.of(
          ProducerConfig.COMPRESSION_TYPE_CONFIG,
          "lz4",
          ProducerConfig.BATCH_SIZE_CONFIG,
          128 << 10);

  private final String address;
  private final TestTopics cluster;
  private final Admin admin;

  public BrokerClient(String address) {
    this.address = address;
    this.cluster = TestTopics.at(address);
    this.admin = cluster.admin();
  }

  public String address() {
    return address;
  }

  public void createTopic(String name, int partitions, Map<String, String> config) {
    cluster.create(name, partitions, config);
  }

  public Set<String> topics() {
    return resultOf(admin.listTopics().names());
  }

  /** The caller closes the producer. */
  public Producer<byte[], byte[]> newTransactionalProducer(String id) {
    Map<String, Object> settings = new HashMap<>(BATCHING);
    settings.put(ProducerConfig.TRANSACTIONAL_ID_CONFIG, id);
    settings.put(ProducerConfig.TRANSACTION_TIMEOUT_CONFIG, 600_000);
    settings.put(ProducerConfig.LINGER_MS_CONFIG, 50);
    return cluster.newProducer(settings);
  }

  /** A producer for a steady stream, which waits little for its batches. The caller closes it. */
  public Producer<byte[], byte[]> newProducer() {
    return cluster.newProducer(BATCHING);
  }

  /** The total size of the logs of the matching topics. */
  public long bytes(Predicate<String> topics) {
    List<Integer> brokers =
        resultOf(admin.describeCluster().nodes()).stream().map(Node::id).toList();
    return resultOf(admin.describeLogDirs(brokers).allDescriptions()).values().stream()
        .flatMap(folders -> folders.values().stream())
        .flatMap(folder -> folder.replicaInfos().entrySet().stream())
        .filter(replica -> topics.test(replica.getKey().topic()))
        .mapToLong(replica -> replica.getValue().size())
        .sum();
  }

  /**
   * Lets the broker compact the matching topics now, instead of within a day. Each partition gets a
   * last record, since only closed segments are compacted, so nothing may read them afterwards.
   */
  public void compact(Predicate<String> topics) {
    ConfigResource brokers = new ConfigResource(ConfigResource.Type.BROKER, "");
    Map<ConfigResource, Collection<AlterConfigOp>> changes =
        new HashMap<>(Map.of(brokers, changesTo(Map.of("log.cleaner.backoff.ms", "200"))));
    List<String> names = topics().stream().filter(topics).toList();
    for (String name : names) {
      changes.put(
          new ConfigResource(ConfigResource.Type.TOPIC, name),
          changesTo(
              Map.of(
                  TopicConfig.SEGMENT_MS_CONFIG,
                  "1",
                  TopicConfig.MIN_COMPACTION_LAG_MS_CONFIG,
                  "0",
                  TopicConfig.MIN_CLEANABLE_DIRTY_RATIO_CONFIG,
                  "0")));
    }
    Futures.getUnchecked(admin.incrementalAlterConfigs(changes).all());
    Timing.await(
        "the topics' new settings",
        () ->
            resultOf(
                    admin.describeConfigs(Sets.difference(changes.keySet(), Set.of(brokers))).all())
                .values()
                .stream()
                .allMatch(config -> config.get(TopicConfig.SEGMENT_MS_CONFIG).value().equals("1")));
    try (Producer<byte[], byte[]> producer = newProducer()) {
      for (TopicPartition partition : ends(names, IsolationLevel.READ_UNCOMMITTED).keySet()) {
        var unused =
            producer.send(
                new ProducerRecord<>(
                    partition.topic(), partition.partition(), new byte[1], new byte[0]));
      }
    }
  }

  /** Where each partition of these topics ends, for a reader with this isolation. */
  public Map<TopicPartition, Long> ends(Collection<String> topics, IsolationLevel isolation) {
    Map<TopicPartition, OffsetSpec> latest = new HashMap<>();
    for (TopicDescription topic : resultOf(admin.describeTopics(topics).allTopicNames()).values()) {
      topic
          .partitions()
          .forEach(
              each ->
                  latest.put(
                      new TopicPartition(topic.name(), each.partition()), OffsetSpec.latest()));
    }
    return Maps.transformValues(
        resultOf(admin.listOffsets(latest, new ListOffsetsOptions(isolation)).all()),
        end -> end.offset());
  }

  private static List<AlterConfigOp> changesTo(Map<String, String> settings) {
    return settings.entrySet().stream()
        .map(
            each ->
                new AlterConfigOp(
                    new ConfigEntry(each.getKey(), each.getValue()), AlterConfigOp.OpType.SET))
        .toList();
  }

  private static <T> T resultOf(Future<T> request) {
    return Objects.requireNonNull(Futures.getUnchecked(request));
  }

  @Override
  public void close() {
    admin.close(Duration.ZERO);
  }
}
