package dev.halite.topology.streams;

import com.google.common.base.Ticker;
import com.google.common.collect.Comparators;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Decides when one thread of a pipeline commits: an interval after its last commit, or later if it
 * has a backlog. A transaction costs the same whatever it holds, and a commit during a backlog
 * shows nobody current data.
 */
final class CommitSchedule {
  /** Streams itself commits this often, whatever the schedule says. */
  static final Duration LONGEST_INTERVAL = Duration.ofSeconds(1);

  private static final Duration BACKLOG_INTERVAL = Duration.ofMillis(400);

  private static final Duration IDLE_AFTER = Duration.ofMillis(500);

  /** Bounds the heap that a table's uncommitted writes take. */
  private static final long MOST_UNCOMMITTED_BYTES = 8 << 20;

  private final Duration interval;
  private final Ticker ticker;
  private @Nullable Runnable commit;
  private long committedAt;
  private long uncommittedBytes;
  private boolean awaited;

  CommitSchedule(Duration interval, Ticker ticker) {
    this.interval = interval;
    this.ticker = ticker;
    committedAt = ticker.read() - interval.toNanos();
  }

  /** Records that a task has processed input. Committing any task commits all on its thread. */
  void recordWork(long bytes, Runnable commitTask) {
    commit = commitTask;
    uncommittedBytes += bytes;
    if (uncommittedBytes >= MOST_UNCOMMITTED_BYTES) {
      commitNow();
    }
  }

  /**
   * Makes a commit due at the next poll, once the fetched records are processed, so that all their
   * requests share one commit. With a commit per request, a queue that formed during an outage
   * would keep growing while requests came faster than Kafka commits.
   */
  void commitAtNextPoll() {
    awaited = true;
  }

  /** Shortens a poll's timeout so that the poll ends when the next commit is due. */
  Duration pollTimeout(Duration wait) {
    return commit == null ? wait : Comparators.min(wait, untilDue(false));
  }

  /** Whether no task has recently processed a record or run a timer. */
  boolean isIdle() {
    return commit == null && leftOf(IDLE_AFTER).isZero();
  }

  void commitIfDue(boolean hasBacklog) {
    if (untilDue(hasBacklog).isZero()) {
      commitNow();
    }
  }

  private void commitNow() {
    if (commit != null) {
      commit.run();
      commit = null;
      committedAt = ticker.read();
      uncommittedBytes = 0;
      awaited = false;
    }
  }

  private Duration untilDue(boolean hasBacklog) {
    return awaited
        ? Duration.ZERO
        : leftOf(hasBacklog ? Comparators.max(interval, BACKLOG_INTERVAL) : interval);
  }

  /** Returns the rest of a period since the last commit, in whole milliseconds as a poll needs. */
  private Duration leftOf(Duration period) {
    Duration left = period.minusNanos(ticker.read() - committedAt);
    return Duration.ofMillis(Math.max(0, left.toMillis()));
  }
}
