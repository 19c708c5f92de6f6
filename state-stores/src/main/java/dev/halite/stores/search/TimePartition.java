package dev.halite.stores.search;

import com.google.common.collect.Lists;
import dev.halite.serdes.entries.Entry;
import dev.halite.stores.search.segments.KeyBatch;
import dev.halite.stores.search.segments.Pages;
import dev.halite.stores.search.segments.SearchSchema;
import dev.halite.stores.search.segments.SegmentReader;
import dev.halite.stores.search.segments.SegmentView;
import dev.halite.stores.search.sets.EntrySet;
import dev.halite.stores.search.tails.Tail;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The segments of one slot, or of the catch-all. The store's lock guards it.
 *
 * <p>A key has at most one live entry, in the last segment that has the key at all. Deletes in
 * sealed segments are deferred, and looked up for many keys at once, so {@link
 * #applyPendingDeletes} must come before any read.
 */
final class TimePartition {
  private static final int MOST_PENDING = 32;

  /** The larger batch of deletes for when key filters overflow the cache and must be reread. */
  private static final int MOST_PENDING_UNCACHED = 16_384;

  private final long slot;
  private final SearchSchema schema;
  private final Pages pages;

  /** The segments other than the growing tail, the oldest first. */
  private final List<LiveSegment> sealed = new ArrayList<>();

  private KeyBatch pendingDeletes = new KeyBatch();
  private int slowBatches;

  /** Upper bounds of all keys and of the sealed keys. A key above them needs no lookup. */
  private byte[] highestKey = {};

  private byte[] highestSealedKey = {};

  private @Nullable Growing growing;

  private record Growing(Tail tail, LiveSegment live) {}

  TimePartition(long slot, SearchSchema schema, Pages pages) {
    this.slot = slot;
    this.schema = schema;
    this.pages = pages;
  }

  /**
   * Adds an entry, in place of any with its key.
   *
   * @return the bytes by which the tail grew
   */
  long put(byte[] key, Entry entry, long entrySlot) {
    if (growing == null) {
      Tail tail = new Tail(schema);
      growing = new Growing(tail, new LiveSegment(slot, tail, EntrySet.NONE));
    }
    Tail tail = growing.tail();
    long before = tail.bytes();
    highestKey = higher(highestKey, key);
    supersede(key, tail.add(key, entry, entrySlot == slot ? null : Long.valueOf(entrySlot)));
    return tail.bytes() - before;
  }

  void remove(byte[] key) {
    supersede(key, growing == null ? SegmentReader.ABSENT : growing.tail().entryOf(key));
  }

  boolean isFull(SegmentLimits limits) {
    return growing != null
        && (growing.tail().size() >= limits.tailEntries()
            || growing.tail().bytes() >= limits.tailBytes());
  }

  /** Deletes the sealed entries that have been replaced or removed. */
  void applyPendingDeletes() {
    if (pendingDeletes.count() == 0) {
      return;
    }
    for (int index = sealed.size() - 1; index >= 0 && pendingDeletes.count() > 0; index--) {
      LiveSegment live = sealed.get(index);
      live.segment().read(live.segment().size(), pages).resolve(pendingDeletes, live::delete);
    }
    slowBatches = pendingDeletes.wasSlow() ? slowBatches + 1 : 0;
    pendingDeletes = new KeyBatch();
  }

  /** Freezes the tail. The next entry starts a new one. */
  void freeze() {
    applyPendingDeletes();
    if (growing != null) {
      sealed.add(growing.live());
      highestSealedKey = highestKey;
      growing = null;
    }
  }

  /** All segments, the oldest first. */
  List<LiveSegment> segments() {
    List<LiveSegment> segments = new ArrayList<>(sealed);
    if (growing != null) {
      segments.add(growing.live());
    }
    return segments;
  }

  /** A view of each segment, the oldest first, that hides the entries of some keys. */
  List<SegmentView> viewsWithout(List<byte[]> keys) {
    applyPendingDeletes();
    KeyBatch hidden = new KeyBatch();
    keys.forEach(hidden::add);
    List<SegmentView> views = new ArrayList<>();
    for (LiveSegment segment : Lists.reverse(segments())) {
      views.add(hidden.count() == 0 ? segment.view() : segment.viewWithout(hidden, pages));
    }
    return Lists.reverse(views);
  }

  /** Adds a block that was on disk, before any entry is put. */
  void addStored(LiveSegment segment, byte[] lastKey) {
    sealed.add(segment);
    highestKey = higher(highestKey, lastKey);
    highestSealedKey = highestKey;
  }

  /** Adds a block that was made of sealed segments. */
  void addSealed(LiveSegment segment) {
    sealed.add(segment);
  }

  void removeSealed(LiveSegment segment) {
    sealed.remove(segment);
  }

  boolean isEmpty() {
    return sealed.isEmpty() && growing == null;
  }

  private void supersede(byte[] key, int entryInTail) {
    if (growing != null && entryInTail != SegmentReader.ABSENT) {
      growing.live().delete(entryInTail);
    } else if (Arrays.compareUnsigned(key, highestSealedKey) <= 0) {
      pendingDeletes.add(key);
      if (pendingDeletes.count() >= (slowBatches > 1 ? MOST_PENDING_UNCACHED : MOST_PENDING)) {
        applyPendingDeletes();
      }
    }
  }

  private static byte[] higher(byte[] left, byte[] right) {
    return Arrays.compareUnsigned(left, right) >= 0 ? left : right;
  }
}
