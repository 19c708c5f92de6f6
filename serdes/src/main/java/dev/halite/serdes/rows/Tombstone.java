package dev.halite.serdes.rows;

/**
 * The marker of a delete. The deleted versions are already gone, so it only blocks older writes
 * that arrive late.
 *
 * @param through the highest timestamp that is blocked
 * @param madeAt the clock at the delete, from which the tombstone's TTL is counted
 */
public record Tombstone(long through, long madeAt) {
  public static final Tombstone NONE = new Tombstone(Long.MIN_VALUE, Long.MIN_VALUE);

  public boolean exists() {
    return madeAt != Long.MIN_VALUE;
  }

  /** A tombstone that blocks every write that either blocks, and lasts as long as the newer. */
  public Tombstone with(Tombstone other) {
    return new Tombstone(Math.max(through, other.through), Math.max(madeAt, other.madeAt));
  }

  /** This tombstone, or none if it was made at or before the cutoff. */
  public Tombstone ifMadeAfter(long cutoff) {
    return madeAt > cutoff ? this : NONE;
  }
}
