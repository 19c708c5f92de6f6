package dev.halite.stores.search.blocks;

import dev.halite.plan.text.TypoMatcher;
import dev.halite.stores.search.pages.ListPage;
import dev.halite.stores.search.pages.TermPage;
import dev.halite.stores.search.segments.Pages;
import dev.halite.stores.search.segments.TermCursor;
import dev.halite.stores.search.segments.ValueSet;
import dev.halite.stores.search.sets.Postings;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Searches and iterates over a field's terms, for one thread. It keeps the last page read. */
final class TermDictionary {
  private final StoredField stored;
  private final Pages pages;
  private final int[] starts;
  private @Nullable TermPage current;
  private int number;

  TermDictionary(StoredField stored, Pages pages) {
    this.stored = stored;
    this.pages = pages;
    this.starts = stored.directory().termStarts();
  }

  /** Returns the page of a term, positioned at that term. */
  TermPage at(int id) {
    boolean near = id >= starts[number] && id < starts[number + 1];
    TermPage page = page(near ? number : PageDirectory.floor(Arrays.binarySearch(starts, id)));
    page.moveTo(id - starts[number]);
    return page;
  }

  /** The id of a term; or, negated, the id of the first term after it, which may be the limit. */
  int search(byte[] term) {
    if (starts.length == 1) {
      return -1;
    }
    int index = page(stored.directory().pageOf(term)).search(term);
    return index >= 0 ? starts[number] + index : index + 1 - starts[number];
  }

  /** Adds the ids of a set's terms, in order. */
  void addIds(ValueSet values, IdRanges ranges) {
    List<byte[]> points = values.points();
    if (points != null) {
      for (byte[] point : points) {
        int id = search(point);
        ranges.add(id, id < 0 ? id : id + 1);
      }
      return;
    }
    for (ValueSet.TermRange range : values.ranges()) {
      byte[] to = range.to();
      ranges.add(firstIdFrom(range.from()), to == null ? idLimit() : firstIdFrom(to));
    }
  }

  /**
   * The entries of a short prefix are cached, since every search that is being typed begins with
   * one.
   */
  void addPrefixed(ValueSet prefixes, long[] bits) {
    IdRanges ids = new IdRanges();
    addIds(prefixes, ids);
    for (int range = 0; range < ids.count(); range++) {
      TermCursor words = cursor(IdRanges.of(ids.from(range), ids.to(range)), false);
      if (ids.to(range) - ids.from(range) < StoredField.LEAST_UNITED) {
        words.addEntriesTo(bits);
      } else {
        stored.union(ids.from(range), ids.to(range), words::addEntriesTo).addTo(bits);
      }
    }
  }

  IdRanges allIds() {
    return IdRanges.of(1, idLimit());
  }

  IdRanges idsOf(TypoMatcher matcher) {
    int[] signatures = stored.signatures(id -> id == 0 ? 0 : at(id).signature());
    IdRanges ids = new IdRanges();
    for (int id = matcher.nextCandidate(signatures, 1, signatures.length);
        id < signatures.length;
        id = matcher.nextCandidate(signatures, id + 1, signatures.length)) {
      if (at(id).matches(matcher)) {
        ids.add(id, id + 1);
      }
    }
    return ids;
  }

  Postings postings(int id) {
    return stored.list(id, pages, ListPage::wordAt);
  }

  TermCursor cursor(IdRanges ids, boolean ofKeys) {
    return new TermCursor() {
      private int range = -1;
      private int id;
      private int end;

      @Override
      public boolean next() {
        if (++id >= end && range + 1 < ids.count()) {
          id = ids.from(++range);
          end = ids.to(range);
        }
        return id < end;
      }

      @Override
      public byte[] term() {
        return at(id).term();
      }

      @Override
      public int id() {
        return ofKeys ? at(id).entry() : id;
      }

      @Override
      public Postings postings() {
        return TermDictionary.this.postings(id);
      }
    };
  }

  /** The id of the first term at or after this one, or the limit of ids. */
  private int firstIdFrom(byte[] term) {
    return term.length == 0 ? 1 : Math.abs(search(term));
  }

  private int idLimit() {
    return starts[starts.length - 1];
  }

  private TermPage page(int wanted) {
    if (current == null || wanted != number) {
      current = new TermPage(stored.values(wanted, pages));
      number = wanted;
    }
    return current;
  }
}
