package dev.halite.serdes.rows;

import dev.halite.config.values.Binary;
import java.util.List;

/**
 * One family of one row.
 *
 * @param tombstone of the family as a whole
 * @param cells in the order of their names
 */
public record Cells(Tombstone tombstone, List<Cell> cells) {
  public static final Cells NONE = new Cells(Tombstone.NONE, List.of());

  public boolean isEmpty() {
    return cells.isEmpty() && !tombstone.exists();
  }

  /** The position of a cell or, if there is none, -1 minus its insertion point. */
  public int positionOf(Binary name) {
    int low = 0;
    int high = cells.size() - 1;
    // Columns are mostly written in order, so the end is tried first.
    for (int middle = high; low <= high; middle = (low + high) >>> 1) {
      int order = cells.get(middle).name().compareTo(name);
      if (order == 0) {
        return middle;
      } else if (order < 0) {
        low = middle + 1;
      } else {
        high = middle - 1;
      }
    }
    return -1 - low;
  }
}
