package dev.halite.stores.partition;

import dev.halite.config.limits.Deadline;
import java.util.function.Consumer;

/**
 * One partition of a repartitioned index. Its log is the index's entry topic, which holds only
 * committed records, so {@link #restore} is the only way to write, and each record is visible at
 * once.
 */
public interface IndexStore extends PartitionStore {
  /**
   * Does housekeeping until the deadline. For an expired time partition it emits the log key of
   * each entry, to be tombstoned, and drops the partition only after a later {@link #commit}.
   *
   * @return whether more is waiting
   */
  boolean maintain(Consumer<byte[]> tombstones, Deadline deadline);

  /**
   * Sets whether the store keeps the undos that queries at an earlier cut need; true at first. It
   * must be false while the store reads a compacted part of its log.
   */
  void retainMoves(boolean retain);
}
