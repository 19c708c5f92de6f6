package dev.halite.topology.kafka;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.limits.Deadline;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.WakeupException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Applies the committed records of a one-partition topic to a {@link State}, in order from offset
 * 0, on a thread of its own. Thread-safe.
 *
 * <ul>
 *   <li>A failure of Kafka is logged, and the read is tried again.
 *   <li>If the topic no longer has the next offset, the state is reset and the topic is read again
 *       from its earliest record.
 *   <li>If the state throws, the follower stops for good and keeps the error.
 * </ul>
 */
public final class LogFollower implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(LogFollower.class);
  private static final Duration PERIOD = Duration.ofSeconds(1);

  /**
   * The callbacks that build state from a log. Only the follower's thread calls these functions.
   *
   * @param reset forgets every applied record, or throws if the log must not lose records
   * @param explain turns an exception that is no {@link HaliteException} into the error to keep
   */
  public record State(
      Consumer<ConsumerRecord<byte[], byte[]>> apply,
      Runnable reset,
      UnaryOperator<RuntimeException> explain) {}

  private final KafkaClients kafka;
  private final TopicPartition log;
  private final @Nullable Duration lease;
  private final State state;
  private final KafkaConsumer<byte[], byte[]> consumer;
  private final Thread thread;
  private final Signal progress = new Signal();
  private volatile long nextOffset;
  private volatile boolean resetRequested;
  private volatile Deadline leaseEnd = Deadline.after(Duration.ZERO);
  private volatile @Nullable RuntimeException failure;

  /**
   * With a {@code lease}, the follower asks for the log's end every second: see {@link #isCurrent}.
   */
  public LogFollower(
      KafkaClients kafka,
      TopicPartition log,
      String threadName,
      @Nullable Duration lease,
      State state) {
    this.kafka = kafka;
    this.log = log;
    this.lease = lease;
    this.state = state;
    consumer = kafka.newConsumer(Map.of(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "none"));
    thread = new Thread(this::follow, threadName);
  }

  public void start() {
    consumer.assign(List.of(log));
    consumer.seek(log, 0);
    thread.start();
  }

  /** Asks the follower to reset its state and reread the log, after the topic was recreated. */
  public void requestReset() {
    resetRequested = true;
  }

  /** Whether the follower is running and has applied all that was in the log one lease ago. */
  public boolean isCurrent() {
    return failure == null && !leaseEnd.hasPassed();
  }

  /** Waits for a condition on the state, and returns false if the deadline passes first. */
  public boolean await(BooleanSupplier condition, Deadline deadline) {
    return progress.await(condition, deadline);
  }

  /** As {@link #await}, but throws the follower's error as soon as it has stopped. */
  public boolean awaitOrThrow(BooleanSupplier condition, Deadline deadline) {
    boolean met = await(() -> failure != null || condition.getAsBoolean(), deadline);
    throwIfStopped();
    return met;
  }

  /** As {@link #awaitOrThrow}, until the log is applied up to its present high watermark. */
  public boolean catchUp(Deadline deadline) {
    long end = kafka.endOffset(log, deadline);
    return awaitOrThrow(() -> !resetRequested && nextOffset >= end, deadline);
  }

  public void throwIfStopped() {
    if (failure != null) {
      throw failure;
    }
  }

  @Override
  public void close() {
    consumer.wakeup();
    Uninterruptibles.joinUninterruptibly(thread);
    consumer.close(CloseOptions.timeout(Duration.ZERO));
  }

  private void follow() {
    while (failure == null) {
      try {
        if (resetRequested) {
          nextOffset = 0;
          state.reset().run();
          consumer.seekToBeginning(List.of(log));
          resetRequested = false;
        }
        if (lease != null) {
          renew(lease);
        }
        for (Deadline next = Deadline.after(PERIOD); !next.hasPassed() && !resetRequested; ) {
          poll(next.remaining().plusMillis(1));
        }
      } catch (WakeupException closing) {
        return;
      } catch (OffsetOutOfRangeException lost) {
        resetRequested = true;
      } catch (KafkaException e) {
        LOG.warn("Could not read {}: {}", log.topic(), e.getMessage());
        Waits.beforeRetry(PERIOD, Deadline.after(PERIOD));
      } catch (RuntimeException e) {
        RuntimeException error = e instanceof HaliteException ? e : state.explain().apply(e);
        LOG.error(error.getMessage());
        failure = error;
      }
      progress.raise();
    }
  }

  private void renew(Duration period) {
    Deadline until = Deadline.after(period);
    long end = consumer.endOffsets(List.of(log), period).getOrDefault(log, 0L);
    while (consumer.position(log) < end) {
      poll(PERIOD);
    }
    leaseEnd = until;
    progress.raise();
  }

  private void poll(Duration timeout) {
    consumer.poll(timeout).forEach(state.apply());
    nextOffset = consumer.position(log);
    progress.raise();
  }
}
