package dev.halite.serdes.rows;

import java.util.List;

/**
 * The timestamps of a family that show whether its row exists, and when a cell or a tombstone
 * expires.
 *
 * @param oldest the lowest timestamp of any version, or the highest long
 * @param newest the highest timestamp of any version, or the lowest long
 * @param lastDelete when its latest tombstone was made, or the lowest long
 */
public record FamilySummary(int id, long oldest, long newest, long lastDelete) {
  public static FamilySummary of(int id, Cells family) {
    long oldest = Long.MAX_VALUE;
    long newest = Long.MIN_VALUE;
    long lastDelete = family.tombstone().madeAt();
    for (Cell cell : family.cells()) {
      List<Version> versions = cell.versions();
      if (!versions.isEmpty()) {
        newest = Math.max(newest, cell.newest());
        oldest = Math.min(oldest, versions.get(versions.size() - 1).timestamp());
      }
      lastDelete = Math.max(lastDelete, cell.tombstone().madeAt());
    }
    return new FamilySummary(id, oldest, newest, lastDelete);
  }

  public boolean hasValues() {
    return newest != Long.MIN_VALUE;
  }

  boolean hasTombstones() {
    return lastDelete != Long.MIN_VALUE;
  }
}
