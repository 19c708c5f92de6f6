package dev.halite.stores.search.segments;

import dev.halite.stores.search.pages.KeyFilter;
import dev.halite.stores.search.sets.TermTable;
import java.util.Arrays;
import java.util.function.IntConsumer;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Keys to be looked for in one segment after another. Those that are found leave the batch. */
public final class KeyBatch {
  private byte[][] keys = new byte[8][];
  private long[] probes = new long[KeyFilter.PROBE * keys.length];
  private int count;
  private boolean slow;

  public void add(byte[] key) {
    if (count == keys.length) {
      keys = Arrays.copyOf(keys, 2 * count);
      probes = Arrays.copyOf(probes, KeyFilter.PROBE * keys.length);
    }
    KeyFilter.prepare(TermTable.hashOf(key), probes, KeyFilter.PROBE * count);
    keys[count++] = key;
  }

  public int count() {
    return count;
  }

  /** Notes that a filter had to be read from disk for this batch. */
  public void markSlow() {
    slow = true;
  }

  public boolean wasSlow() {
    return slow;
  }

  /**
   * Removes a segment's keys from this batch, and calls the action with their entries.
   *
   * @param entryOf gives the entry of a key, or {@link SegmentReader#ABSENT}
   */
  public void resolve(
      @Nullable KeyFilter filter, ToIntFunction<byte[]> entryOf, IntConsumer action) {
    for (int at = passing(filter, count); at >= 0; at = passing(filter, at)) {
      int entry = entryOf.applyAsInt(keys[at]);
      if (entry != SegmentReader.ABSENT) {
        action.accept(entry);
        keys[at] = keys[--count];
        System.arraycopy(
            probes, KeyFilter.PROBE * count, probes, KeyFilter.PROBE * at, KeyFilter.PROBE);
      }
    }
  }

  /** The index of the last key before {@code before} that the filter may hold, or -1. */
  private int passing(@Nullable KeyFilter filter, int before) {
    int at = before - 1;
    while (filter != null && at >= 0 && !filter.mayHold(probes, KeyFilter.PROBE * at)) {
      at--;
    }
    return at;
  }
}
