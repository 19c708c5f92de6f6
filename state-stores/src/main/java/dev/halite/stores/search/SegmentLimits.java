package dev.halite.stores.search;

import dev.halite.stores.search.segments.Segment;

/** How large segments grow. A full tail makes a full block, which is never merged. */
record SegmentLimits(int tailEntries, long tailBytes, int blockEntries, long blockBytes) {
  static final SegmentLimits DEFAULT =
      new SegmentLimits(Segment.MOST_ENTRIES, 32L << 20, Segment.MOST_ENTRIES, 32L << 20);
}
