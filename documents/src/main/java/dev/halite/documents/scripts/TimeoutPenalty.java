package dev.halite.documents.scripts;

import java.time.Clock;

/**
 * The time that a function has spent in calls that exceeded a limit, less the time that has passed
 * since. The function is suspended while this is large, so such calls take at most half of its
 * table's time.
 */
final class TimeoutPenalty {
  private static final long SUSPENDS_ABOVE_MILLIS = 200;

  private final Clock clock;
  private long endsAt;

  TimeoutPenalty(Clock clock) {
    this.clock = clock;
  }

  /** Adds the time of a call that has just ended. The penalty does not decay during a call. */
  synchronized void add(long millis) {
    endsAt = Math.max(endsAt + millis, clock.millis()) + millis;
  }

  synchronized boolean suspendsFunction() {
    return endsAt - clock.millis() > SUSPENDS_ABOVE_MILLIS;
  }
}
