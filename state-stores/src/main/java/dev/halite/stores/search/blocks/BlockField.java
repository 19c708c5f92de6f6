package dev.halite.stores.search.blocks;

import dev.halite.plan.partition.DistinctSketch;
import dev.halite.stores.search.pages.IdPage;
import dev.halite.stores.search.pages.ListPage;
import dev.halite.stores.search.segments.FieldReader;
import dev.halite.stores.search.segments.FieldStatistics;
import dev.halite.stores.search.segments.Pages;
import dev.halite.stores.search.segments.ValueDictionary;
import dev.halite.stores.search.segments.ValueSet;
import dev.halite.stores.search.sets.EntrySet;
import dev.halite.stores.search.sets.TermTable;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One field of a block. A filter becomes ranges of ids, and then reads lists or tests ids. */
abstract sealed class BlockField implements FieldReader, ValueDictionary
    permits NumberField, TermField {
  /** Reading one more list costs about as much as testing this many ids. */
  private static final int IDS_PER_LIST = 32;

  final StoredField stored;
  final PageDirectory directory;
  final Pages pages;

  BlockField(StoredField stored, Pages pages) {
    this.stored = stored;
    this.directory = stored.directory();
    this.pages = pages;
  }

  /** Adds the ids of a set's values, in order. */
  abstract void addIds(ValueSet values, IdRanges ranges);

  @Override
  public final int idLimit() {
    return directory.idLimit();
  }

  @Override
  public final FieldStatistics statistics() {
    return directory.statistics();
  }

  @Override
  public final @Nullable Object value(int entry) {
    int id = idOf(entry);
    return id == NULL_ID ? null : valueOf(id);
  }

  @Override
  public final int numberIn(TermTable table, int entry) {
    int id = idOf(entry);
    return id == NULL_ID ? TermTable.ABSENT : numberOf(id, table);
  }

  @Override
  public final int idsOf(char[] entries, int count, char[] ids) {
    for (int from = 0; from < count; ) {
      int page = entries[from] >>> IdPage.BITS;
      char last = (char) (entries[from] | (IdPage.ENTRIES - 1));
      int to = PageDirectory.floor(Arrays.binarySearch(entries, from, count, last)) + 1;
      IdPage.idsOf(stored.ids(page, pages), entries, from, to, ids);
      from = to;
    }
    return directory.idLimit();
  }

  @Override
  public final void hashesOf(char[] entries, int count, long[] hashes) {
    long[] byId =
        stored.hashes(count, id -> id == NULL_ID ? 0 : DistinctSketch.hashOf(valueOf(id)));
    if (byId == null) {
      FieldReader.super.hashesOf(entries, count, hashes);
      return;
    }
    char[] ids = new char[count];
    idsOf(entries, count, ids);
    for (int at = 0; at < count; at++) {
      hashes[at] = byId[ids[at]];
    }
  }

  @Override
  public final boolean ranksOf(char[] entries, int count, long[] ranks) {
    char[] ids = new char[count];
    idsOf(entries, count, ids);
    for (int at = 0; at < count; at++) {
      ranks[at] = Long.MIN_VALUE + ids[at];
    }
    return true;
  }

  @Override
  public final EntrySet search(ValueSet values, EntrySet candidates) {
    IdRanges wanted = new IdRanges();
    boolean nulls = values.nullAllowed() && statistics().hasNull();
    wanted.add(NULL_ID, nulls ? NULL_ID + 1 : NULL_ID);
    addIds(values, wanted);
    if (wanted.ids() == 0) {
      return EntrySet.NONE;
    }
    int size = stored.size();
    long listCost = (long) wanted.ids() * (IDS_PER_LIST + size / directory.idLimit());
    int testCost = Math.min(candidates.count() * DENSE, size / 2);
    if (!nulls && directory.listPages() > 0 && listCost <= testCost) {
      return listed(wanted).and(candidates);
    } else if (wanted.count() == 1 && candidates.count() * DENSE >= size) {
      return scan(wanted.from(0), wanted.to(0) - 1, candidates);
    }
    char[] entries = candidates.sorted();
    char[] ids = new char[candidates.count()];
    return wanted.pick(entries, ids, idsOf(entries, ids.length, ids));
  }

  @Override
  public final EntrySet correctlyListed(EntrySet candidates) {
    if (directory.listPages() == 0) {
      return candidates;
    }
    int[] listedAs = new int[stored.size()];
    for (int id = 1; id < directory.idLimit(); id++) {
      int listed = id;
      EntrySet entries = stored.list(id, pages, ListPage::valueAt).entries();
      entries.forEach(entry -> listedAs[entry] = listedAs[entry] == NULL_ID ? listed : -1);
    }
    return candidates.filter(entry -> listedAs[entry] == idOf(entry));
  }

  private int idOf(int entry) {
    return IdPage.idOf(stored.ids(entry >>> IdPage.BITS, pages), entry);
  }

  private EntrySet listed(IdRanges wanted) {
    if (wanted.ids() == 1) {
      return stored.list(wanted.from(0), pages, ListPage::valueAt).entries();
    }
    long[] words = new long[EntrySet.wordsFor(stored.size())];
    for (int range = 0; range < wanted.count(); range++) {
      for (int id = wanted.from(range); id < wanted.to(range); id++) {
        stored.list(id, pages, ListPage::valueAt).entries().addTo(words);
      }
    }
    return EntrySet.ofWords(words);
  }

  private EntrySet scan(int low, int high, EntrySet candidates) {
    long[] words = candidates.words().clone();
    for (int page = 0; page < IdPage.pagesFor(words.length * Long.SIZE); page++) {
      IdPage.keep(stored.ids(page, pages), page, stored.size(), low, high, words);
    }
    return EntrySet.ofWords(words);
  }
}
