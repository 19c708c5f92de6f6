package dev.halite.stores.search.blocks;

import dev.halite.stores.search.sets.EntrySet;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/** Ascending, disjoint ranges of ids. The end of each is exclusive. */
final class IdRanges {
  private final IntArrayList edges = new IntArrayList(2);
  private int ids;

  static IdRanges of(int from, int to) {
    IdRanges ranges = new IdRanges();
    ranges.add(from, to);
    return ranges;
  }

  /** Adds a range, which may be empty, after all earlier ones. */
  void add(int from, int to) {
    if (from < to) {
      ids += to - from;
      if (!edges.isEmpty() && edges.topInt() == from) {
        edges.popInt();
      } else {
        edges.add(from);
      }
      edges.add(to);
    }
  }

  int count() {
    return edges.size() / 2;
  }

  /** The count of ids in all ranges. */
  int ids() {
    return ids;
  }

  int from(int range) {
    return edges.getInt(2 * range);
  }

  int to(int range) {
    return edges.getInt(2 * range + 1);
  }

  /** The entries whose id (in the parallel array, which is overwritten) is in a range. */
  EntrySet pick(char[] entries, char[] idAt, int idLimit) {
    int kept = 0;
    if (count() == 1) {
      int low = from(0);
      int high = to(0) - 1;
      for (int at = 0; at < idAt.length; at++) {
        int id = idAt[at];
        idAt[kept] = entries[at];
        kept += ~((id - low) | (high - id)) >>> 31;
      }
      return EntrySet.ofSorted(idAt, kept);
    }
    byte[] passes = new byte[idLimit];
    for (int range = 0; range < count(); range++) {
      Arrays.fill(passes, from(range), to(range), (byte) 1);
    }
    for (int at = 0; at < idAt.length; at++) {
      int id = idAt[at];
      idAt[kept] = entries[at];
      kept += passes[id];
    }
    return EntrySet.ofSorted(idAt, kept);
  }
}
