package dev.halite.benchmarks.harness;

import com.google.common.collect.Maps;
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
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.TopicPartition;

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

  private static <T> T resultOf(Future<T> request) {
    return Objects.requireNonNull(Futures.getUnchecked(request));
  }

  @Override
  public void close() {
    admin.close(Duration.ZERO);
  }
}
