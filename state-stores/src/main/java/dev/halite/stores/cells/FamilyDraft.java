package dev.halite.stores.cells;

import dev.halite.config.values.Binary;
import dev.halite.plan.mutations.Mutation;
import dev.halite.serdes.rows.Cell;
import dev.halite.serdes.rows.Cells;
import dev.halite.serdes.rows.FamilySummary;
import dev.halite.serdes.rows.Tombstone;
import dev.halite.serdes.rows.Version;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;

/** One family of a row while it is being changed. */
final class FamilyDraft {
  private final int id;
  private final int versionsKept;
  private final long expiredThrough;
  private final long now;
  private final List<Cell> cells = new ArrayList<>();

  /** A view of {@code cells} that finds them by name. */
  private final Cells byName = new Cells(Tombstone.NONE, cells);

  private Tombstone tombstone;

  /** Starts from the unexpired part of {@code stored}: the row's cells, or restored ones. */
  FamilyDraft(Row row, int id, Cells stored, RetentionHistory history, long now) {
    Retention.Rule rule = history.current().ruleOf(id);
    this.id = id;
    this.versionsKept = rule.versions();
    this.expiredThrough = Retention.cutoff(now, rule.life());
    this.now = now;

    long cutoff = history.cutoff(row, id, now);
    long tombstoneCutoff = history.tombstoneCutoff(row, now);
    int versions = history.versions(row, id);
    tombstone = stored.tombstone().ifMadeAfter(tombstoneCutoff);
    for (Cell cell : stored.cells()) {
      Cell left = trimmed(cell, cell.tombstone().ifMadeAfter(tombstoneCutoff), cutoff, versions);
      if (!left.isEmpty()) {
        cells.add(left);
      }
    }
  }

  int id() {
    return id;
  }

  Cells cells() {
    return new Cells(tombstone, cells);
  }

  /**
   * Writes a value, unless a tombstone or newer versions hide it.
   *
   * @param rowFloor the highest timestamp that the row's tombstone hides
   */
  void put(Binary name, Object value, Mutation.Stamp stamp, long rowFloor) {
    int position = byName.positionOf(name);
    Tombstone own = position < 0 ? Tombstone.NONE : cells.get(position).tombstone();
    List<Version> versions = position < 0 ? List.of() : cells.get(position).versions();
    long floor = Math.max(rowFloor, Math.max(tombstone.through(), own.through()));
    long time = stamp.millis();
    if (!stamp.explicit()) {
      time = Math.max(time, floor + 1);
      if (!versions.isEmpty()) {
        // On equal timestamps the later write wins. The timestamp is raised by one only if the
        // older version is kept too, so that a busy counter does not run ahead of the clock.
        time = Math.max(time, versions.get(0).timestamp() + (versionsKept > 1 ? 1 : 0));
      }
    }
    if (time > floor && time > expiredThrough) {
      store(position, new Cell(name, own, with(versions, new Version(time, value))));
    }
  }

  void erase(Binary name, VersionRemoval removal, Mutation.Stamp stamp) {
    int position = byName.positionOf(name);
    Cell cell = position < 0 ? new Cell(name, Tombstone.NONE, List.of()) : cells.get(position);
    long time = VersionRemoval.timeOf(stamp, cell.newest());
    Tombstone own = cell.tombstone().with(removal.tombstoneAt(time, now));
    store(position, trimmed(cell, own, time, versionsKept));
  }

  void eraseAll(VersionRemoval removal, Mutation.Stamp stamp) {
    long time = VersionRemoval.timeOf(stamp, FamilySummary.of(id, cells()).newest());
    Tombstone left = removal.tombstoneAt(time, now);
    removeThrough(time, left, name -> false);
    tombstone = tombstone.with(left);
  }

  /**
   * Removes the versions up to {@code time} from all cells that are not spared, and the tombstones
   * that {@code wider} covers.
   */
  void removeThrough(long time, Tombstone wider, Predicate<Binary> spared) {
    tombstone = unlessCovered(tombstone, wider);
    cells.replaceAll(
        cell ->
            trimmed(
                cell,
                unlessCovered(cell.tombstone(), wider),
                spared.test(cell.name()) ? Long.MIN_VALUE : time,
                versionsKept));
    cells.removeIf(Cell::isEmpty);
  }

  /**
   * Removes the cells of dropped columns, or all of a dropped family, and returns their versions.
   */
  List<Version> removeDropped(RowSchema schema) {
    boolean whole = schema.isDropped(id);
    if (!whole && id != CellAddress.DECLARED) {
      return List.of();
    }
    tombstone = whole ? Tombstone.NONE : tombstone;
    List<Version> removed = new ArrayList<>();
    for (int position = cells.size() - 1; position >= 0; position--) {
      if (whole || schema.isDropped(cells.get(position).name())) {
        removed.addAll(cells.remove(position).versions());
      }
    }
    return removed;
  }

  /** Writes presence cells, so the row lives as long as it would have with the dropped cells. */
  void preserveRowLife(List<Version> removed) {
    Binary presence = CellAddress.PRESENCE.name();
    for (Version version : removed) {
      int position = byName.positionOf(presence);
      List<Version> versions = position < 0 ? List.of() : cells.get(position).versions();
      Version marker = new Version(version.timestamp(), true);
      store(position, new Cell(presence, Tombstone.NONE, with(versions, marker)));
    }
  }

  private void store(int position, Cell cell) {
    if (position < 0) {
      cells.add(-1 - position, cell);
    } else {
      cells.set(position, cell);
    }
  }

  private List<Version> with(List<Version> versions, Version added) {
    if (versions.isEmpty() || versionsKept == 1) {
      boolean wins = versions.isEmpty() || added.timestamp() >= versions.get(0).timestamp();
      return wins ? List.of(added) : versions;
    }
    List<Version> all = new ArrayList<>(versions);
    all.removeIf(version -> version.timestamp() == added.timestamp());
    all.add(added);
    all.sort(Comparator.comparingLong(Version::timestamp).reversed());
    return all.subList(0, Math.min(all.size(), versionsKept));
  }

  private static Tombstone unlessCovered(Tombstone tombstone, Tombstone wider) {
    return tombstone.through() <= wider.through() ? Tombstone.NONE : tombstone;
  }

  /** The cell with the given tombstone, and up to {@code most} versions newer than the cutoff. */
  private static Cell trimmed(Cell cell, Tombstone tombstone, long cutoff, int most) {
    List<Version> versions = cell.versions();
    int kept = Math.min(most, versions.size());
    while (kept > 0 && versions.get(kept - 1).timestamp() <= cutoff) {
      kept--;
    }
    return kept == versions.size() && tombstone.equals(cell.tombstone())
        ? cell
        : new Cell(cell.name(), tombstone, versions.subList(0, kept));
  }
}
