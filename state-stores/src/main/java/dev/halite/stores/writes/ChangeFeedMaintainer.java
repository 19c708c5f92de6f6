package dev.halite.stores.writes;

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
      Row after = change.after();
      RowView view = new RowView(schema, history, now, null);
      effects.changed(
          after.keyValues(), after.hasValues() ? field -> view.readerOf(field).read(after) : null);
    }
  }
}
