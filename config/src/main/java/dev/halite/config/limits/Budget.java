package dev.halite.config.limits;

import dev.halite.config.errors.ErrorCode;
import org.jspecify.annotations.Nullable;

/**
 * Counts the memory and the work of a computation whose size a user decides. Code claims bytes
 * before it builds a value, and spends steps as it loops; a step is about the work on one
 * character. One thread uses it.
 *
 * <p>A request's budget takes its memory from the request's {@link MemoryAccount}, and ends at its
 * {@link Deadline}. A pipeline has neither, so its budget is fixed and refuses the same record on
 * every node. Small amounts only change a counter.
 */
public final class Budget {
  /** The memory of one record in a pipeline. */
  public static final long RECORD_BYTES = 64L << 20;

  /** The work of one record in a pipeline. */
  public static final long RECORD_STEPS = 200_000_000;

  /** The memory for the values that a request computes for one row, or as constants. */
  private static final long ROW_BYTES = 128L << 20;

  private static final long STEPS_BETWEEN_CHECKS = 1 << 17;

  /** The first bytes, up to this many, are never claimed; later claims run this far ahead. */
  private static final long SLACK_BYTES = 64 << 10;

  private final @Nullable Deadline deadline;
  private final long mostBytes;
  private long mostSteps;
  private long held;
  private long kept;
  private long reserved = SLACK_BYTES;
  private long stepsLeft;

  private Budget(@Nullable Deadline deadline, long mostBytes, long mostSteps) {
    this.deadline = deadline;
    this.mostBytes = mostBytes;
    this.mostSteps = mostSteps;
    this.stepsLeft = mostSteps;
  }

  /** For a part of a request. */
  public static Budget of(Deadline deadline) {
    return new Budget(deadline, ROW_BYTES, STEPS_BETWEEN_CHECKS);
  }

  /** For one record of a topic, or one row of a write. */
  public static Budget ofRecord() {
    return new Budget(null, RECORD_BYTES, RECORD_STEPS);
  }

  /** For work whose size is already known to be small. */
  public static Budget unlimited() {
    return new Budget(null, Long.MAX_VALUE, Long.MAX_VALUE);
  }

  /** Claims memory for a value, until {@link #releaseTo}. Throws LIMIT_EXCEEDED or OVERLOADED. */
  public void claim(long bytes) {
    held += bytes;
    if (held + kept > reserved) {
      reserveMore();
    }
  }

  /** Claims memory that all rows share, such as a parse tree, until {@link #releaseAll}. */
  public void keep(long bytes) {
    kept += bytes;
    claim(0);
  }

  /** The bytes of the values that are claimed now. */
  public long held() {
    return held;
  }

  /** Releases the values that were claimed since {@link #held} returned {@code bytes}. */
  public void releaseTo(long bytes) {
    held = bytes;
    if (reserved > held + kept + 2 * SLACK_BYTES) {
      reserveExactly(held + kept + SLACK_BYTES);
    }
  }

  /** Ends the computation. */
  public void releaseAll() {
    held = 0;
    kept = 0;
    reserveExactly(SLACK_BYTES);
  }

  /** Starts the next row of a write, with a limit of {@code steps}. */
  public void renew(long steps) {
    releaseTo(0);
    mostSteps = steps;
    stepsLeft = mostSteps;
  }

  /** Counts work. Throws TIMEOUT in a request, and LIMIT_EXCEEDED in a pipeline. */
  public void spend(long steps) {
    stepsLeft -= steps;
    if (stepsLeft < 0) {
      replenish();
    }
  }

  private void replenish() {
    if (deadline == null) {
      throw ErrorCode.LIMIT_EXCEEDED.error(
          "Its expressions take more than the %,d steps that this row of the write may take. Use"
              + " simpler patterns, insert fewer rows at once, or compute the values in a query and"
              + " write those.",
          mostSteps);
    }
    deadline.check();
    stepsLeft = mostSteps;
  }

  private void reserveMore() {
    long room = deadline == null ? mostBytes - held - kept : mostBytes - held;
    if (room < 0) {
      throw ErrorCode.LIMIT_EXCEEDED.error(
          "The values need more than the %d MB of memory that %s may take. Use fewer or shorter"
              + " values.",
          mostBytes >> 20,
          deadline == null ? "one record, or one row of a write," : "the expressions of one row");
    }
    reserveExactly(held + kept + Math.min(room, SLACK_BYTES));
  }

  private void reserveExactly(long bytes) {
    if (deadline != null && bytes != reserved) {
      deadline.memory().claim(bytes - reserved);
    }
    reserved = bytes;
  }
}
