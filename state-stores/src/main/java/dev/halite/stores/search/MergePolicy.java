package dev.halite.stores.search;

import dev.halite.stores.search.blocks.Block;
import dev.halite.stores.search.segments.SegmentView;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Chooses which segments of a time partition become one block. A tail absorbs the smallest blocks,
 * each at most twice the size of all before it, so an entry is rewritten a logarithmic number of
 * times. Blocks of which a third is deleted are rewritten too, a few at a time.
 */
record MergePolicy(SegmentLimits limits) {
  private static final int MOST_REWRITTEN = 4;

  /** Returns the groups to merge. Each tail, and each segment without live entries, is in one. */
  List<List<SegmentView>> plan(List<SegmentView> segments) {
    List<List<SegmentView>> groups = new ArrayList<>();
    List<SegmentView> blocks = new ArrayList<>();
    List<SegmentView> tails = new ArrayList<>();
    for (SegmentView segment : segments) {
      if (segment.liveCount() == 0) {
        groups.add(List.of(segment));
      } else {
        (segment.segment() instanceof Block ? blocks : tails).add(segment);
      }
    }
    blocks.sort(Comparator.comparingInt(SegmentView::liveCount));
    for (SegmentView tail : tails) {
      groups.add(grow(tail, blocks));
    }
    for (int rewritten = 0; rewritten < MOST_REWRITTEN; rewritten++) {
      blocks.stream()
          .filter(block -> block.liveCount() * 3 <= block.size() * 2)
          .findFirst()
          .ifPresent(
              sparse -> {
                blocks.remove(sparse);
                groups.add(grow(sparse, blocks));
              });
    }
    return groups;
  }

  /** Builds the group of one segment, and removes the blocks that join it from a sorted list. */
  private List<SegmentView> grow(SegmentView first, List<SegmentView> blocks) {
    List<SegmentView> group = new ArrayList<>(List.of(first));
    int entries = first.liveCount();
    long bytes = first.bytes();
    while (!blocks.isEmpty()) {
      SegmentView next = blocks.get(0);
      if (next.liveCount() > 2 * entries
          || entries + next.liveCount() > limits.blockEntries()
          || bytes + next.bytes() > limits.blockBytes()) {
        break;
      }
      group.add(0, blocks.remove(0));
      entries += next.liveCount();
      bytes += next.bytes();
    }
    return group;
  }
}
