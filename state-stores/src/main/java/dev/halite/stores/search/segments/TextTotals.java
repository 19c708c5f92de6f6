package dev.halite.stores.search.segments;

import dev.halite.stores.search.sets.EntrySet;
import it.unimi.dsi.fastutil.chars.CharArrayList;

/**
 * The count of the texts in some entries, and of the words in them.
 *
 * @param size the segment's size when they were counted
 */
public record TextTotals(int size, EntrySet entries, long texts, long words) {
  static final TextTotals NONE = new TextTotals(0, EntrySet.NONE, 0, 0);

  /** The totals of other entries of the same segment. Only the difference is read. */
  TextTotals movedTo(int newSize, EntrySet others, FieldReader lengths) {
    EntrySet added = lengths.notNull(difference(others, entries));
    EntrySet removed = lengths.notNull(difference(entries, others));
    return new TextTotals(
        newSize,
        others.inBits(),
        texts + added.count() - removed.count(),
        words + sum(lengths, added) - sum(lengths, removed));
  }

  /** As {@link EntrySet#andNot}, for a result that is nearly always tiny. */
  private static EntrySet difference(EntrySet left, EntrySet right) {
    long[] own = left.words();
    long[] other = right.words();
    CharArrayList found = new CharArrayList();
    for (int index = 0; index < own.length; index++) {
      long word = index < other.length ? own[index] & ~other[index] : own[index];
      for (; word != 0; word &= word - 1) {
        found.add((char) ((index << 6) + Long.numberOfTrailingZeros(word)));
      }
    }
    return EntrySet.ofSorted(found.elements(), found.size());
  }

  private static long sum(FieldReader lengths, EntrySet entries) {
    long[] codes = new long[entries.count()];
    lengths.codesOf(entries.sorted(), codes.length, codes);
    long sum = 0;
    for (long code : codes) {
      sum += code;
    }
    return sum;
  }
}
