package dev.halite.documents.rules;

import dev.halite.plan.partition.SizeEstimator;
import dev.halite.plan.rules.IndexFunction;

/**
 * Limits the memory of a function's entries for one batch of documents, since a task holds them all
 * until it commits. Each document has a share in proportion to its length, and any excess comes
 * from a common reserve. The first document always fits, so a refused document is eventually
 * indexed in a later batch.
 */
final class BatchMemoryLimit {
  private static final long SHARE_BYTES = 8 << 10;
  private static final long SHARE_BYTES_A_CHARACTER = 64;
  private static final long RESERVE_BYTES = 32 << 20;

  private long reserve = RESERVE_BYTES;
  private boolean closed;

  /** Whether a document has been refused. Later documents must then wait too, to keep the order. */
  boolean isClosed() {
    return closed;
  }

  /**
   * Accounts for a document's entries. Returns false if they need the reserve and it is used up.
   */
  boolean admits(int documentLength, IndexFunction.Result result) {
    long excess =
        result.entries().stream().mapToLong(SizeEstimator::ofRow).sum()
            - (SHARE_BYTES + SHARE_BYTES_A_CHARACTER * documentLength);
    if (excess <= 0) {
      return true;
    } else if (reserve <= 0) {
      closed = true;
      return false;
    }
    reserve -= excess;
    return true;
  }
}
