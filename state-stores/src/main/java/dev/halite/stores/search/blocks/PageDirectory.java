package dev.halite.stores.search.blocks;

import dev.halite.serdes.bytes.ByteReader;
import dev.halite.serdes.bytes.ByteWriter;
import dev.halite.stores.search.pages.Packed;
import dev.halite.stores.search.pages.TermPage;
import dev.halite.stores.search.segments.FieldStatistics;

/**
 * The index of a field's pages. A field without values stores none.
 *
 * <p>Numbers that lie close together need no pages of values: an id is then the code less the
 * lowest, plus one.
 *
 * <pre>
 * version, has NULL, signed min, signed max, limit of ids,
 * count of pages of numbers, for each: its first code less the last page's, or less the min;
 * count of pages of terms, the count of terms in each; length and bytes of the separators;
 * count of pages of lists, the count of lists in each
 * </pre>
 *
 * <p>The numbers 5 and 6, with one page of lists, are {@code 01 00 0a 0c 03 00 00 00 01 02}.
 *
 * @param termStarts the first id of each page of terms, and then the limit
 * @param separators a {@link TermPage} with, for each page of terms, bytes above all earlier terms
 *     and at most its own first
 * @param listStarts the first id of each page of lists, and then the limit
 */
record PageDirectory(
    FieldStatistics statistics,
    int idLimit,
    long[] firstCodes,
    int[] termStarts,
    byte[] separators,
    int[] listStarts) {
  static final int[] NO_PAGES = {1};
  static final PageDirectory EMPTY =
      new PageDirectory(FieldStatistics.ONLY_NULL, 1, new long[0], NO_PAGES, new byte[0], NO_PAGES);

  static PageDirectory decode(byte[] bytes) {
    ByteReader in = Packed.FORMAT.open(bytes);
    boolean hasNull = in.readByte() != 0;
    FieldStatistics statistics = new FieldStatistics(in.readSigned(), in.readSigned(), hasNull);
    int idLimit = in.readCount();
    long[] firstCodes = new long[in.readCount()];
    for (int page = 0; page < firstCodes.length; page++) {
      firstCodes[page] = (page == 0 ? statistics.min() : firstCodes[page - 1]) + in.readUnsigned();
    }
    return new PageDirectory(
        statistics, idLimit, firstCodes, readStarts(in), in.readBytes(), readStarts(in));
  }

  byte[] encode() {
    ByteWriter out = Packed.FORMAT.newWriter().writeByte(statistics.hasNull() ? 1 : 0);
    out.writeSigned(statistics.min()).writeSigned(statistics.max()).writeUnsigned(idLimit);
    out.writeUnsigned(firstCodes.length);
    for (int page = 0; page < firstCodes.length; page++) {
      out.writeUnsigned(firstCodes[page] - (page == 0 ? statistics.min() : firstCodes[page - 1]));
    }
    writeStarts(out, termStarts);
    writeStarts(out.writeBytes(separators), listStarts);
    return out.toArray();
  }

  int valuePages() {
    return firstCodes.length + termStarts.length - 1;
  }

  int listPages() {
    return listStarts.length - 1;
  }

  /** The only page that could hold a term. */
  int pageOf(byte[] term) {
    return valuePages() == 1 ? 0 : floor(new TermPage(separators).search(term));
  }

  long heapBytes() {
    return separators.length + 12L * (valuePages() + listPages()) + 200;
  }

  /** Converts a binary search's result to the index of the last item at or below the search key. */
  static int floor(int searched) {
    return searched >= 0 ? searched : -searched - 2;
  }

  private static int[] readStarts(ByteReader in) {
    int[] starts = new int[in.readCount() + 1];
    starts[0] = 1;
    for (int page = 1; page < starts.length; page++) {
      starts[page] = starts[page - 1] + in.readCount();
    }
    return starts;
  }

  private static void writeStarts(ByteWriter out, int[] starts) {
    out.writeUnsigned(starts.length - 1);
    for (int page = 1; page < starts.length; page++) {
      out.writeUnsigned(starts[page] - starts[page - 1]);
    }
  }
}
