package dev.halite.topology.routing;

import dev.halite.config.errors.ErrorCode;
import dev.halite.config.limits.Deadline;
import dev.halite.topology.kafka.Waits;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/**
 * Limits how many queries run at once, and admits them in order of arrival. Otherwise a hundred
 * scans would leave a pipeline's thread too little CPU to commit or to stay in its group.
 */
final class QueryLimiter {
  private static final int PERMITS_PER_CORE = 4;

  private final Semaphore permits;

  QueryLimiter(int cores) {
    permits = new Semaphore(PERMITS_PER_CORE * cores, /* fair= */ true);
  }

  /** Runs work, which must not wait for another node. Throws TIMEOUT if no permit comes in time. */
  void run(Runnable work, Deadline deadline) {
    try {
      if (!permits.tryAcquire(deadline.remaining().toNanos(), TimeUnit.NANOSECONDS)) {
        throw ErrorCode.TIMEOUT.error(
            "A node was busy with other queries for the whole time limit. Send fewer at once, or"
                + " raise timeoutMs.");
      }
    } catch (InterruptedException e) {
      throw Waits.interrupted();
    }
    try {
      work.run();
    } finally {
      permits.release();
    }
  }
}
