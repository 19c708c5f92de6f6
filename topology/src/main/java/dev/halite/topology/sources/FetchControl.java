package dev.halite.topology.sources;

import dev.halite.config.limits.Deadline;
import java.time.Duration;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.LongConsumer;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.common.TopicPartition;

/**
 * Lets a source's task tell its consumer where to start a partition, and when to pause it. Both run
 * on one thread.
 */
final class FetchControl {
  private static final Duration LOST_RETRY = Duration.ofSeconds(1);

  private final Thread thread = Thread.currentThread();
  private final OptionalLong start;
  private final LongConsumer onLost;
  private boolean started;
  private boolean held;
  private boolean paused;
  private Deadline lostUntil = Deadline.after(Duration.ZERO);

  /**
   * Creates the control for the current thread.
   *
   * @param start empty for the earliest record
   * @param onLost called on every retry with an offset that the partition does not have
   */
  FetchControl(OptionalLong start, LongConsumer onLost) {
    this.start = start;
    this.onLost = onLost;
  }

  /** Stops or resumes fetching. Records that were fetched already still arrive. */
  void hold(boolean hold) {
    held = hold;
  }

  boolean wantsPause() {
    return held || !lostUntil.hasPassed();
  }

  boolean isForThisThread() {
    return thread == Thread.currentThread();
  }

  /**
   * Pauses, resumes or seeks, before each poll. Returns the start offset if this call sought it.
   */
  OptionalLong beforePoll(Consumer<?, ?> consumer, TopicPartition partition) {
    List<TopicPartition> only = List.of(partition);
    boolean pause = wantsPause();
    if (pause) {
      // Streams resumes a partition whenever its buffer has room, so this has to be repeated.
      consumer.pause(only);
    } else if (paused) {
      consumer.resume(only);
    }
    paused = pause;
    if (started) {
      return OptionalLong.empty();
    }
    started = true;
    start.ifPresentOrElse(
        offset -> consumer.seek(partition, offset), () -> consumer.seekToBeginning(only));
    return start;
  }

  void lost(long offset) {
    lostUntil = Deadline.after(LOST_RETRY);
    onLost.accept(offset);
  }
}
