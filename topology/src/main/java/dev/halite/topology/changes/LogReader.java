package dev.halite.topology.changes;

import dev.halite.config.errors.ErrorCode;
import dev.halite.config.limits.Deadline;
import dev.halite.topology.kafka.KafkaClients;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Reads committed records from any offset of a partition, with one consumer. Thread-safe. */
final class LogReader implements AutoCloseable {
  private static final Duration WAIT = Duration.ofMillis(250);
  private static final Duration POLL = Duration.ofMillis(20);

  private final KafkaClients kafka;
  private @Nullable KafkaConsumer<byte[], byte[]> consumer;
  private boolean closed;

  /** The records up to {@code next}, where the following read starts. */
  record Batch(List<ConsumerRecord<byte[], byte[]>> records, long next) {}

  LogReader(KafkaClients kafka) {
    this.kafka = kafka;
  }

  /** Returns one fetch, which is empty if Kafka gives nothing soon. It skips what was trimmed. */
  synchronized Batch read(TopicPartition partition, long from) {
    if (closed) {
      throw ErrorCode.UNAVAILABLE.error("This node is shutting down. Ask another one.");
    } else if (consumer == null) {
      consumer =
          kafka.newConsumer(
              Map.of(
                  ConsumerConfig.AUTO_OFFSET_RESET_CONFIG,
                  "earliest",
                  ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG,
                  Math.toIntExact(POLL.toMillis()),
                  ConsumerConfig.MAX_POLL_RECORDS_CONFIG,
                  50_000));
    }
    try {
      consumer.assign(List.of(partition));
      consumer.seek(partition, from);
      for (Deadline end = Deadline.after(WAIT); !end.hasPassed(); ) {
        ConsumerRecords<byte[], byte[]> fetched = consumer.poll(POLL);
        OffsetAndMetadata next = fetched.nextOffsets().get(partition);
        if (next != null) {
          return new Batch(fetched.records(partition), next.offset());
        }
      }
      return new Batch(List.of(), from);
    } catch (KafkaException e) {
      throw ErrorCode.UNAVAILABLE.error("Kafka failed to give %s: %s", partition, e.getMessage());
    } finally {
      consumer.assign(List.of());
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    if (consumer != null) {
      consumer.close(CloseOptions.timeout(Duration.ZERO));
    }
  }
}
