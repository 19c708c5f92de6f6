package dev.halite.stores.cells;

import static java.util.Objects.requireNonNull;

import dev.halite.serdes.rows.Cells;
import dev.halite.serdes.rows.EncodedCells;
import dev.halite.serdes.rows.FamilySummary;
import dev.halite.serdes.rows.RowHead;
import dev.halite.serdes.rows.RowImage;
import dev.halite.serdes.rows.Version;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A row as it is stored, including data that has expired since. Families are read lazily, so the
 * row is valid only while its {@link Origin} is unchanged. Not thread-safe.
 */
public final class Row {
  private final Origin origin;
  private final RowHead head;

  /** In the order of the head's families; null until one is read. */
  private final @Nullable EncodedCells[] families;

  /** Supplies the parts of a row that are not in its head. */
  public interface Origin {
    /** The primary key in its stored form. */
    byte[] key();

    List<Object> keyValues();

    /** The record of a family that the head lists but that is stored separately. */
    byte[] family(int id);
  }

  public Row(Origin origin, RowHead head) {
    this(origin, head, new EncodedCells[head.families().size()]);
  }

  private Row(Origin origin, RowHead head, @Nullable EncodedCells[] families) {
    this.origin = origin;
    this.head = head;
    this.families = families;
  }

  /** A row with this key and a new head. Families that are not given are read from the origin. */
  Row successor(RowHead newHead, @Nullable EncodedCells[] newFamilies) {
    return new Row(origin, newHead, newFamilies);
  }

  Row queuedAt(long time) {
    return time == head.queuedAt() ? this : successor(head.withQueuedAt(time), families);
  }

  public byte[] key() {
    return origin.key();
  }

  public List<Object> keyValues() {
    return origin.keyValues();
  }

  public RowHead head() {
    return head;
  }

  /** Whether the row had a cell when it was written, rather than only tombstones or nothing. */
  public boolean hasValues() {
    return newest() != Long.MIN_VALUE;
  }

  /** The highest timestamp of any cell, or {@code Long.MIN_VALUE}. */
  public long newest() {
    long newest = Long.MIN_VALUE;
    for (int i = 0; i < families.length; i++) {
      newest = Math.max(newest, head.families().get(i).newest());
    }
    return newest;
  }

  public @Nullable Version newest(CellAddress address) {
    List<Version> versions = versions(address);
    return versions.isEmpty() ? null : versions.get(0);
  }

  List<Version> versions(CellAddress address) {
    EncodedCells family = family(address.family());
    return family == null ? List.of() : family.versionsOf(address.name());
  }

  /** All that the row stores, in its store-independent form. */
  public RowImage image() {
    Map<Integer, EncodedCells> all = new LinkedHashMap<>();
    for (FamilySummary summary : head.families()) {
      all.put(summary.id(), requireNonNull(family(summary.id())));
    }
    return new RowImage(head.tombstone(), head.deletedVersion(), head.provenances(), all);
  }

  public Cells cells(int familyId) {
    EncodedCells family = family(familyId);
    return family == null ? Cells.NONE : family.decode();
  }

  /** The cells of a family, or null if the row has none in it. */
  public @Nullable EncodedCells family(int id) {
    if (id == CellAddress.DECLARED && head.declared() != null) {
      return head.declared();
    }
    for (int i = 0; i < families.length; i++) {
      if (head.families().get(i).id() == id) {
        if (families[i] == null) {
          families[i] = new EncodedCells(origin.family(id), 0);
        }
        return families[i];
      }
    }
    return null;
  }

  /** The size of the families that have records of their own. It reads them. */
  public long separateBytes() {
    long bytes = 0;
    for (int i = 0; i < families.length; i++) {
      EncodedCells cells = separateFamily(head.families().get(i).id());
      bytes += cells == null ? 0 : cells.size();
    }
    return bytes;
  }

  /** A family that has a record of its own; null if it is empty or in the head. */
  public @Nullable EncodedCells separateFamily(int id) {
    return id == CellAddress.DECLARED && head.declared() != null ? null : family(id);
  }
}
