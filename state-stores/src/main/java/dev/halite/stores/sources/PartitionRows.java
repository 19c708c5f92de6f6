package dev.halite.stores.sources;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.halite.config.catalog.Table;
import dev.halite.plan.mutations.Mutation;
import dev.halite.serdes.mutations.RecordLimits;
import dev.halite.serdes.rows.Provenance;
import dev.halite.stores.cells.Row;
import dev.halite.stores.cells.RowView;
import dev.halite.stores.partition.TableStore;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of a partition at one moment, with the task's uncommitted changes. */
public interface PartitionRows {
  Table table();

  long now();

  RecordLimits limits();

  RowView view();

  TableStore.Effects effects();

  Row read(List<Object> key);

  /**
   * Applies a mutation, or throws {@link RefusedException}.
   *
   * @return the row after it, or null if a condition or a version prevented it
   */
  @CanIgnoreReturnValue
  @Nullable Row apply(Row row, Mutation mutation, @Nullable Provenance provenance);

  /** Sets a row's provenance for a source. {@code wipe} also removes the row, with no tombstone. */
  @CanIgnoreReturnValue
  Row mark(Row row, Provenance provenance, boolean wipe);
}
