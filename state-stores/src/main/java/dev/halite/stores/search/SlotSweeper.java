package dev.halite.stores.search;

import static dev.halite.config.indexes.TimePartitioning.CATCH_ALL;
import static java.util.Objects.requireNonNull;

import dev.halite.config.indexes.TimePartitioning;
import dev.halite.config.limits.Deadline;
import dev.halite.stores.search.queries.views.StoreView;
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
 * Removes the entries of slots that have expired whole, from their own time partitions and from the
 * catch-all. It emits a tombstone for each key first, and deletes the entries once those are
 * committed. After a crash in between, the tombstones are emitted again. Only the writing thread
 * uses it.
 */
final class SlotSweeper {
  private static final int KEYS_PER_CHECK = 128;

  private final TimePartitions partitions;
  private final TimePartitioning time;

  /** For each segment, the entries whose tombstones were emitted since the last commit. */
  private final Map<Segment, Swept> swept = new HashMap<>();

  private @Nullable KeyCursor cursor;

  /** The pages of the current step. A cursor that an earlier step opened reads these too. */
  private @Nullable Pages pages;

  private boolean unfinished;
  private boolean deleted;

  private record Swept(long slot, long[] words) {}

  /** The position in a segment's keys at which the last step stopped. */
  private record KeyCursor(Segment segment, TermCursor keys) {}

  SlotSweeper(TimePartitions partitions, TimePartitioning time) {
    this.partitions = partitions;
    this.time = time;
  }

  /** Returns whether more is waiting. */
  boolean sweep(long now, Consumer<byte[]> tombstones, Deadline deadline) {
    long firstSlot = time.firstSlot(now);
    unfinished =
        firstSlot > 0
            && partitions.hasPartitionBefore(firstSlot)
            && partitions.read(view -> sweep(view, firstSlot, tombstones, deadline));
    cursor = unfinished ? cursor : null;
    return unfinished;
  }

  /** Deletes the entries whose tombstones were emitted, and returns whether that ends a sweep. */
  boolean commit() {
    deleted |= !swept.isEmpty();
    swept.forEach(
        (segment, done) -> partitions.delete(done.slot(), segment, EntrySet.ofWords(done.words())));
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
        if (!expired.isEmpty() && !emitTombstones(segment, expired, tombstones, deadline)) {
          return true;
        }
      }
    }
    return false;
  }

  /** Returns whether all tombstones were emitted before the deadline. */
  private boolean emitTombstones(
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
        // Remaining entries expired, or were added to a tail, after the cursor passed their keys.
        cursor = null;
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
    cursor = count == 0 ? cursor : null;
    return count == 0 || !deadline.hasPassed();
  }

  private TermCursor keysOf(SegmentView view) {
    if (cursor == null || !cursor.segment().equals(view.segment())) {
      Pages current =
          new Pages(requireNonNull(pages).folder(), key -> requireNonNull(pages).find(key));
      cursor = new KeyCursor(view.segment(), view.read(current).terms(SearchSchema.KEY));
    }
    return cursor.keys();
  }
}
