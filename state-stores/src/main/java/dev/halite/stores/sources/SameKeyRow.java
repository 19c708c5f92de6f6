package dev.halite.stores.sources;

import static java.util.Objects.requireNonNull;

import dev.halite.plan.mutations.Mutation;
import dev.halite.plan.mutations.SourceMutation;
import dev.halite.serdes.rows.Provenance;
import dev.halite.stores.cells.Row;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A mirrored row whose table has the database's primary key, so it needs no state but the row. */
record SameKeyRow(long source, Row row, PartitionRows rows, RowWrites writes)
    implements FollowedRow {
  @Override
  public @Nullable Provenance last() {
    return row.head().provenanceOf(source);
  }

  @Override
  public boolean exists() {
    return rows.view().exists(row);
  }

  @Override
  public List<Mutation.Cell> cells() {
    return exists() ? rows.view().cellsOf(row) : List.of();
  }

  /** Deletes the old key only after the new one is written, so that a refusal changes neither. */
  @Override
  public void apply(SourceMutation.ChangeEvent event, Mutation.Write write) {
    writes.apply(new SourceMutation.RowWrite(event.origin(), event.arrival(), write), row);
    if (event.formerKey() != null) {
      rows.effects().forward(FollowedRow.vacate(event, event.formerKey(), rows.table()));
    }
  }

  @Override
  public void noteIgnoredDelete() {
    Provenance last = requireNonNull(last());
    rows.mark(row, new Provenance(last.origin(), last.written(), true, null), false);
  }
}
