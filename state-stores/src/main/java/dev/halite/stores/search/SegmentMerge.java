package dev.halite.stores.search;

import dev.halite.stores.search.TimePartitions.Captured;
import dev.halite.stores.search.blocks.Block;
import dev.halite.stores.search.blocks.BlockWriter;
import dev.halite.stores.search.sets.EntrySet;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Segments of one time partition, and the block that was made of them.
 *
 * @param block null if they had no live entry
 */
record SegmentMerge(List<Captured> sources, BlockWriter writer, @Nullable Block block) {
  long slot() {
    return sources.get(0).view().slot();
  }

  /** The new block, with the deletes made while it was built. Needs the store's lock. */
  Optional<LiveSegment> toLiveSegment() {
    if (block == null) {
      return Optional.empty();
    }
    LiveSegment segment = new LiveSegment(slot(), block, EntrySet.NONE);
    for (int source = 0; source < sources.size(); source++) {
      Captured captured = sources.get(source);
      EntrySet since = captured.view().live().andNot(captured.segment().view().live());
      writer.follow(source, since, segment::delete);
    }
    return Optional.of(segment);
  }
}
