package dev.halite.stores.partition;

import com.google.common.base.Ticker;
import dev.halite.config.limits.Deadline;
import java.time.Duration;

/**
 * Checks a deadline for one loop over rows. A check can cost more than a cheap row, and a row's
 * expressions can take seconds, so the deadline is checked at every row while rows are slow, and
 * less and less often while they are fast.
 */
public final class DeadlineWatch {
  private static final int MOST_ROWS_PER_CHECK = 64;
  private static final long QUICK_NANOS = Duration.ofMillis(1).toNanos();

  private final Deadline deadline;
  private final Ticker ticker;
  private long checkedAt;

  /** How many rows pass between checks; 0 before the first check. */
  private int rowsPerCheck;

  private int rowsLeft;

  public DeadlineWatch(Deadline deadline) {
    this(deadline, Ticker.systemTicker());
  }

  DeadlineWatch(Deadline deadline, Ticker ticker) {
    this.deadline = deadline;
    this.ticker = ticker;
  }

  /** Throws TIMEOUT if a check is due and the deadline has passed. */
  public void beforeRow() {
    if (--rowsLeft <= 0) {
      check();
    }
  }

  private void check() {
    deadline.check();
    long now = ticker.read();
    boolean quick = rowsPerCheck > 0 && now - checkedAt < QUICK_NANOS;
    rowsPerCheck = quick ? Math.min(2 * rowsPerCheck, MOST_ROWS_PER_CHECK) : 1;
    rowsLeft = rowsPerCheck;
    checkedAt = now;
  }
}
