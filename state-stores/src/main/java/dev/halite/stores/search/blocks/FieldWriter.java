package dev.halite.stores.search.blocks;

import dev.halite.stores.search.pages.IdPage;
import dev.halite.stores.search.pages.KeyFilter;
import dev.halite.stores.search.pages.ListPage;
import dev.halite.stores.search.pages.NumberPage;
import dev.halite.stores.search.pages.TermPage;
import dev.halite.stores.search.segments.FieldStatistics;
import dev.halite.stores.search.sets.Postings;
import dev.halite.stores.search.sets.WordPositions;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/** Turns the parts of one field into pages, and then its directory. */
final class FieldWriter {
  private static final int FULL_BYTES = 4096;

  /** The size of a full page of keys. It is small, since each update copies one out of RocksDB. */
  private static final int FULL_KEY_BYTES = 1024;

  /** Long terms get longer pages, which compress better. */
  private static final int LONGEST_TERM_PAGE = 16_384;

  private static final int TERMS_PER_PAGE = 512;

  /** Values get posting lists if they average this many entries. Rarer ones need a scan. */
  private static final int LEAST_LISTED = 4;

  private final boolean ofKeys;
  private final PageSink sink;
  private final TermPage.Writer terms;
  private final TermPage.Writer separators = new TermPage.Writer(false);
  private final IntArrayList termStarts = IntArrayList.of(1);
  private final ListPage.Writer lists = new ListPage.Writer();
  private final IntArrayList listStarts = IntArrayList.of(1);
  private long[] firstCodes = {};
  private byte[] lastTerm = {};
  private int nextTerm = 1;
  private int nextList = 1;

  @FunctionalInterface
  interface PageSink {
    void accept(Block.Kind kind, int number, byte[] page);
  }

  FieldWriter(boolean ofKeys, PageSink sink) {
    this.ofKeys = ofKeys;
    this.sink = sink;
    this.terms = new TermPage.Writer(ofKeys);
  }

  /** The id that the next term gets. */
  int nextId() {
    return nextTerm;
  }

  /** Adds the next term, with its entry if it is a key. */
  void addTerm(byte[] term, int entry) {
    if (terms.bytes() == 0) {
      int length = nextTerm == 1 ? 0 : Arrays.mismatch(lastTerm, term) + 1;
      separators.add(Arrays.copyOf(term, length), 0);
    }
    terms.add(term, entry);
    lastTerm = term;
    boolean many = ++nextTerm - termStarts.topInt() >= TERMS_PER_PAGE;
    finishTerms(ofKeys ? FULL_KEY_BYTES : many ? FULL_BYTES : LONGEST_TERM_PAGE);
  }

  void addWord(byte[] word, Postings.Plain postings) {
    addTerm(word, 0);
    lists.addWord(postings);
    nextList++;
    finishLists(FULL_BYTES);
  }

  /** Adds the positions of the next word of another field. */
  void addPositions(WordPositions.Growing positions) {
    lists.addPositions(positions);
    nextList++;
    finishLists(FULL_BYTES);
  }

  /** Writes the distinct codes, which are the first {@code count} items of an ascending array. */
  void writeCodes(long[] codes, int count) {
    firstCodes = new long[(count + NumberPage.CODES - 1) >>> NumberPage.BITS];
    for (int page = 0; page < firstCodes.length; page++) {
      int from = page << NumberPage.BITS;
      int to = Math.min(count, from + NumberPage.CODES);
      firstCodes[page] = codes[from];
      sink.accept(Block.Kind.VALUES, page, NumberPage.encode(codes, from, to));
    }
  }

  /** Writes each entry's id and, if requested and worthwhile, each id's posting list. */
  void writeIds(char[] ids, int idLimit, boolean withLists) {
    for (int page = 0; page < IdPage.pagesFor(ids.length); page++) {
      int from = page << IdPage.BITS;
      int to = Math.min(ids.length, from + IdPage.ENTRIES);
      sink.accept(Block.Kind.IDS, page, IdPage.encode(ids, from, to));
    }
    if (withLists && idLimit > 2 && idLimit * LEAST_LISTED <= ids.length) {
      invert(ids, idLimit);
    }
  }

  void writeKeyFilter(KeyFilter filter) {
    sink.accept(Block.Kind.KEY_FILTER, 0, filter.encode());
  }

  void finish(FieldStatistics statistics, int idLimit) {
    if (idLimit > 1) {
      finishTerms(1);
      finishLists(1);
      PageDirectory directory =
          new PageDirectory(
              statistics,
              idLimit,
              firstCodes,
              termStarts.toIntArray(),
              nextTerm == 1 ? new byte[0] : separators.finish(),
              listStarts.toIntArray());
      sink.accept(Block.Kind.DIRECTORY, 0, directory.encode());
    }
  }

  private void invert(char[] ids, int idLimit) {
    int[] starts = new int[idLimit + 1];
    for (char id : ids) {
      starts[id]++;
    }
    for (int id = 1; id <= idLimit; id++) {
      starts[id] += starts[id - 1];
    }
    char[] entries = new char[ids.length];
    for (int entry = ids.length - 1; entry >= 0; entry--) {
      entries[--starts[ids[entry]]] = (char) entry;
    }
    while (nextList < idLimit) {
      lists.addValue(entries, starts[nextList], starts[++nextList]);
      finishLists(FULL_BYTES);
    }
  }

  private void finishTerms(int leastBytes) {
    if (terms.bytes() >= leastBytes) {
      sink.accept(Block.Kind.VALUES, termStarts.size() - 1, terms.finish());
      termStarts.add(nextTerm);
    }
  }

  private void finishLists(int leastBytes) {
    if (lists.bytes() >= leastBytes) {
      sink.accept(Block.Kind.LISTS, listStarts.size() - 1, lists.finish());
      listStarts.add(nextList);
    }
  }
}
