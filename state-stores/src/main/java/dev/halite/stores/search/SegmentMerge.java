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

  /** The block, with the deletes that came while it was built. It needs the store's lock. */
  Optional<LiveSegment> toMember() {
    if (block == null) {
      return Optional.empty();
    }
    LiveSegment member = new LiveSegment(slot(), block, EntrySet.NONE);
    for (int source = 0; source < sources.size(); source++) {
      Captured captured = sources.get(source);
      EntrySet since = captured.view().live().andNot(captured.member().view().live());
      writer.follow(source, since, member::delete);
    }
    return Optional.of(member);
  }
}
