package dev.halite.topology.rejects;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.halite.config.limits.Deadline;
import dev.halite.topology.kafka.KafkaClients;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Fetches single records from users' topics. A table's task has only a record's mutation, and a
 * reject should hold the record. Thread-safe.
 */
public final class OriginalRecords implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(OriginalRecords.class);

  /** Short, since the calling task's open transaction must not time out. */
  private static final Duration WAIT = Duration.ofSeconds(3);

  private static final Duration PAUSE_AFTER_FAILURE = Duration.ofSeconds(10);
  private static final Duration POLL = Duration.ofMillis(50);

  private final KafkaClients kafka;
  private final NavigableMap<Long, ConsumerRecord<byte[], byte[]>> fetched = new TreeMap<>();
  private final Cache<String, Boolean> failingTopics =
      Caffeine.newBuilder().expireAfterWrite(PAUSE_AFTER_FAILURE).build();
  private @Nullable KafkaConsumer<byte[], byte[]> consumer;
  private @Nullable TopicPartition fetchedFrom;
  private Deadline fetchedUntil = Deadline.after(Duration.ZERO);

  public OriginalRecords(KafkaClients kafka) {
    this.kafka = kafka;
  }

  /** Empty if the record has been trimmed or compacted away, or if Kafka does not give it soon. */
  public synchronized Optional<ConsumerRecord<byte[], byte[]>> find(
      TopicPartition partition, long offset) {
    boolean cached =
        partition.equals(fetchedFrom)
            && !fetchedUntil.hasPassed()
            && fetched.floorKey(offset) != null
            && fetched.ceilingKey(offset) != null;
    if (!cached) {
      fetched.clear();
      if (failingTopics.getIfPresent(partition.topic()) == null && !fetch(partition, offset)) {
        failingTopics.put(partition.topic(), true);
      }
    }
    return Optional.ofNullable(fetched.get(offset));
  }

  @Override
  public synchronized void close() {
    if (consumer != null) {
      consumer.close(CloseOptions.timeout(Duration.ZERO));
    }
  }

  /** Returns whether Kafka answered. */
  private boolean fetch(TopicPartition partition, long offset) {
    if (consumer == null) {
      consumer =
          kafka.newConsumer(
              Map.of(
                  ConsumerConfig.AUTO_OFFSET_RESET_CONFIG,
                  "none",
                  ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG,
                  20,
                  ConsumerConfig.MAX_POLL_RECORDS_CONFIG,
                  10_000));
    }
    fetchedFrom = partition;
    fetchedUntil = Deadline.after(WAIT);
    try {
      consumer.assign(List.of(partition));
      consumer.seek(partition, offset);
      while (fetched.isEmpty() && !fetchedUntil.hasPassed()) {
        consumer.poll(POLL).forEach(record -> fetched.put(record.offset(), record));
      }
      return !fetched.isEmpty();
    } catch (OffsetOutOfRangeException trimmed) {
      return true;
    } catch (KafkaException failure) {
      LOG.debug("Could not read offset {} of {}", offset, partition, failure);
      return false;
    } finally {
      consumer.assign(List.of());
    }
  }
}
