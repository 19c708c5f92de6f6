package dev.halite.topology.sources;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import dev.halite.config.limits.Deadline;
import dev.halite.config.sources.Source;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/**
 * A {@link PartitionReader} in a shard, with its inbox. It starts once the shard has proved its
 * ownership, and what the reader needs of Kafka has been fetched in the background.
 */
final class PooledReader {
  /** How long one reader may keep its neighbours waiting. */
  private static final Duration SLICE = Duration.ofMillis(20);

  private static final Duration RETRY = Duration.ofMillis(500);
  private static final Duration DELAY_PERIOD = Duration.ofSeconds(30);

  private final SourcePartition partition;
  private final ShardMark mark;
  private final Clock clock;
  private SourcePartition.Running running;
  private @Nullable CompletableFuture<PartitionExtent> preparation;
  private Deadline retry = Deadline.after(Duration.ZERO);
  private volatile @Nullable String failure;
  private volatile @Nullable Started started;
  private long heldBytes;
  private volatile Delay delay = new Delay(0, Deadline.after(Duration.ZERO));

  private record Started(PartitionReader reader, Inbox inbox) {}

  /** The greatest age that a record had when it was read, in a period. */
  private record Delay(long millis, Deadline period) {}

  /** {@code mark} is the one that the shard logs with this reader's creation. */
  PooledReader(
      SourcePartition partition, SourcePartition.Running running, ShardMark mark, Clock clock) {
    this.partition = partition;
    this.running = running;
    this.mark = mark;
    this.clock = clock;
  }

  SourcePartition partition() {
    return partition;
  }

  Source source() {
    return running.source();
  }

  void adopt(SourcePartition.Running latest) {
    running = latest;
    inbox().ifPresent(inbox -> inbox.requireTopicId(latest.table().isKeyless()));
  }

  Optional<Inbox> inbox() {
    return Optional.ofNullable(started).map(Started::inbox);
  }

  boolean needsPreparing(ShardMark committed) {
    return started == null && preparation == null && committed.includes(mark) && retry.hasPassed();
  }

  void prepareWith(CompletableFuture<PartitionExtent> extent) {
    preparation = extent;
  }

  boolean isPrepared() {
    return preparation != null && preparation.isDone();
  }

  /** Starts the reader or, if its preparation has failed, has that repeated later. */
  void start(Function<PartitionExtent, PartitionReader> readers) {
    CompletableFuture<PartitionExtent> outcome = requireNonNull(preparation);
    preparation = null;
    try {
      PartitionExtent extent = outcome.join();
      PartitionReader reader = readers.apply(extent);
      Inbox inbox =
          new Inbox(
              partition,
              reader.begin(extent),
              extent.end(),
              reader.fetchControl(),
              reader::hasRoom);
      started = new Started(reader, inbox);
      failure = null;
      adopt(running);
    } catch (CompletionException refused) {
      failure = Throwables.getRootCause(refused).getMessage();
      retry = Deadline.after(RETRY);
    }
  }

  /** Whether {@link #read} has anything to do. */
  boolean hasWork() {
    Started now = started;
    return now != null
        && now.inbox().hasNext()
        && !now.reader().isHolding()
        && now.reader().hasRoom();
  }

  /** Whether work may come soon without a fetch. */
  boolean expectsWork() {
    Started now = started;
    return now == null
        ? failure == null
        : !now.reader().hasRoom() || now.inbox().awaitsConfirmation();
  }

  boolean hasBacklog() {
    return hasWork() && lag() > 0;
  }

  /** Reads from the inbox for a slice of time, and returns the bytes that it took. */
  long read(boolean isCrowded) {
    Started now = requireNonNull(started);
    Inbox inbox = now.inbox();
    Deadline slice = Deadline.after(SLICE);
    long before = inbox.bytes();
    for (int count = 0; hasWork() && (count % 8 != 7 || !slice.hasPassed()); count++) {
      ConsumerRecord<byte[], byte[]> record = inbox.take();
      if (count == 0 && record.timestamp() >= 0) {
        noteDelay(clock.millis() - record.timestamp());
      }
      now.reader().read(record);
    }
    if (isCrowded) {
      // The window counts only what is sent, and many readers' unfilled batches would overflow it.
      now.reader().flush();
    }
    long left = inbox.bytes();
    // A reader that needs a new column looks through the records behind it for more.
    for (int count = 0;
        now.reader().isHolding() && !isCrowded && inbox.hasNext() && count < 1000;
        count++) {
      now.reader().read(inbox.take());
    }
    heldBytes = left - inbox.bytes();
    return before - inbox.bytes();
  }

  long bufferedBytes() {
    Started now = started;
    return now == null ? 0 : now.inbox().bytes() + (now.reader().isHolding() ? heldBytes : 0);
  }

  /** Gives up the inbox's records, unless the reader can go on with them. */
  void shed() {
    Started now = started;
    if (now != null && (now.reader().isHolding() || !now.reader().hasRoom())) {
      now.inbox().rewind();
    }
  }

  void flush() {
    Started now = started;
    if (now != null) {
      now.reader().flush();
    }
  }

  /** Any thread may call this and the next two. */
  long lag() {
    return inbox().map(Inbox::lag).orElse(0L);
  }

  long delayMillis() {
    Delay recent = delay;
    return recent.period().hasPassed() ? 0 : recent.millis();
  }

  Optional<String> failure() {
    return Optional.ofNullable(failure).or(() -> inbox().map(Inbox::failure));
  }

  private void noteDelay(long millis) {
    if (millis >= delayMillis()) {
      delay = new Delay(millis, Deadline.after(DELAY_PERIOD));
    }
  }
}
