package dev.halite.stores.cells;

import com.google.common.math.LongMath;
import dev.halite.plan.mutations.Mutation;
import dev.halite.serdes.rows.Tombstone;

/**
 * The two ways of removing versions up to a timestamp. They differ in how they treat a write that
 * has the same timestamp and arrives later.
 */
public enum VersionRemoval {
  /** A delete, which hides the later write. */
  DELETE,
  /** A write of NULL, which the later write replaces. */
  CLEAR;

  /** The timestamp of a removal, given the newest timestamp of the cells that it targets. */
  static long timeOf(Mutation.Stamp stamp, long newest) {
    return stamp.explicit() ? stamp.millis() : Math.max(stamp.millis(), newest);
  }

  Tombstone tombstoneAt(long time, long now) {
    return new Tombstone(this == DELETE ? time : LongMath.saturatedSubtract(time, 1), now);
  }
}
