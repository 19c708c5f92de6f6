package dev.halite.stores.sources;

import dev.halite.config.catalog.Table;
import dev.halite.plan.mutations.ArrivalOrder;
import dev.halite.plan.mutations.Mutation;
import dev.halite.plan.mutations.SourceMutation;
import dev.halite.serdes.rows.Provenance;
import dev.halite.stores.cells.Versions;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One row of a mirrored database, as seen by the partition that receives its change events. An
 * instance is used for one event only.
 */
interface FollowedRow {
  /** The row's provenance for its source, or null. */
  @Nullable Provenance last();

  boolean exists();

  /** The row's values; empty if the row does not exist. */
  List<Mutation.Cell> cells();

  /** Applies an event's write, or throws {@link RefusedException}. */
  void apply(SourceMutation.ChangeEvent event, Mutation.Write write);

  /** Records that a delete was ignored, so that the Kafka tombstone after it is ignored too. */
  void noteIgnoredDelete();

  /** Builds the delete of the row under {@code key}, which the event gives as its former key. */
  static SourceMutation.RowWrite vacate(
      SourceMutation.ChangeEvent event, List<Object> key, Table table) {
    Object version = Versions.of(event.write(), table.options().versionColumn());
    return new SourceMutation.RowWrite(
        event.origin(),
        ArrivalOrder.FORWARDED,
        Mutation.Delete.ofRow(key, version, event.write().stamp()));
  }
}
