package dev.halite.benchmarks.harness;

import com.google.common.collect.Maps;
import com.google.common.util.concurrent.Futures;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.function.Predicate;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** Admin calls and producers for the testbed's broker. */
public final class BrokerClient implements AutoCloseable {
  private final String address;
  private final Admin admin;

  public BrokerClient(String address) {
    this.address = address;
    this.admin = Admin.create(Map.of(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG, address));
  }

  public String address() {
    return address;
  }

  public void createTopic(String name, int partitions, Map<String, String> config) {
    Futures.getUnchecked(
        admin
            .createTopics(List.of(new NewTopic(name, partitions, (short) 1).configs(config)))
            .all());
  }

  public Set<String> topics() {
    return resultOf(admin.listTopics().names());
  }

  /** The caller closes the producer. */
  public Producer<byte[], byte[]> newTransactionalProducer(String id) {
    return new KafkaProducer<>(
        Map.of(
            ProducerConfig.BOOTSTRAP_SERVERS_CONFIG,
            address,
            ProducerConfig.TRANSACTIONAL_ID_CONFIG,
            id,
            ProducerConfig.TRANSACTION_TIMEOUT_CONFIG,
            600_000,
            ProducerConfig.COMPRESSION_TYPE_CONFIG,
            "lz4",
            ProducerConfig.BATCH_SIZE_CONFIG,
            128 << 10,
            ProducerConfig.LINGER_MS_CONFIG,
            50),
        new ByteArraySerializer(),
        new ByteArraySerializer());
  }

  /** A producer for a steady stream, which waits little for its batches. The caller closes it. */
  public Producer<byte[], byte[]> newProducer() {
    return new KafkaProducer<>(
        Map.of(
            ProducerConfig.BOOTSTRAP_SERVERS_CONFIG,
            address,
            ProducerConfig.COMPRESSION_TYPE_CONFIG,
            "lz4",
            ProducerConfig.BATCH_SIZE_CONFIG,
            128 << 10),
        new ByteArraySerializer(),
        new ByteArraySerializer());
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
