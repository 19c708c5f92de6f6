package dev.halite.topology.routing;

import dev.halite.config.errors.ErrorCode;
import dev.halite.config.limits.Deadline;
import dev.halite.topology.kafka.Waits;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/**
 * Lets only so many questions keep the cores busy at once, in the order of their coming. Without
 * it, a hundred scans would leave a pipeline's thread too little time to commit or to keep its
 * place.
 */
final class QueryLimiter {
  private static final int TURNS_A_CORE = 4;

  private final Semaphore free;

  QueryLimiter(int cores) {
    free = new Semaphore(TURNS_A_CORE * cores, /* fair= */ true);
  }

  /** Runs work that waits for no other node, or throws TIMEOUT if its turn does not come. */
  void take(Runnable work, Deadline deadline) {
    try {
      if (!free.tryAcquire(deadline.remaining().toNanos(), TimeUnit.NANOSECONDS)) {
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
      free.release();
    }
  }
}
