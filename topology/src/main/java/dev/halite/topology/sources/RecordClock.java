package dev.halite.topology.sources;

import java.time.Clock;

/**
 * Gives the records of one partition their times. A record that follows a reject in the same
 * millisecond gets the next millisecond, so that a replay can tell whether a cell is older or newer
 * than the reject.
 */
final class RecordClock {
  /** The most that a record's time is raised. */
  private static final long MOST_RAISE_MILLIS = 50;

  private final Clock clock;
  private long floor;

  RecordClock(Clock clock, long floor) {
    this.clock = clock;
    this.floor = floor;
  }

  long floor() {
    return floor;
  }

  /** Returns a record's time. A missing or future timestamp counts as now. */
  long timeOf(long timestamp) {
    long now = clock.millis();
    long time = timestamp < 0 ? now : Math.min(timestamp, now);
    return time < floor && time >= floor - MOST_RAISE_MILLIS ? floor : time;
  }

  /** Returns a reject's time, which is earlier than the times of the records that follow it. */
  long timeOfReject(long timestamp) {
    long time = timeOf(timestamp);
    if (time >= clock.millis() || time - timestamp >= MOST_RAISE_MILLIS) {
      return Math.max(0, time - 1);
    }
    floor = time + 1;
    return time;
  }
}
