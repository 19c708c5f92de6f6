package dev.halite.plan.partition;

import dev.halite.config.errors.ErrorCode;
import dev.halite.config.limits.MemoryAccount;

/**
 * The memory of one growing structure: at most so much, and claimed from a request's allowance as
 * it grows. One thread uses it.
 */
public final class MemoryReservation {
  /**
   * So much is claimed ahead, and so much is never claimed, which keeps small queries out of it.
   */
  private static final long SLACK_BYTES = 16 << 10;

  private final long maxBytes;
  private final MemoryAccount allowance;
  private long covered = SLACK_BYTES;

  public MemoryReservation(long maxBytes, MemoryAccount allowance) {
    this.maxBytes = maxBytes;
    this.allowance = allowance;
  }

  public long maxBytes() {
    return maxBytes;
  }

  /** Whether a size is within the limit, in which case it grows to that. */
  public boolean fits(long bytes) {
    if (bytes > maxBytes) {
      return false;
    }
    growTo(bytes);
    return true;
  }

  /** Grows to the size of some rows, or throws LIMIT_EXCEEDED. */
  public void holdRows(long bytes) {
    if (!fits(bytes)) {
      throw ErrorCode.LIMIT_EXCEEDED.error(
          "The query's rows need more than the %,d bytes of memory that it may use. Select fewer"
              + " columns, narrow the WHERE, or lower pageSize.",
          maxBytes);
    }
  }

  /** Grows to the size of some groups and their distinct values, or throws LIMIT_EXCEEDED. */
  void holdGroups(long bytes) {
    if (!fits(bytes)) {
      throw ErrorCode.LIMIT_EXCEEDED.error(
          "The query's groups and distinct values need more than the %,d bytes of memory that it"
              + " may use. Narrow the WHERE, group by fewer values, or use APPROX_COUNT_DISTINCT.",
          maxBytes);
    }
  }

  /** Throws OVERLOADED if the node has no room for this size. Shrinking gives nothing back. */
  public void growTo(long bytes) {
    if (bytes > covered) {
      allowance.claim(bytes + SLACK_BYTES - covered);
      covered = bytes + SLACK_BYTES;
    }
  }
}
