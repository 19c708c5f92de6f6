package dev.halite.stores;

import dev.halite.config.limits.Deadline;
import dev.halite.testkit.Waiting;

/** Deadlines for tests that are not about time. */
public final class Deadlines {
  private Deadlines() {}

  /** A deadline that no test reaches. */
  public static Deadline ample() {
    return Deadline.after(Waiting.PATIENCE);
  }
}
