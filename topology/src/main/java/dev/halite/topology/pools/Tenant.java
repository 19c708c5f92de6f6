package dev.halite.topology.pools;

import dev.halite.topology.streams.PartitionTask;
import dev.halite.topology.streams.TaskContext;
import org.jspecify.annotations.Nullable;

/** The task of a table's or an index's partition in a shard, and how much of it is stored. */
final class Tenant {
  final long id;
  final PartitionTask task;

  /** The context of the task's latest activation. */
  @Nullable TaskContext context;

  /** The task's store may lack the log's records after the first offset, up to the second. */
  private long unsavedAfter = -1;

  private long lastOffset = -1;

  Tenant(long id, PartitionTask task) {
    this.id = id;
    this.task = task;
  }

  /** Notes that the task is about to get the log's record at an offset. */
  void noteRecord(long offset, boolean wasSaved) {
    if (wasSaved) {
      unsavedAfter = offset - 1;
    }
    lastOffset = offset;
  }

  boolean isSaved() {
    return storedOffset() >= lastOffset;
  }

  /** The offset after which the log must be read again, should the node crash now. */
  long savedUpTo() {
    return isSaved() ? Long.MAX_VALUE : Math.max(unsavedAfter, storedOffset());
  }

  long storedOffset() {
    return task.durableOffset().orElse(-1);
  }
}
