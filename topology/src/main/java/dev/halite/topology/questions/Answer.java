package dev.halite.topology.questions;

import dev.halite.plan.mutations.WriteOutcome;
import dev.halite.plan.partition.PartitionResult;
import dev.halite.plan.partition.SliceSize;
import dev.halite.stores.partition.RowCopy;
import dev.halite.stores.partition.TableStore;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One partition's answer to a {@link Question}. */
public sealed interface Answer {
  /** The result of a query. */
  record Result(PartitionResult result) implements Answer {}

  /** The slices that are not empty. */
  record Slices(List<SliceSize> slices) implements Answer {}

  /** Rows by qualifier. */
  record Counts(Map<String, Long> counts) implements Answer {}

  /** Rows for a backup. */
  record Copied(RowCopy copy) implements Answer {}

  /** The offset was reached; with the request's outcome, if one was asked for and is remembered. */
  record Applied(@Nullable WriteOutcome outcome) implements Answer {}

  /** How far a table's partition has come. */
  record Standing(TableStore.Progress progress) implements Answer {}
}
