package dev.halite.stores.search.blocks;

import dev.halite.stores.search.segments.FieldReader;
import dev.halite.stores.search.segments.FieldStatistics;
import dev.halite.stores.search.sets.EntrySet;
import dev.halite.stores.search.sets.RadixSort;
import java.util.List;

/** Merges one numeric field of several segments: collects and writes their live entries' codes. */
final class NumberMerge {
  /** Offsets from the lowest code serve as ids, unless the span is this many times the count. */
  private static final int MOST_SPARSE = 4;

  private final int size;
  private final long[] codes;
  private final int[] entries;
  private int count;
  private long min = Long.MAX_VALUE;
  private long max = Long.MIN_VALUE;

  NumberMerge(List<MergeSource> sources, int field, int size) {
    this.size = size;
    codes = new long[size];
    entries = new int[size];
    for (MergeSource source : sources) {
      FieldReader reader = source.reader().field(field);
      EntrySet having = reader.notNull(source.live());
      char[] own = having.sorted();
      long[] read = count == 0 ? codes : new long[having.count()];
      reader.codesOf(own, having.count(), read);
      for (int at = 0; at < having.count(); at++) {
        min = Math.min(min, read[at]);
        max = Math.max(max, read[at]);
        codes[count] = read[at];
        entries[count++] = source.destinations()[own[at]];
      }
    }
  }

  /**
   * The code of each entry of the new block, or 0 for NULL. The codes must fit an int. Call this
   * before {@link #write}.
   */
  int[] byEntry() {
    int[] byEntry = new int[size];
    for (int at = 0; at < count; at++) {
      byEntry[entries[at]] = (int) codes[at];
    }
    return byEntry;
  }

  void write(FieldWriter writer, boolean withLists) {
    if (count == 0) {
      return;
    }
    char[] ids = new char[size];
    int idLimit;
    if (Long.compareUnsigned(max - min, Math.min(Character.MAX_VALUE, MOST_SPARSE * count)) < 0) {
      for (int at = 0; at < count; at++) {
        ids[entries[at]] = (char) (codes[at] - min + 1);
      }
      idLimit = (int) (max - min) + 2;
    } else {
      idLimit = number(ids) + 1;
      writer.writeCodes(codes, idLimit - 1);
    }
    writer.writeIds(ids, idLimit, withLists);
    writer.finish(new FieldStatistics(min, max, count < size), idLimit);
  }

  /**
   * Sets each entry's id to the rank of its code, moves the distinct codes to the start of {@code
   * codes}, and returns their count.
   */
  private int number(char[] ids) {
    for (int at = 0; at < count; at++) {
      codes[at] -= min;
    }
    RadixSort.sort(codes, entries, 0, count);
    int distinct = 0;
    for (int at = 0; at < count; at++) {
      long code = codes[at] + min;
      if (distinct == 0 || code != codes[distinct - 1]) {
        codes[distinct++] = code;
      }
      ids[entries[at]] = (char) distinct;
    }
    return distinct;
  }
}
