package dev.halite.topology.rejects;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.limits.Deadline;
import dev.halite.topology.kafka.KafkaClients;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Reads a dead-letter topic, up to where it ended when this reader was made. For one thread. */
final class RejectTopic implements AutoCloseable {
  private static final Duration POLL = Duration.ofMillis(100);

  private final KafkaClients kafka;
  private final TopicPartition log;
  private final Deadline deadline;
  private final long end;
  private @Nullable KafkaConsumer<byte[], byte[]> consumer;

  RejectTopic(KafkaClients kafka, String topic, Deadline deadline) {
    this.kafka = kafka;
    this.log = new TopicPartition(topic, 0);
    this.deadline = deadline;
    end = kafka.endOffset(log, deadline);
  }

  String name() {
    return log.topic();
  }

  long start() {
    return end == 0 ? 0 : kafka.startOffset(log, deadline);
  }

  long end() {
    return end;
  }

  /**
   * Visits the records between two offsets, until the visitor returns a result. Transactions that
   * have written to the topic are waited for.
   */
  @CanIgnoreReturnValue
  <T> Optional<T> scan(
      long from, long to, Function<ConsumerRecord<byte[], byte[]>, Optional<T>> visitor) {
    long last = Math.min(to, end);
    if (from >= last) {
      return Optional.empty();
    }
    try {
      KafkaConsumer<byte[], byte[]> reader = consumer();
      reader.seek(log, from);
      while (reader.position(log, deadline.remaining()) < last) {
        deadline.check();
        for (ConsumerRecord<byte[], byte[]> record : reader.poll(POLL)) {
          Optional<T> result = record.offset() < last ? visitor.apply(record) : Optional.empty();
          if (result.isPresent()) {
            return result;
          }
        }
      }
      return Optional.empty();
    } catch (KafkaException failure) {
      throw ErrorCode.UNAVAILABLE.error(
          "Kafka failed while the topic %s was read: %s Try again.",
          log.topic(), failure.getMessage());
    }
  }

  private KafkaConsumer<byte[], byte[]> consumer() {
    if (consumer == null) {
      consumer =
          kafka.newConsumer(
              Map.of(
                  ConsumerConfig.AUTO_OFFSET_RESET_CONFIG,
                  "earliest",
                  ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG,
                  20));
      consumer.assign(List.of(log));
    }
    return consumer;
  }

  @Override
  public void close() {
    if (consumer != null) {
      consumer.close(CloseOptions.timeout(Duration.ZERO));
    }
  }
}
