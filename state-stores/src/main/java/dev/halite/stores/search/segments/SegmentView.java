package dev.halite.stores.search.segments;

import dev.halite.stores.search.sets.EntrySet;
import dev.halite.stores.search.sets.Postings;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** A segment and its deletes at one moment. Queries share it until either changes. */
public final class SegmentView {
  /** Counts below this are cheap to compute, and are not cached. */
  private static final int LEAST_REMEMBERED_COUNT = 64;

  private static final int MOST_REMEMBERED_WORDS = 512;

  private final long slot;
  private final Segment segment;
  private final int size;
  private final long bytes;
  private final EntrySet live;
  private final Map<Integer, TextTotals> lastTotals;
  private final Map<Word, Integer> liveCounts = new ConcurrentHashMap<>();

  /**
   * Captures the segment's current size and deletes.
   *
   * @param deleted a bit for each deleted entry
   * @param lastTotals the latest totals of each field of lengths, shared by the segment's views
   */
  public SegmentView(
      long slot, Segment segment, long[] deleted, Map<Integer, TextTotals> lastTotals) {
    this.slot = slot;
    this.segment = segment;
    this.size = segment.size();
    this.bytes = segment.bytes();
    this.live = EntrySet.below(size, deleted);
    this.lastTotals = lastTotals;
  }

  /** The segment's time partition. */
  public long slot() {
    return slot;
  }

  public Segment segment() {
    return segment;
  }

  public int size() {
    return size;
  }

  public long bytes() {
    return bytes;
  }

  public int liveCount() {
    return live.count();
  }

  public EntrySet live() {
    return live;
  }

  public EntrySet deleted() {
    return EntrySet.below(size, live.words());
  }

  public SegmentReader read(Pages pages) {
    return segment.read(size, pages);
  }

  /** How many live entries have a word. The count of a common word is cached for all queries. */
  public int liveCountOf(Word word, Supplier<Postings> postings) {
    Integer known = liveCounts.get(word);
    if (known != null) {
      return known;
    }
    Postings having = postings.get();
    int count = live.count() == size ? having.count() : having.countIn(live);
    if (count >= LEAST_REMEMBERED_COUNT && liveCounts.size() < MOST_REMEMBERED_WORDS) {
      liveCounts.put(word, count);
    }
    return count;
  }

  /** The totals of a field of lengths, computed incrementally from the previous call's. */
  @SuppressWarnings("ReferenceEquality") // A set that has not changed is the same object.
  public TextTotals textTotals(int field, EntrySet entries, SegmentReader reader) {
    TextTotals last = lastTotals.getOrDefault(field, TextTotals.NONE);
    if (last.entries() == entries) {
      return last;
    } else if (last.size() > size) {
      return TextTotals.NONE.movedTo(size, entries, reader.field(field));
    }
    TextTotals totals = last.movedTo(size, entries, reader.field(field));
    lastTotals.put(field, totals);
    return totals;
  }
}
