package dev.halite.plan.partition;

import dev.halite.config.errors.ErrorCode;
import dev.halite.config.limits.MemoryAccount;

/**
 * The memory of one growing structure. It has a limit, and is claimed from the request's account as
 * the structure grows. For one thread.
 */
public final class MemoryReservation {
  /**
   * Memory is claimed this far in advance. The first bytes, up to this many, are never claimed, so
   * small queries do not touch the account.
   */
  private static final long SLACK_BYTES = 16 << 10;

  private final long maxBytes;
  private final MemoryAccount account;
  private long covered = SLACK_BYTES;

  public MemoryReservation(long maxBytes, MemoryAccount account) {
    this.maxBytes = maxBytes;
    this.account = account;
  }

  /** An empty reservation with the same limit and account. */
  MemoryReservation another() {
    return new MemoryReservation(maxBytes, account);
  }

  public long maxBytes() {
    return maxBytes;
  }

  /** Grows to a size and returns true, or returns false if the size is over the limit. */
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
          "The query's groups and the values that they keep need more than the %,d bytes of memory"
              + " that it may use. Narrow the WHERE, group by fewer values, or use"
              + " APPROX_COUNT_DISTINCT or APPROX_PERCENTILE.",
          maxBytes);
    }
  }

  /** Throws OVERLOADED if the node has no room for this size. Shrinking gives nothing back. */
  public void growTo(long bytes) {
    if (bytes > covered) {
      account.claim(bytes + SLACK_BYTES - covered);
      covered = bytes + SLACK_BYTES;
    }
  }
}
