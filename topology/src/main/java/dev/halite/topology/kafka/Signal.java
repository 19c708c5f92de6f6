package dev.halite.topology.kafka;

import dev.halite.config.limits.Deadline;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** Lets threads wait for a condition, which they test again after each {@link #raise}. */
public final class Signal {
  /** Wakes the waiters. Call it after changing any state that a condition reads. */
  public synchronized void raise() {
    notifyAll();
  }

  /** Whether the condition held before the deadline passed. */
  public synchronized boolean await(BooleanSupplier condition, Deadline deadline) {
    try {
      while (!condition.getAsBoolean()) {
        if (deadline.hasPassed()) {
          return false;
        }
        TimeUnit.NANOSECONDS.timedWait(this, deadline.remaining().toNanos());
      }
      return true;
    } catch (InterruptedException e) {
      throw Waits.interrupted();
    }
  }
}
