package dev.halite.documents.scripts;

import java.time.Clock;

/**
 * The time that a function has wasted by running away, less the time that has passed since. A
 * function rests while it owes much, so its runaways take at most half of its table's time.
 */
final class TimeoutPenalty {
  private static final long RESTS_ABOVE_MILLIS = 200;

  private final Clock clock;
  private long repaidAt;

  TimeoutPenalty(Clock clock) {
    this.clock = clock;
  }

  /** Time that has just been wasted, during which nothing was repaid. */
  synchronized void add(long millis) {
    repaidAt = Math.max(repaidAt + millis, clock.millis()) + millis;
  }

  synchronized boolean callsForRest() {
    return repaidAt - clock.millis() > RESTS_ABOVE_MILLIS;
  }
}
