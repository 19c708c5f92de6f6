package dev.halite.stores.partition;

import dev.halite.config.catalog.Table;
import dev.halite.config.indexes.Index;
import dev.halite.config.limits.Deadline;
import dev.halite.plan.partition.PartitionQuery;
import dev.halite.plan.partition.PartitionResult;
import dev.halite.plan.partition.SliceSize;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * One partition of a table or an index, kept in a folder and rebuilt from a compacted log.
 *
 * <p>One thread at a time writes, though not always the same one. Any number of threads read
 * meanwhile, and may still be reading when the store is closed: a read that starts later fails with
 * UNAVAILABLE. A damaged file shows as a {@link CorruptStoreException}.
 */
public interface PartitionStore extends AutoCloseable {
  /**
   * The last log offset that is sure to survive reopening the store. Restoring resumes after it.
   */
  OptionalLong durableOffset();

  /**
   * Applies a record of the log, a null value being a tombstone. Records at or below an applied
   * offset are skipped.
   */
  void restore(long offset, byte[] key, byte @Nullable [] value);

  /**
   * Says that all work so far is committed in Kafka, where the log ends at this offset. Called
   * often, so it must be cheap when idle.
   */
  void commit(long offset);

  /**
   * Runs a query on one consistent view.
   *
   * @param table the definition that the query was planned by
   */
  PartitionResult query(Table table, PartitionQuery query, Deadline deadline);

  /** The sizes of the non-empty slices of the store or, if given, of an index beside its rows. */
  List<SliceSize> sizes(@Nullable Index localIndex, long now, Deadline deadline);

  /** Makes committed work durable, and drops the rest. */
  @Override
  void close();
}
