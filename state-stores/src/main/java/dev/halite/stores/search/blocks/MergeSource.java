package dev.halite.stores.search.blocks;

import dev.halite.stores.search.segments.Pages;
import dev.halite.stores.search.segments.SegmentReader;
import dev.halite.stores.search.segments.SegmentView;
import dev.halite.stores.search.sets.EntrySet;
import java.util.Arrays;

/**
 * A segment whose live entries go into a new block.
 *
 * @param destinations each entry's number in the new block, or {@link #DROPPED}
 */
record MergeSource(SegmentReader reader, EntrySet live, int[] destinations) {
  static final int DROPPED = -1;

  /** Wraps a segment whose live entries are numbered from {@code first} in the new block. */
  static MergeSource of(SegmentView view, Pages pages, int first) {
    int[] destinations = new int[view.size()];
    Arrays.fill(destinations, DROPPED);
    char[] live = view.live().sorted();
    for (int at = 0; at < view.liveCount(); at++) {
      destinations[live[at]] = first + at;
    }
    return new MergeSource(
        view.read(pages), EntrySet.ofSorted(live, view.liveCount()), destinations);
  }
}
