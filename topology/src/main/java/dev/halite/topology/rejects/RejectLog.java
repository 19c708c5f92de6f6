package dev.halite.topology.rejects;

import com.google.common.base.Suppliers;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.limits.Deadline;
import dev.halite.plan.backend.Sources;
import dev.halite.topology.kafka.KafkaClients;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;

/** Reads a table's dead-letter topic, as it was when this reader was made. For one thread. */
public final class RejectLog implements AutoCloseable {
  /** A listing omits older rejects once the newer ones total this many bytes. */
  private static final long MOST_LISTED_BYTES = 32 << 20;

  private static final Duration POLL = Duration.ofMillis(100);

  private final TopicPartition log;
  private final Deadline deadline;
  private final long end;
  private final Supplier<KafkaConsumer<byte[], byte[]>> consumer;
  private final long start;
  private boolean opened;

  /** A reject, and where and when it was written. */
  public record Entry(long offset, long writtenAt, StoredReject reject) {}

  public RejectLog(KafkaClients kafka, String topic, Deadline deadline) {
    this.log = new TopicPartition(topic, 0);
    this.deadline = deadline;
    end = kafka.endOffset(log, deadline);
    start = end == 0 ? 0 : kafka.startOffset(log, deadline);
    consumer =
        Suppliers.memoize(
            () -> {
              opened = true;
              return kafka.newConsumer(
                  Map.of(
                      ConsumerConfig.AUTO_OFFSET_RESET_CONFIG,
                      "earliest",
                      ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG,
                      20));
            });
  }

  public long start() {
    return start;
  }

  public long end() {
    return end;
  }

  /**
   * The first entry from an offset on that meets a condition. Transactions that have written to the
   * topic are waited for.
   */
  @CanIgnoreReturnValue
  public Optional<Entry> find(long from, Predicate<Entry> condition) {
    if (Math.max(from, start) >= end) {
      return Optional.empty();
    }
    try {
      consumer.get().assign(List.of(log));
      consumer.get().seek(log, Math.max(from, start));
      while (consumer.get().position(log, deadline.remaining()) < end) {
        deadline.check();
        for (ConsumerRecord<byte[], byte[]> record : consumer.get().poll(POLL)) {
          Entry entry = new Entry(record.offset(), record.timestamp(), StoredReject.read(record));
          if (record.offset() < end && condition.test(entry)) {
            return Optional.of(entry);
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

  public void forEach(long from, Consumer<Entry> visitor) {
    find(
        from,
        entry -> {
          visitor.accept(entry);
          return false;
        });
  }

  /** The newest rejects that meet a condition, newest first. */
  public List<Sources.Reject> newest(int limit, Predicate<Entry> condition) {
    // Markers, aborted batches and cleared rejects take offsets too, so the window may grow.
    for (long window = 2L * limit + 1; ; window *= 4) {
      Tail tail = new Tail(limit);
      forEach(
          end - window,
          entry -> {
            if (condition.test(entry)) {
              tail.add(entry.reject().shown());
            }
          });
      if (tail.full || end - window <= start) {
        return List.copyOf(tail.newestFirst);
      }
    }
  }

  @Override
  public void close() {
    if (opened) {
      consumer.get().close(CloseOptions.timeout(Duration.ZERO));
    }
  }

  private static final class Tail {
    private final Deque<Sources.Reject> newestFirst = new ArrayDeque<>();
    private final int limit;
    private long bytes;
    private boolean full;

    Tail(int limit) {
      this.limit = limit;
    }

    void add(Sources.Reject reject) {
      newestFirst.addFirst(reject);
      bytes += sizeOf(reject);
      while (newestFirst.size() > limit || bytes > MOST_LISTED_BYTES) {
        bytes -= sizeOf(newestFirst.removeLast());
        full = true;
      }
    }

    private static long sizeOf(Sources.Reject reject) {
      return Stream.of(reject.key(), reject.payload())
          .filter(Objects::nonNull)
          .mapToLong(part -> part.length)
          .sum();
    }
  }
}
