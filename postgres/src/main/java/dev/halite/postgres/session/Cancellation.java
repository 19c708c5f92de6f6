package dev.halite.postgres.session;

import java.time.Duration;
import java.util.function.BooleanSupplier;

/**
 * Whether the running statement must stop, because its client has asked for that or has gone.
 * Thread-safe.
 */
final class Cancellation {
  private static final long POLL_NANOS = Duration.ofMillis(250).toNanos();

  private final BooleanSupplier clientHasGone;
  private volatile boolean requested;
  private volatile long nextPoll;

  Cancellation(BooleanSupplier clientHasGone) {
    this.clientHasGone = clientHasGone;
  }

  void request() {
    requested = true;
  }

  /** Forgets a request that came too late for its statement. */
  void reset() {
    requested = false;
    nextPoll = System.nanoTime() + POLL_NANOS;
  }

  /** A short statement never looks at its connection. */
  boolean isRequested() {
    if (!requested && System.nanoTime() - nextPoll >= 0) {
      nextPoll = System.nanoTime() + POLL_NANOS;
      if (clientHasGone.getAsBoolean()) {
        request();
      }
    }
    return requested;
  }
}
