package dev.halite.stores.search.blocks;

import com.google.common.primitives.Longs;
import dev.halite.stores.search.pages.NumberPage;
import dev.halite.stores.search.segments.Pages;
import dev.halite.stores.search.segments.ValueEncoding;
import dev.halite.stores.search.segments.ValueSet;
import dev.halite.stores.search.sets.TermTable;
import java.util.Arrays;
import java.util.function.LongUnaryOperator;

/** A block's field of values that have codes. */
final class NumberField extends BlockField {
  private final ValueEncoding.AsNumber encoding;
  private final long[] firstCodes;

  NumberField(StoredField stored, Pages pages, ValueEncoding.AsNumber encoding) {
    super(stored, pages);
    this.encoding = encoding;
    this.firstCodes = directory.firstCodes();
  }

  @Override
  public void codesOf(char[] entries, int count, long[] codes) {
    char[] ids = new char[count];
    idsOf(entries, count, ids);
    if (firstCodes.length == 0) {
      long base = statistics().min() - 1;
      for (int at = 0; at < count; at++) {
        codes[at] = base + ids[at];
      }
      return;
    }
    byte[][] read = new byte[firstCodes.length][];
    for (int at = 0; at < count; at++) {
      int index = ids[at] - 1;
      int page = index >>> NumberPage.BITS;
      if (read[page] == null) {
        read[page] = stored.values(page, pages);
      }
      codes[at] = NumberPage.codeAt(read[page], index & (NumberPage.CODES - 1));
    }
  }

  @Override
  public char[] runsOfIds(LongUnaryOperator lastOfRun) {
    char[] runs = new char[directory.idLimit()];
    for (int id = 1, run = 1, next; id < runs.length; id = next, run++) {
      long code = codeOf(id);
      long last = lastOfRun.applyAsLong(code);
      next =
          last == code ? id + 1 : last >= statistics().max() ? runs.length : firstIdFrom(last + 1);
      Arrays.fill(runs, id, next, (char) run);
    }
    return runs;
  }

  @Override
  public Object valueOf(int id) {
    return encoding.decoder().apply(codeOf(id));
  }

  @Override
  public int numberOf(int id, TermTable table) {
    return table.add(Longs.toByteArray(codeOf(id)));
  }

  @Override
  void addIds(ValueSet values, IdRanges ranges) {
    for (int range = 0; range < values.codeRanges(); range++) {
      long high = values.highCode(range);
      ranges.add(
          firstIdFrom(values.lowCode(range)),
          high >= statistics().max() ? directory.idLimit() : firstIdFrom(high + 1));
    }
  }

  private long codeOf(int id) {
    int index = id - 1;
    return firstCodes.length == 0
        ? statistics().min() + index
        : NumberPage.codeAt(
            stored.values(index >>> NumberPage.BITS, pages), index & (NumberPage.CODES - 1));
  }

  /** The id of the first code at or above this one, or the limit of ids. */
  private int firstIdFrom(long code) {
    if (code <= statistics().min() || code > statistics().max()) {
      return code <= statistics().min() ? 1 : directory.idLimit();
    } else if (firstCodes.length == 0) {
      return (int) (code - statistics().min()) + 1;
    }
    int page = PageDirectory.floor(Arrays.binarySearch(firstCodes, code));
    int first = (page << NumberPage.BITS) + 1;
    int count = Math.min(NumberPage.CODES, directory.idLimit() - first);
    return first + NumberPage.countBelow(stored.values(page, pages), count, code);
  }
}
