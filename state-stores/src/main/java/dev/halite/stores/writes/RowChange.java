package dev.halite.stores.writes;

import dev.halite.config.values.Binary;
import dev.halite.serdes.rows.Cell;
import dev.halite.serdes.rows.Cells;
import dev.halite.serdes.rows.Version;
import dev.halite.stores.cells.RetentionHistory;
import dev.halite.stores.cells.Row;
import dev.halite.stores.cells.RowSchema;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A row before and after a change that has been computed, and can still be refused. */
final class RowChange {
  private final Row before;
  private final Row after;
  private final int[] families;
  private @Nullable Expiries expiries;

  /** When the whole row expires, before and after the change. */
  record Expiries(long before, long after) {}

  /** Called for each cell whose newest version differs. */
  @FunctionalInterface
  interface CellVisitor {
    void changed(Binary name, boolean hadValue, boolean hasValue);
  }

  RowChange(Row before, Row after, int[] families) {
    this.before = before;
    this.after = after;
    this.families = families;
  }

  Row before() {
    return before;
  }

  Row after() {
    return after;
  }

  /** The ids of the families that may differ. */
  int[] families() {
    return families;
  }

  /** Computed once for all indexes. The old row's is by the rules that it was written under. */
  Expiries expiries(RowSchema schema, RetentionHistory history) {
    if (expiries == null) {
      expiries =
          new Expiries(
              history.retentionOf(before).expiryOf(before, schema),
              history.current().expiryOf(after, schema));
    }
    return expiries;
  }

  /** Whether a reader of current values and their timestamps could tell the two rows apart. */
  boolean isVisible() {
    boolean[] found = {false};
    for (int family : families) {
      visitChangedCells(family, (name, hadValue, hasValue) -> found[0] = true);
    }
    return found[0];
  }

  void visitChangedCells(int family, CellVisitor visitor) {
    Cells old = before.cells(family);
    Cells next = after.cells(family);
    int oldAt = 0;
    int nextAt = 0;
    while (oldAt < old.cells().size() || nextAt < next.cells().size()) {
      int order;
      if (oldAt == old.cells().size() || nextAt == next.cells().size()) {
        order = oldAt == old.cells().size() ? 1 : -1;
      } else {
        order = old.cells().get(oldAt).name().compareTo(next.cells().get(nextAt).name());
      }
      Binary name = (order <= 0 ? old.cells().get(oldAt) : next.cells().get(nextAt)).name();
      Version was = order <= 0 ? newestOf(old.cells().get(oldAt++)) : null;
      Version is = order >= 0 ? newestOf(next.cells().get(nextAt++)) : null;
      if (!Objects.equals(was, is)) {
        visitor.changed(name, was != null, is != null);
      }
    }
  }

  private static @Nullable Version newestOf(Cell cell) {
    return cell.versions().isEmpty() ? null : cell.versions().get(0);
  }
}
