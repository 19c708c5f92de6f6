package dev.halite.stores.search.blocks;

import dev.halite.stores.search.pages.ListPage;
import dev.halite.stores.search.pages.TermPage;
import dev.halite.stores.search.segments.Pages;
import dev.halite.stores.search.segments.TermCursor;
import dev.halite.stores.search.sets.Postings;
import java.util.Arrays;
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

  /** The id of the first term at or after this one, or the limit of ids. */
  int firstIdFrom(byte[] term) {
    return term.length == 0 ? 1 : Math.abs(search(term));
  }

  Postings postings(int id) {
    return stored.list(id, pages, ListPage::wordAt);
  }

  TermCursor cursor(boolean ofKeys) {
    return new TermCursor() {
      private int id;

      @Override
      public boolean next() {
        return ++id < starts[starts.length - 1];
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

  private TermPage page(int wanted) {
    if (current == null || wanted != number) {
      current = new TermPage(stored.values(wanted, pages));
      number = wanted;
    }
    return current;
  }
}
