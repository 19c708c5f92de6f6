package dev.halite.stores.writes;

import dev.halite.config.errors.HaliteException;
import dev.halite.config.limits.Deadline;
import dev.halite.serdes.mutations.RecordLimits;
import dev.halite.stores.cells.Row;
import dev.halite.stores.layout.StoredRows;
import dev.halite.stores.partition.TableStore;

/**
 * Keeps something that is derived from a partition's rows, such as an index or the change feed, in
 * step with them. It is told of every change, whether a mutation, the expiry sweep or a background
 * scan caused it, as the row before and the row after.
 *
 * <p>{@link RowWriter} takes each change through up to three steps, and finishes one step for all
 * maintainers before it starts the next: {@link #prepare}, {@link #check} and {@link #apply}. One
 * thread at a time calls a maintainer, for one change at a time.
 *
 * <p>An implementation has these duties:
 *
 * <ul>
 *   <li>A write is all or nothing. So {@code prepare} and {@code check} store and send nothing, and
 *       {@code apply} fails only if the store does. A change can be dropped before {@code apply}
 *       without notice, so each {@code prepare} replaces all that the last one computed.
 *   <li>Output goes only to the partition's write buffer and to the {@link TableStore.Effects},
 *       which are committed in one transaction with the row. Work that is held in memory is output
 *       by {@link #flush}, since a maintainer is discarded at a new definition, restore or crash.
 *   <li>No record may exceed the {@link RecordLimits}: Kafka's refusal would stop the task.
 *   <li>Changes arrive while a backfill runs. So {@code apply} may get a row that has not been
 *       backfilled, and {@link #backfill} a row that {@code apply} has had.
 *   <li>The three steps run for every write, so they must be cheap when a change is irrelevant.
 * </ul>
 */
interface IndexMaintainer {
  /** Computes what {@link #check} and {@link #apply} need. Throwing refuses the write. */
  default void prepare(RowChange change, long now) {}

  /**
   * Throws {@link HaliteException} to refuse the prepared change. Changes that cannot be refused,
   * such as an expiry or a truncate, skip this step.
   *
   * @param isDelete whether the mutation is a delete, of the row or of some cells
   */
  default void check(RowChange change, boolean isDelete) {}

  /** Makes the prepared change. The new row is in the write buffer already. */
  void apply(RowChange change, long now, TableStore.Effects effects);

  /** Whether the backfill with this id is for this maintainer. */
  default boolean maintains(long indexId) {
    return false;
  }

  /**
   * Adds a stored row that may be older than this maintainer. The row may have no values. If it has
   * expired, the sweep removes it later, as an ordinary change.
   *
   * @return false to give up the backfill, after reporting the reason to the effects
   */
  default boolean backfill(Row row, long now, TableStore.Effects effects) {
    return true;
  }

  /** Outputs the work that is held in memory. Called after each batch and each background step. */
  default void flush(TableStore.Effects effects) {}

  /** Whether {@link #flush} has stored rows that {@link #retryDeferred} has yet to finish. */
  default boolean hasDeferredRows() {
    return false;
  }

  /** Retries a few deferred rows, and more until the deadline. */
  default void retryDeferred(StoredRows rows, TableStore.Effects effects, Deadline deadline) {}
}
