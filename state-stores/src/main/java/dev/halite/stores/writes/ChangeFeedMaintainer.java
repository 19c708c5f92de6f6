package dev.halite.stores.writes;

import dev.halite.config.catalog.LayoutChange;
import dev.halite.stores.cells.RetentionHistory;
import dev.halite.stores.cells.Row;
import dev.halite.stores.cells.RowSchema;
import dev.halite.stores.cells.RowView;
import dev.halite.stores.partition.TableStore;

/** Publishes each row whose current values or timestamps have changed to the change topic. */
record ChangeFeedMaintainer(RowSchema schema, RetentionHistory history) implements IndexMaintainer {
  @Override
  public void apply(RowChange change, long now, TableStore.Effects effects) {
    if (change.isVisible()) {
      publish(change.after(), change.after().hasValues(), now, effects);
    }
  }

  /** Serves the scan that follows the swap of a change of layout. */
  @Override
  public boolean maintains(long id) {
    LayoutChange change = schema.table().change();
    return change != null && change.phase().isSwapped() && change.targetId() == id;
  }

  /** A retired table takes each of its keys back, and its successor publishes each row. */
  @Override
  public boolean backfill(Row row, long now, TableStore.Effects effects) {
    if (row.hasValues()) {
      publish(row, !schema.table().isRetired(), now, effects);
    }
    return true;
  }

  private void publish(Row row, boolean exists, long now, TableStore.Effects effects) {
    RowView view = new RowView(schema, history, now, null);
    effects.changed(row.keyValues(), exists ? field -> view.readerOf(field).read(row) : null);
  }
}
