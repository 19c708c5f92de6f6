package dev.halite.stores.search;

import static dev.halite.config.indexes.TimePartitioning.CATCH_ALL;
import static java.util.Objects.requireNonNull;

import dev.halite.config.indexes.TimePartitioning;
import dev.halite.config.limits.Deadline;
import dev.halite.stores.search.queries.StoreView;
import dev.halite.stores.search.segments.Pages;
import dev.halite.stores.search.segments.SearchSchema;
import dev.halite.stores.search.segments.Segment;
import dev.halite.stores.search.segments.SegmentView;
import dev.halite.stores.search.segments.TermCursor;
import dev.halite.stores.search.segments.ValueSet;
import dev.halite.stores.search.sets.EntrySet;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Ends the entries of slots that have expired whole, in their own partitions and in the catch-all.
 * Their keys are given out first, and they are deleted once those tombstones are committed: after a
 * crash in between, the keys are simply given out again. Only the writer uses it.
 */
final class SlotSweeper {
  private static final int KEYS_PER_CHECK = 128;

  private final TimePartitions contents;
  private final TimePartitioning time;

  /** For each segment, the entries whose keys have been given out since the last commit. */
  private final Map<Segment, Swept> swept = new HashMap<>();

  private @Nullable Walk walk;

  /** The pages of the current step, which a walk that an earlier one began reads through. */
  private @Nullable Pages pages;

  private boolean unfinished;
  private boolean deleted;

  private record Swept(long slot, long[] words) {}

  /** The keys of a segment that a step did not get through. */
  private record Walk(Segment segment, TermCursor keys) {}

  SlotSweeper(TimePartitions contents, TimePartitioning time) {
    this.contents = contents;
    this.time = time;
  }

  /** Returns whether more is waiting. */
  boolean sweep(long now, Consumer<byte[]> tombstones, Deadline deadline) {
    long firstSlot = time.firstSlot(now);
    unfinished =
        firstSlot > 0
            && contents.hasPartitionBefore(firstSlot)
            && contents.read(view -> sweep(view, firstSlot, tombstones, deadline));
    walk = unfinished ? walk : null;
    return unfinished;
  }

  /** Deletes what has been swept, and returns whether that ends a sweep. */
  boolean commit() {
    deleted |= !swept.isEmpty();
    swept.forEach(
        (segment, done) -> contents.delete(done.slot(), segment, EntrySet.ofWords(done.words())));
    swept.clear();
    boolean ended = deleted && !unfinished;
    deleted &= unfinished;
    return ended;
  }

  private boolean sweep(
      StoreView view, long firstSlot, Consumer<byte[]> tombstones, Deadline deadline) {
    pages = view.pages();
    ValueSet expiredSlots = ValueSet.ofCodes(0, firstSlot - 1, false);
    for (SegmentView segment : view.segments()) {
      if (segment.slot() < firstSlot) {

        EntrySet expired =
            segment.slot() == CATCH_ALL
                ? segment
                    .read(view.pages())
                    .field(SearchSchema.SLOT)
                    .within(expiredSlots, segment.live())
                : segment.live();
        if (!expired.isEmpty() && !giveOut(segment, expired, tombstones, deadline)) {
          return true;
        }
      }
    }
    return false;
  }

  /** Returns whether it got through before the deadline. */
  private boolean giveOut(
      SegmentView segment, EntrySet expired, Consumer<byte[]> tombstones, Deadline deadline) {
    long[] done =
        swept
            .computeIfAbsent(
                segment.segment(),
                key -> new Swept(segment.slot(), new long[EntrySet.wordsFor(Segment.MOST_ENTRIES)]))
            .words();
    EntrySet left = expired.andNot(EntrySet.ofWords(done));
    int count = 0;
    while (count < left.count()) {
      TermCursor keys = keysOf(segment);
      if (!keys.next()) {
        // The rest expired, or came into a tail, after this walk had passed their keys.
        walk = null;
        return false;
      }
      int entry = keys.id();
      if (left.contains(entry)) {
        tombstones.accept(keys.term());
        done[entry >>> 6] |= 1L << entry;
        if (++count % KEYS_PER_CHECK == 0 && deadline.hasPassed()) {
          return false;
        }
      }
    }
    walk = count == 0 ? walk : null;
    return count == 0 || !deadline.hasPassed();
  }

  private TermCursor keysOf(SegmentView view) {
    if (walk == null || !walk.segment().equals(view.segment())) {
      Pages current =
          new Pages(requireNonNull(pages).folder(), key -> requireNonNull(pages).find(key));
      walk = new Walk(view.segment(), view.read(current).terms(SearchSchema.KEY));
    }
    return walk.keys();
  }
}
