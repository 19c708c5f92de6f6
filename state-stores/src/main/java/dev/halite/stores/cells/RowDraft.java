package dev.halite.stores.cells;

import dev.halite.plan.mutations.Mutation;
import dev.halite.serdes.rows.Cells;
import dev.halite.serdes.rows.EncodedCells;
import dev.halite.serdes.rows.FamilySummary;
import dev.halite.serdes.rows.Provenance;
import dev.halite.serdes.rows.RowHead;
import dev.halite.serdes.rows.RowImage;
import dev.halite.serdes.rows.Tombstone;
import dev.halite.serdes.rows.Version;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Builds the next state of a row. The draft starts as the unexpired part of the row, and decodes
 * only the families that change.
 */
public final class RowDraft {
  /** Larger declared columns get their own record, so that writes to other families skip them. */
  private static final int MOST_BYTES_IN_HEAD = 16 * 1024;

  private final Row before;
  private final RowSchema schema;
  private final RetentionHistory history;
  private final long now;
  private final List<FamilyDraft> opened = new ArrayList<>(2);
  private Tombstone tombstone;
  private @Nullable Object deletedVersion;
  private List<Provenance> provenances;

  public RowDraft(Row before, RowSchema schema, RetentionHistory history, long now) {
    this.before = before;
    this.schema = schema;
    this.history = history;
    this.now = now;
    RowHead head = before.head();
    provenances = head.provenances();
    long tombstoneCutoff = history.tombstoneCutoff(before, now);
    tombstone = head.tombstone().ifMadeAfter(tombstoneCutoff);
    deletedVersion = tombstone.exists() ? head.deletedVersion() : null;
    for (FamilySummary family : head.families()) {
      boolean hasExpired =
          family.hasValues()
              ? family.oldest() <= history.cutoff(before, family.id(), now)
              : family.lastDelete() <= tombstoneCutoff;
      if (hasExpired || head.era() != history.number()) {
        open(family.id());
      }
    }
    if (history.hasExpiredByColumn(before, schema, now)) {
      forgetWriters();
      removeThrough(Long.MAX_VALUE, Tombstone.NONE, Set.of());
    }
  }

  public Row before() {
    return before;
  }

  /** The value of VERSION_COLUMN when the row was deleted, or null once the tombstone expires. */
  public @Nullable Object deletedVersion() {
    return deletedVersion;
  }

  public void put(CellAddress address, Object value, Mutation.Stamp stamp) {
    open(address.family()).put(address.name(), value, stamp, tombstone.through());
  }

  /** Writes the key alone, which counts as a cell. */
  public void putKey(Mutation.Stamp stamp) {
    put(CellAddress.PRESENCE, true, stamp);
  }

  public void erase(CellAddress address, VersionRemoval removal, Mutation.Stamp stamp) {
    open(address.family()).erase(address.name(), removal, stamp);
  }

  public void eraseFamily(int family, VersionRemoval removal, Mutation.Stamp stamp) {
    open(family).eraseAll(removal, stamp);
  }

  /** Deletes the row, and stores the value of VERSION_COLUMN with the tombstone. */
  public void delete(Mutation.Stamp stamp, @Nullable Object version) {
    eraseRow(VersionRemoval.DELETE, stamp, Set.of());
    deletedVersion = version;
  }

  /** Clears all cells but those that are about to be written, which keep their history. */
  public void clearExcept(Set<CellAddress> spared, Mutation.Stamp stamp) {
    eraseRow(VersionRemoval.CLEAR, stamp, spared);
  }

  /** Removes the whole row without leaving a tombstone, so that no later write is hidden. */
  public void wipe() {
    removeThrough(Long.MAX_VALUE, new Tombstone(Long.MAX_VALUE, now), Set.of());
    tombstone = Tombstone.NONE;
    deletedVersion = null;
  }

  /** Replaces the row's provenance for one source, and drops those of dropped sources. */
  public void mark(Provenance provenance) {
    if (provenances.isEmpty()
        || (provenances.size() == 1 && provenances.get(0).source() == provenance.source())) {
      provenances = List.of(provenance);
      return;
    }
    provenances =
        Stream.concat(
                provenances.stream()
                    .filter(
                        other ->
                            other.source() != provenance.source()
                                && schema.table().findSourceByLineage(other.source()).isPresent()),
                Stream.of(provenance))
            .toList();
  }

  private void forgetWriters() {
    provenances =
        provenances.stream()
            .filter(each -> !each.equals(Provenance.UNMARKED))
            .map(Provenance::withoutRow)
            .toList();
  }

