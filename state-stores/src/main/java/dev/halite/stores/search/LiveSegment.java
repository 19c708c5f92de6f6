package dev.halite.stores.search;

import dev.halite.stores.search.segments.KeyBatch;
import dev.halite.stores.search.segments.Pages;
import dev.halite.stores.search.segments.Segment;
import dev.halite.stores.search.segments.SegmentView;
import dev.halite.stores.search.segments.TextTotals;
import dev.halite.stores.search.sets.EntrySet;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A segment of a time partition, with its deletes. The store's lock guards it. */
final class LiveSegment {
  private final long slot;
  private final Segment segment;
  private final Map<Integer, TextTotals> lastTotals = new ConcurrentHashMap<>();
  private long[] deleted;
  private boolean hasNewDeletes;
  private @Nullable SegmentView view;

  /** {@code stored} holds the deletes that are on disk already. */
  LiveSegment(long slot, Segment segment, EntrySet stored) {
    this.slot = slot;
    this.segment = segment;
    this.deleted = stored.words().clone();
  }

  Segment segment() {
    return segment;
  }

  void delete(int entry) {
    if (entry >>> 6 >= deleted.length) {
      deleted = Arrays.copyOf(deleted, EntrySet.wordsFor(segment.size()));
    }
    if ((deleted[entry >>> 6] & (1L << entry)) == 0) {
      deleted[entry >>> 6] |= 1L << entry;
      hasNewDeletes = true;
      view = null;
    }
  }

  SegmentView view() {
    if (view == null || view.size() != segment.size()) {
      view = new SegmentView(slot, segment, deleted, lastTotals);
    }
    return view;
  }

  /** A view without the batch's keys. Keys found in this segment are removed from the batch. */
  SegmentView viewWithout(KeyBatch keys, Pages pages) {
    int before = keys.count();
    long[] hidden = Arrays.copyOf(deleted, EntrySet.wordsFor(segment.size()));
    segment.read(segment.size(), pages).resolve(keys, entry -> hidden[entry >>> 6] |= 1L << entry);
    return keys.count() == before ? view() : new SegmentView(slot, segment, hidden, lastTotals);
  }

  /** Returns whether entries have been deleted since the last call, for a checkpoint. */
  boolean takeDeletes() {
    boolean had = hasNewDeletes;
    hasNewDeletes = false;
    return had;
  }
}
