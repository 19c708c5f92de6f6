package dev.halite.topology.kafka;

import dev.halite.config.limits.Deadline;
import dev.halite.serdes.mutations.RecordLimits;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/**
 * The admin client and the producer that a node shares, and the settings of all its other clients.
 */
public final class KafkaClients implements AutoCloseable {
  /**
   * Settings for every producer. A producer fetches the metadata of each topic that it remembers,
   * which makes an auto-creating broker recreate a deleted topic. Hence the short idle time.
   */
  public static final Map<String, Object> PRODUCER_DEFAULTS =
      Map.of(
          ProducerConfig.COMPRESSION_TYPE_CONFIG,
          "lz4",
          ProducerConfig.MAX_REQUEST_SIZE_CONFIG,
          RecordLimits.MOST_RECORD_BYTES,
          ProducerConfig.METADATA_MAX_IDLE_CONFIG,
          5000,
          ProducerConfig.RETRY_BACKOFF_MS_CONFIG,
          20);

  private static final Duration CLOSE_LIMIT = Duration.ofSeconds(5);

  private final Map<String, Object> common = new HashMap<>();
  private final Admin admin;
  private final Producer<byte[], byte[]> producer;

  /** {@code overrides} are the user's {@code kafka.*} settings. */
  public KafkaClients(String bootstrapServers, Map<String, String> overrides) {
    common.putAll(overrides);
    common.put(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG, bootstrapServers);
    common.putIfAbsent(CommonClientConfigs.ENABLE_METRICS_PUSH_CONFIG, false);
    common.putIfAbsent(CommonClientConfigs.METRIC_REPORTER_CLASSES_CONFIG, "");
    admin = Admin.create(common);

    Map<String, Object> config = new HashMap<>(PRODUCER_DEFAULTS);
    config.put(ProducerConfig.LINGER_MS_CONFIG, 0);
    config.put(ProducerConfig.MAX_BLOCK_MS_CONFIG, 5000);
    config.putAll(common);
    config.put(ProducerConfig.ACKS_CONFIG, "all");
    config.put(ProducerConfig.ENABLE_IDEMPOTENCE_CONFIG, true);
    producer = new KafkaProducer<>(config, new ByteArraySerializer(), new ByteArraySerializer());
  }

  /** The settings that every client needs to reach Kafka. */
  public Map<String, Object> common() {
    return Collections.unmodifiableMap(common);
  }

  public Admin admin() {
    return admin;
  }

  /** The first offset that a partition still has. */
  public long startOffset(TopicPartition partition, Deadline deadline) {
    return Waits.forKafka(
            admin.listOffsets(Map.of(partition, OffsetSpec.earliest())).partitionResult(partition),
            "give the start of " + partition,
            deadline)
        .offset();
  }

  /** The high watermark of a partition. */
  public long endOffset(TopicPartition partition, Deadline deadline) {
    return Waits.forKafka(
            admin.listOffsets(Map.of(partition, OffsetSpec.latest())).partitionResult(partition),
            "give the end of " + partition,
            deadline)
        .offset();
  }

  /**
   * Returns a producer that fences any other with this id. The caller initialises and closes it.
   */
  public Producer<byte[], byte[]> newTransactionalProducer(String id) {
    Map<String, Object> config = new HashMap<>(PRODUCER_DEFAULTS);
    config.put(ProducerConfig.MAX_BLOCK_MS_CONFIG, 15_000);
    config.putAll(common);
    config.put(ProducerConfig.TRANSACTIONAL_ID_CONFIG, id);
    config.put(ProducerConfig.TRANSACTION_TIMEOUT_CONFIG, 15_000);
    return new KafkaProducer<>(config, new ByteArraySerializer(), new ByteArraySerializer());
  }

  /** Sends outside any transaction, in order for each partition. */
  public CompletableFuture<RecordMetadata> send(
      String topic, int partition, byte @Nullable [] key, byte @Nullable [] value) {
    return send(new ProducerRecord<>(topic, partition, key, value));
  }

  public CompletableFuture<RecordMetadata> send(ProducerRecord<byte[], byte[]> record) {
    CompletableFuture<RecordMetadata> sent = new CompletableFuture<>();
    var unused =
        producer.send(
            record,
            (written, failure) -> {
              if (failure == null) {
                sent.complete(written);
              } else {
                sent.completeExceptionally(failure);
              }
            });
    return sent;
  }

  /**
   * A consumer of committed records that creates no topics and commits no offsets. The caller
   * closes it.
   */
  public KafkaConsumer<byte[], byte[]> newConsumer(Map<String, Object> extra) {
    Map<String, Object> config = new HashMap<>(common);
    config.put(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed");
    config.put(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, false);
    config.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, false);
    config.putAll(extra);
    return new BoundedConsumer(config);
  }

  @Override
  public void close() {
    producer.close(CLOSE_LIMIT);
    admin.close(Duration.ZERO);
  }
}
