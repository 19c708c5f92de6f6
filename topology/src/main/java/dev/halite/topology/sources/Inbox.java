package dev.halite.topology.sources;

import dev.halite.config.limits.Deadline;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.function.BooleanSupplier;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/**
 * The records that have been fetched for one reader in a pool and that it has yet to take, and the
 * offset at which they go on. For one thread, apart from {@link #lag} and {@link #failure}.
 */
final class Inbox {
  private static final long FULL_BYTES = 2 << 20;

  /** About what the heap holds for a record beside its key and value. */
  private static final int RECORD_OVERHEAD_BYTES = 128;

  private final SourcePartition partition;
  private final FetchControl control;
  private final BooleanSupplier hasRoom;
  private final Queue<Fetch> fetches = new ArrayDeque<>();
  private volatile long next;
  private volatile long end;
  private volatile @Nullable Failure failure;
  private long bytes;
  private long filledAt = System.nanoTime();
  private boolean needsTopicId;
  private long confirmedAt = filledAt;
  private boolean replaced;

  private record Failure(String message, Deadline lapse) {}

  /** The rest of one poll's records, and the {@link System#nanoTime} after that poll. */
  private record Fetch(Queue<ConsumerRecord<byte[], byte[]>> records, long at) {}

  /** {@code hasRoom} says whether the reader may send anything now. */
  Inbox(
      SourcePartition partition,
      long next,
      long end,
      FetchControl control,
      BooleanSupplier hasRoom) {
    this.partition = partition;
    this.next = next;
    this.end = end;
    this.control = control;
    this.hasRoom = hasRoom;
  }

  static long bytesOf(ConsumerRecord<byte[], byte[]> record) {
    return RECORD_OVERHEAD_BYTES
        + Math.max(0L, record.serializedKeySize())
        + Math.max(0, record.serializedValueSize());
  }

  SourcePartition partition() {
    return partition;
  }

  /** The next offset to fetch. */
  long next() {
    return next;
  }

  /** The end of the partition, as it was last seen. */
  long end() {
    return end;
  }

  long lag() {
    return Math.max(0, end - next);
  }

  long bytes() {
    return bytes;
  }

  /** The {@link System#nanoTime} of the last fetch that brought anything. */
  long filledAt() {
    return filledAt;
  }

  /** Why Kafka has refused a recent fetch, if it has. */
  @Nullable String failure() {
    Failure last = failure;
    return last == null || last.lapse().hasPassed() ? null : last.message();
  }

  /** A failure lapses, since a partition without new records gives no sign that it is over. */
  void noteFailure(String message, Duration life) {
    failure = new Failure(message, Deadline.after(life));
  }

  /** While its thread is short of memory, an inbox wants only what its reader can take at once. */
  boolean wantsMore(boolean isCrowded) {
    return !replaced
        && !control.wantsPause()
        && (isCrowded ? bytes == 0 && hasRoom.getAsBoolean() : bytes < FULL_BYTES);
  }

  /** Takes what it lacks of all the records from one offset up to another. */
  void offer(List<ConsumerRecord<byte[], byte[]>> records, long from, long to) {
    if (from <= next && next < to) {
      Queue<ConsumerRecord<byte[], byte[]>> lacking = new ArrayDeque<>(records.size());
      for (ConsumerRecord<byte[], byte[]> record : records) {
        if (record.offset() >= next) {
          lacking.add(record);
          bytes += bytesOf(record);
        }
      }
      filledAt = System.nanoTime();
      if (!lacking.isEmpty()) {
        fetches.add(new Fetch(lacking, filledAt));
      }
      next = to;
    }
  }

  /** Notes a fetch that has succeeded, and the end that it has shown. */
  void noteEnd(long offset) {
    end = offset;
    failure = null;
  }

  /** Notes that the partition lacks an offset. The reader is told once it has taken all before. */
  void lost(long offset) {
    if (offset == next && fetches.isEmpty()) {
      control.lost(offset);
    }
  }

  boolean hasNext() {
    Fetch first = fetches.peek();
    return first != null && isConfirmed(first);
  }

  ConsumerRecord<byte[], byte[]> take() {
    Fetch first = fetches.element();
    ConsumerRecord<byte[], byte[]> record = first.records().remove();
    if (first.records().isEmpty()) {
      fetches.remove();
    }
    bytes -= bytesOf(record);
    return record;
  }

  /** Drops the records, which will be fetched again. */
  void rewind() {
    if (!fetches.isEmpty()) {
      next = fetches.element().records().element().offset();
      fetches.clear();
      bytes = 0;
    }
  }

  /** Sets whether records are kept back until {@link PooledTopicIds} has confirmed their topic. */
  void requireTopicId(boolean required) {
    needsTopicId = required;
  }

  boolean awaitsConfirmation() {
    return needsTopicId && !replaced && !fetches.isEmpty() && filledAt - confirmedAt >= 0;
  }

  /** Notes that the topic was still the same after a {@link System#nanoTime}. */
  void confirm(long nanos) {
    confirmedAt = nanos;
  }

  /** Notes that the topic has been created again. No later record is ever handed out. */
  void replace() {
    replaced = true;
  }

  private boolean isConfirmed(Fetch fetch) {
    return !needsTopicId || confirmedAt - fetch.at() > 0;
  }
}
