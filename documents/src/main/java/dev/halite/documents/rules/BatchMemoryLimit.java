package dev.halite.documents.rules;

import dev.halite.plan.partition.SizeEstimator;
import dev.halite.plan.rules.IndexFunction;

/**
 * The memory that a function's entries may take for one batch of documents, all of which a task
 * holds until it commits. Each document has a share by its length, and whatever exceeds that comes
 * out of a common reserve. The first document always fits, so those that do not get their turn in a
 * later batch.
 */
final class BatchMemoryLimit {
  private static final long SHARE_BYTES = 8 << 10;
  private static final long SHARE_BYTES_A_CHARACTER = 64;
  private static final long RESERVE_BYTES = 32 << 20;

  private long reserve = RESERVE_BYTES;
  private boolean closed;

  /** Whether it has turned a document away. Those after that one wait too, to keep their order. */
  boolean isClosed() {
    return closed;
  }

  /** Takes room for a document's entries, unless they need the reserve and that is used up. */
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
