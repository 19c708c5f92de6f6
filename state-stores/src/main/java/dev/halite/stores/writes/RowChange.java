package dev.halite.stores.writes;

import dev.halite.config.values.Binary;
import dev.halite.serdes.rows.Cell;
import dev.halite.serdes.rows.Cells;
import dev.halite.serdes.rows.Version;
import dev.halite.stores.cells.Row;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A step from one row to the next, worked out but not yet taken.
 *
 * @param families those that may differ
 * @param entries what the indexes must be sent, in order
 * @param untracedRemoval whether the row ends before its old entries expire, with no tombstone
 */
record RowChange(
    Row before, Row after, int[] families, List<EntryChange> entries, boolean untracedRemoval) {
  /**
   * One record for one index.
   *
   * @param undo for one half of a move, what the index holds in that place until then
   */
  record EntryChange(
      IndexEntries index, IndexEntries.Placed entry, IndexEntries.@Nullable Placed undo) {}

  /** Told of each cell whose newest version differs. */
  @FunctionalInterface
  interface CellVisitor {
    void changed(Binary name, boolean hadValue, boolean hasValue);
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
