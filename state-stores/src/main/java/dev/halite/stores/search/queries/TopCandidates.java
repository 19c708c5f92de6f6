package dev.halite.stores.search.queries;

import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.SortKey;
import dev.halite.stores.search.queries.views.SegmentScan;
import dev.halite.stores.search.segments.FieldReader;
import dev.halite.stores.search.segments.SearchSchema;
import dev.halite.stores.search.sets.EntrySet;
import it.unimi.dsi.fastutil.chars.CharArrayList;
import it.unimi.dsi.fastutil.longs.LongHeapPriorityQueue;
import java.util.ArrayList;
import java.util.List;

/** Picks the entries that rank first, so that the values of the others are never decoded. */
final class TopCandidates {
  private final List<Key> keys = new ArrayList<>();

  private record Key(SearchSchema.Column column, boolean descending) {}

  /** Ranks by the leading sort keys that are plain columns with an order-preserving encoding. */
  TopCandidates(SearchSchema schema, List<SortKey> order) {
    for (SortKey key : order) {
      if (!(key.expression() instanceof Expression.Reference reference)
          || !schema.column(reference.field()).isInOrder()) {
        break;
      }
      keys.add(new Key(schema.column(reference.field()), key.descending()));
    }
  }

  /** The first {@code limit} entries, and all that may tie with the last of them. */
  EntrySet of(SegmentScan scan, EntrySet entries, int limit) {
    return byKey(0, scan, entries, limit);
  }

  private EntrySet byKey(int position, SegmentScan scan, EntrySet entries, int limit) {
    int count = entries.count();
    if (count <= limit || position == keys.size()) {
      return entries;
    }
    Key key = keys.get(position);
    FieldReader field = scan.values(key.column());
    char[] sorted = entries.sorted();
    long[] ranks = new long[count];
    if (!field.ranksOf(sorted, count, ranks)) {
      return entries;
    }
    long flip = key.descending() ? 0 : -1;
    long cutoff = cutoffOf(ranks, flip, limit);
    CharArrayList ahead = new CharArrayList();
    CharArrayList tying = new CharArrayList();
    for (int at = 0; at < count; at++) {
      long flipped = ranks[at] ^ flip;
      if (flipped >= cutoff) {
        (flipped > cutoff ? ahead : tying).add(sorted[at]);
      }
    }
    EntrySet tied = EntrySet.ofSorted(tying.elements(), tying.size());
    // NULL and the lowest long share a rank without being tied, so later keys cannot decide.
    boolean mixed = (cutoff ^ flip) == Long.MIN_VALUE && field.statistics().min() == Long.MIN_VALUE;
    return EntrySet.ofSorted(ahead.elements(), ahead.size())
        .or(mixed ? tied : byKey(position + 1, scan, tied, limit - ahead.size()));
  }

  /** The {@code limit}-th highest of the ranks, after each is XORed with {@code flip}. */
  private static long cutoffOf(long[] ranks, long flip, int limit) {
    LongHeapPriorityQueue best = new LongHeapPriorityQueue(limit + 1);
    long cutoff = Long.MIN_VALUE;
    for (int step = 0; step < ranks.length; step++) {
      // Values such as times tend to grow with arrival, so start where the best are likely.
      long flipped = ranks[flip == 0 ? ranks.length - 1 - step : step] ^ flip;
      if (flipped > cutoff || step < limit) {
        best.enqueue(flipped);
        if (step >= limit) {
          best.dequeueLong();
        }
        cutoff = best.firstLong();
      }
    }
    return cutoff;
  }
}
