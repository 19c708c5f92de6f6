package dev.halite.stores.search.queries.groups;

import com.google.common.collect.Sets;
import dev.halite.plan.partition.SizeEstimator;
import dev.halite.stores.rocks.PageCache;
import dev.halite.stores.search.queries.views.StoreView;
import dev.halite.stores.search.segments.SearchSchema;
import dev.halite.stores.search.segments.Segment;
import dev.halite.stores.search.segments.ValueDictionary;
import dev.halite.stores.search.sets.TermTable;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Numbers the values of one column across the blocks of a store, so that a query counts them in one
 * array and looks up none. The numbers stay in the page cache, and a block is added when a query
 * first needs it. Thread-safe.
 */
public final class GlobalOrdinals {
  private static final long MOST_VALUE_BYTES = 8 << 20;
  private static final char[] UNFINISHED = {};

  private final PageCache.PageTable<GlobalOrdinals> cache;
  private final int field;
  private final TermTable numbers = new TermTable();

  /** The value of each ordinal. The first is NULL. */
  private final List<@Nullable Object> values = new ArrayList<>();

  private final IdentityHashMap<Segment, char[]> blocks = new IdentityHashMap<>();
  private long valueBytes;
  private boolean full;

  private GlobalOrdinals(PageCache.PageTable<GlobalOrdinals> cache, int field) {
    this.cache = cache;
    this.field = field;
    values.add(null);
  }

  /**
   * Ordinals that are full start again once a block has gone, since its values may have gone too.
   */
  static GlobalOrdinals of(
      StoreView view, SearchSchema.Column column, PageCache.PageTable<GlobalOrdinals> cache) {
    GlobalOrdinals cached = cache.get(column.values());
    return cached != null && cached.keepBlocksOf(view)
        ? cached
        : new GlobalOrdinals(cache, column.values());
  }

  /** The ordinal of each id of a block, or null if the column has too many values. */
  synchronized char @Nullable [] in(Segment block, ValueDictionary dictionary) {
    char[] ordinals = blocks.get(block);
    if (ordinals != null || full) {
      return ordinals == null || ordinals.length == 0 ? null : ordinals;
    }
    ordinals = new char[dictionary.idLimit()];
    for (int id = 1; id < ordinals.length && !full; id++) {
      int ordinal = dictionary.numberOf(id, numbers) + 1;
      if (ordinal == values.size()) {

        values.add(dictionary.valueOf(id));
        valueBytes += SizeEstimator.of(values.get(ordinal));
        full =
            ordinal == Character.MAX_VALUE || valueBytes + numbers.heapBytes() > MOST_VALUE_BYTES;
      }
      ordinals[id] = (char) ordinal;
    }
    // The block that filled the ordinals is remembered too, so that they start again when it goes.
    blocks.put(block, full ? UNFINISHED : ordinals);
    long ids = blocks.values().stream().mapToLong(each -> each.length).sum();
    cache.replace(field, this, valueBytes + numbers.heapBytes() + Character.BYTES * ids);
    return full ? null : ordinals;
  }

  /** All ordinals so far are below this. */
  synchronized int limit() {
    return values.size();
  }

  /** The value of each ordinal so far. */
  synchronized @Nullable Object[] values() {
    return values.toArray();
  }

  /** Forgets the blocks that a view lacks, and returns whether these ordinals are worth keeping. */
  private synchronized boolean keepBlocksOf(StoreView view) {
    Set<Segment> live = Sets.newIdentityHashSet();
    view.segments().forEach(segment -> live.add(segment.segment()));
    if (full) {
      return live.containsAll(blocks.keySet());
    }
    blocks.keySet().retainAll(live);
    return true;
  }
}
