package dev.halite.topology.rejects;

import com.google.common.collect.Range;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.halite.plan.backend.Sources;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/**
 * Reads a table's rejects in its dead-letter topic, as they were when this reader was made. For one
 * thread.
 */
public final class RejectLog implements AutoCloseable {
  /** A listing omits older rejects once the newer ones total this many bytes. */
  private static final long MOST_LISTED_BYTES = 32 << 20;

  private final RejectTopic topic;
  private final @Nullable Long tenant;
  private final RejectIndex.Extent extent;

  /**
   * A reject, and where and when it was written.
   *
   * @param key null unless it lies in a pool's topic
   */
  public record Entry(
      long offset, long writtenAt, StoredReject reject, @Nullable PooledRejectKey key) {}

  /** {@code tenant} is the table's lineage in a pool's topic, and null in a topic of its own. */
  RejectLog(RejectTopic topic, @Nullable Long tenant, RejectIndex.Extent extent) {
    this.topic = topic;
    this.tenant = tenant;
    this.extent = extent;
  }

  /** No reject of the table lies before this offset. */
  public long start() {
    return extent.ranges().isEmpty() ? end() : extent.ranges().get(0).lowerEndpoint();
  }

  public long end() {
    return topic.end();
  }

  /**
   * The record that removes an entry from a pool's topic. A table's own topic is trimmed instead.
   */
  public Optional<ProducerRecord<byte[], byte[]>> tombstoneOf(Entry entry) {
    return Optional.ofNullable(entry.key()).map(key -> key.tombstone(topic.name(), entry.offset()));
  }

  /**
   * The first entry from an offset on that meets a condition. Transactions that have written to the
   * topic are waited for.
   */
  @CanIgnoreReturnValue
  public Optional<Entry> find(long from, Predicate<Entry> condition) {
    for (Range<Long> range : extent.ranges()) {
      Optional<Entry> found =
          topic.scan(
              Math.max(from, range.lowerEndpoint()),
              range.upperEndpoint(),
              record -> entryOf(record).filter(condition));
      if (found.isPresent()) {
        return found;
      }
    }
    return Optional.empty();
  }

  private Optional<Entry> entryOf(ConsumerRecord<byte[], byte[]> record) {
    if (tenant == null) {
      return Optional.of(
          new Entry(record.offset(), record.timestamp(), StoredReject.read(record, false), null));
    }
    long table = tenant;
    return PooledRejectKey.of(record)
        .filter(key -> key.table() == table && record.value() != null)
        .filter(key -> record.offset() >= extent.floors().getOrDefault(key.source(), 0L))
        .map(
            key ->
                new Entry(
                    record.offset(), record.timestamp(), StoredReject.read(record, true), key));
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
          end() - window,
          entry -> {
            if (condition.test(entry)) {
              tail.add(entry.reject().shown());
            }
          });
      if (tail.full || end() - window <= start()) {
        return List.copyOf(tail.newestFirst);
      }
    }
  }

  @Override
  public void close() {
    topic.close();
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
