package dev.halite.topology.requests;

import dev.halite.plan.mutations.WriteOutcome;
import dev.halite.plan.partition.PartitionResult;
import dev.halite.plan.partition.SliceSize;
import dev.halite.stores.partition.RowCopy;
import dev.halite.stores.partition.TableStore;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One partition's answer to a {@link PartitionRequest}. */
public sealed interface PartitionResponse {
  record Result(PartitionResult result) implements PartitionResponse {}

  /** The slices that are not empty. */
  record Slices(List<SliceSize> slices) implements PartitionResponse {}

  /** Rows by qualifier. */
  record Counts(Map<String, Long> counts) implements PartitionResponse {}

  /** Rows for a backup. */
  record Copied(RowCopy copy) implements PartitionResponse {}

  /** The barrier has passed. */
  record Reached() implements PartitionResponse {}

  /** A write was applied; with its outcome, if that is remembered. */
  record Applied(@Nullable WriteOutcome outcome, SentEntries entries)
      implements PartitionResponse {}

  /** How far a table's partition has come. */
  record TableProgress(TableStore.Progress progress) implements PartitionResponse {}
}
