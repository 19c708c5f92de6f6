package dev.halite.stores.search.sets;

/** Sorts numbers, each with an attached item, in passes over only the bits in which they differ. */
public final class RadixSort {
  private static final int DIGIT_BITS = 11;
  private static final int DIGITS = 1 << DIGIT_BITS;
  private static final int FEWEST_BY_DIGITS = 96;

  private RadixSort() {}

  /** Sorts a range of keys as unsigned numbers. Items move with their keys. */
  public static void sort(long[] keys, int[] items, int from, int to) {
    if (to - from < FEWEST_BY_DIGITS) {
      insert(keys, items, from, to);
      return;
    }
    long varying = 0;
    for (int at = from; at < to; at++) {
      varying |= keys[at] ^ keys[from];
    }
    Run source = new Run(keys, items, from);
    Run target = new Run(new long[to - from], new int[to - from], 0);
    while (varying != 0) {
      int shift = Long.numberOfTrailingZeros(varying);
      distribute(source, target, to - from, shift);
      varying &= ~((DIGITS - 1L) << shift);
      Run sorted = target;
      target = source;
      source = sorted;
    }
    System.arraycopy(source.keys(), source.start(), keys, from, to - from);
    System.arraycopy(source.items(), source.start(), items, from, to - from);
  }

  private record Run(long[] keys, int[] items, int start) {}

  private static void distribute(Run source, Run target, int count, int shift) {
    long[] keys = source.keys();
    int end = source.start() + count;
    int[] places = new int[DIGITS];
    for (int at = source.start(); at < end; at++) {
      places[(int) (keys[at] >>> shift) & (DIGITS - 1)]++;
    }
    for (int digit = 0, next = target.start(); digit < DIGITS; digit++) {
      next += places[digit];
      places[digit] = next - places[digit];
    }
    for (int at = source.start(); at < end; at++) {
      int place = places[(int) (keys[at] >>> shift) & (DIGITS - 1)]++;
      target.keys()[place] = keys[at];
      target.items()[place] = source.items()[at];
    }
  }

  private static void insert(long[] keys, int[] items, int from, int to) {
    for (int next = from + 1; next < to; next++) {
      long key = keys[next];
      int item = items[next];
      int at = next;
      for (; at > from && Long.compareUnsigned(keys[at - 1], key) > 0; at--) {
        keys[at] = keys[at - 1];
        items[at] = items[at - 1];
      }
      keys[at] = key;
      items[at] = item;
    }
  }
}
