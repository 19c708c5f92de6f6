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
 * <p>A key has at most one live entry, in the last segment that has the key at all. Looking for a
 * key in sealed segments is put off and done for many keys at once, so {@link #settle} must come
 * before any read.
 */
final class TimePartition {
  private static final int MOST_UNSETTLED = 32;

  /** Once key filters do not all fit the cache, each batch reads them again, and so is larger. */
  private static final int MOST_UNSETTLED_UNCACHED = 16_384;

  private final long slot;
  private final SearchSchema schema;
  private final Pages pages;

  /** The oldest first, without the growing tail. */
  private final List<LiveSegment> sealed = new ArrayList<>();

  private KeyBatch unsettled = new KeyBatch();
  private int slowBatches;

  /** No key is above the first, and no sealed one above the second. New keys often ascend. */
  private byte[] highestKey = {};

  private byte[] highestSealedKey = {};

  private @Nullable Growing growing;

  private record Growing(Tail tail, LiveSegment member) {}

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
  void settle() {
    if (unsettled.count() == 0) {
      return;
    }
    for (int index = sealed.size() - 1; index >= 0 && unsettled.count() > 0; index--) {
      LiveSegment member = sealed.get(index);
      member.segment().read(member.segment().size(), pages).claim(unsettled, member::delete);
    }
    slowBatches = unsettled.wasSlow() ? slowBatches + 1 : 0;
    unsettled = new KeyBatch();
  }

  /** Ends the growth of the tail. The next entry starts another. */
  void freeze() {
    settle();
    if (growing != null) {
      sealed.add(growing.member());
      highestSealedKey = highestKey;
      growing = null;
    }
  }

  /** The oldest first. */
  List<LiveSegment> members() {
    List<LiveSegment> members = new ArrayList<>(sealed);
    if (growing != null) {
      members.add(growing.member());
    }
    return members;
  }

  /** A view of each member, the oldest first, that lacks the entries of some keys. */
  List<SegmentView> viewsWithout(List<byte[]> keys) {
    settle();
    KeyBatch hidden = new KeyBatch();
    keys.forEach(hidden::add);
    List<SegmentView> views = new ArrayList<>();
    for (LiveSegment member : Lists.reverse(members())) {
      views.add(hidden.count() == 0 ? member.view() : member.viewWithout(hidden, pages));
    }
    return Lists.reverse(views);
  }

  /** Adds a block that was on disk, before any entry is put. */
  void addStored(LiveSegment member, byte[] lastKey) {
    sealed.add(member);
    highestKey = higher(highestKey, lastKey);
    highestSealedKey = highestKey;
  }

  /** Adds a block that was made of sealed segments. */
  void addSealed(LiveSegment member) {
    sealed.add(member);
  }

  void removeSealed(LiveSegment member) {
    sealed.remove(member);
  }

  boolean isEmpty() {
    return sealed.isEmpty() && growing == null;
  }

  private void supersede(byte[] key, int entryInTail) {
    if (growing != null && entryInTail != SegmentReader.ABSENT) {
      growing.member().delete(entryInTail);
    } else if (Arrays.compareUnsigned(key, highestSealedKey) <= 0) {
      unsettled.add(key);
      if (unsettled.count() >= (slowBatches > 1 ? MOST_UNSETTLED_UNCACHED : MOST_UNSETTLED)) {
        settle();
      }
    }
  }

  private static byte[] higher(byte[] left, byte[] right) {
    return Arrays.compareUnsigned(left, right) >= 0 ? left : right;
  }
}