  /** Copies an image's tombstone, provenances and families into the row. Other families stay. */
  public void restore(RowImage image) {
    tombstone = image.tombstone().ifMadeAfter(history.tombstoneCutoff(before, now));
    deletedVersion = tombstone.exists() ? image.deletedVersion() : null;
    provenances = image.provenances();
    opened.removeIf(family -> image.families().containsKey(family.id()));
    image.families().forEach((id, cells) -> open(id, cells.decode()));
  }

  private void eraseRow(VersionRemoval removal, Mutation.Stamp stamp, Set<CellAddress> spared) {
    long newest = Long.MIN_VALUE;
    for (FamilySummary family : before.head().families()) {
      newest = Math.max(newest, FamilySummary.of(family.id(), open(family.id()).cells()).newest());
    }
    long time = VersionRemoval.timeOf(stamp, newest);
    Tombstone left = removal.tombstoneAt(time, now);
    removeThrough(time, left, spared);
    tombstone = tombstone.with(left);
  }

  private void removeThrough(long time, Tombstone wider, Set<CellAddress> spared) {
    before.head().families().forEach(family -> open(family.id()));
    for (FamilyDraft family : opened) {
      family.removeThrough(
          time, wider, name -> spared.contains(new CellAddress(family.id(), name)));
    }
  }

  /** Whether building the draft as it is would give the stored row again. */
  public boolean isUnchanged() {
    RowHead head = before.head();
    return opened.isEmpty()
        && head.era() == history.number()
        && head.queuedAt() > now
        && tombstone.equals(head.tombstone());
  }

  /** The families that may differ between the row and its successor. */
  public int[] openedFamilies() {
    int[] ids = new int[opened.size()];
    Arrays.setAll(ids, position -> opened.get(position).id());
    return ids;
  }

  /** Builds the new row. The draft must not be changed afterwards. */
  public Row build() {
    removeDropped();
    Row after = assemble();
    if (history.current().expiryByColumn(after, schema) <= now) {
      removeThrough(Long.MAX_VALUE, Tombstone.NONE, Set.of());
      after = assemble();
    }
    // An earlier time in the expiry queue is kept, so that a row which is written often is not
    // requeued each time. The sweep then finds nothing to remove, and requeues the row once.
    long due = history.current().nextSweepOf(after, schema);
    long queuedAt = before.head().queuedAt();
    boolean stays = due != Retention.FOREVER && queuedAt > now && queuedAt <= due;
    return after.queuedAt(stays ? queuedAt : due);
  }

  private void removeDropped() {
    for (int position = 0; position < opened.size(); position++) {
      List<Version> removed = opened.get(position).removeDropped(schema);
      if (!removed.isEmpty()) {
        open(CellAddress.DECLARED).preserveRowLife(removed);
      }
    }
  }

  private Row assemble() {
    List<FamilySummary> summaries = new ArrayList<>(before.head().families().size() + 1);
    for (FamilySummary family : before.head().families()) {
      if (findOpened(family.id()) == null) {
        summaries.add(family);
      }
    }
    for (FamilyDraft family : opened) {
      if (!family.cells().isEmpty()) {
        summaries.add(FamilySummary.of(family.id(), family.cells()));
      }
    }
    summaries.sort(Comparator.comparingInt(FamilySummary::id));
    @Nullable EncodedCells[] encoded = new EncodedCells[summaries.size()];
    EncodedCells declared =
        findOpened(CellAddress.DECLARED) == null ? before.head().declared() : null;
    for (int position = 0; position < encoded.length; position++) {
      FamilyDraft family = findOpened(summaries.get(position).id());
      if (family != null) {
        EncodedCells cells = EncodedCells.of(family.cells());
        encoded[position] = cells;
        if (family.id() == CellAddress.DECLARED && cells.size() <= MOST_BYTES_IN_HEAD) {
          declared = cells;
        }
      }
    }
    if (!provenances.isEmpty() && !hasValues(summaries)) {
      forgetWriters();
    }
    return before.successor(
        new RowHead(
            history.number(),
            RowHead.NOT_QUEUED,
            tombstone,
            deletedVersion,
            summaries,
            provenances,
            declared),
        encoded);
  }

  private static boolean hasValues(List<FamilySummary> families) {
    for (int i = 0; i < families.size(); i++) {
      if (families.get(i).hasValues()) {
        return true;
      }
    }
    return false;
  }

  private FamilyDraft open(int id) {
    FamilyDraft family = findOpened(id);
    return family != null ? family : open(id, before.cells(id));
  }

  private FamilyDraft open(int id, Cells cells) {
    FamilyDraft family = new FamilyDraft(before, id, cells, history, now);
    opened.add(family);
    return family;
  }

  private @Nullable FamilyDraft findOpened(int id) {
    for (int position = 0; position < opened.size(); position++) {
      if (opened.get(position).id() == id) {
        return opened.get(position);
      }
    }
    return null;
  }
}
