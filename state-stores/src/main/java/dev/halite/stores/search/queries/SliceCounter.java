package dev.halite.stores.search.queries;

import static dev.halite.config.indexes.TimePartitioning.CATCH_ALL;

import dev.halite.config.indexes.TimePartitioning;
import dev.halite.config.limits.Deadline;
import dev.halite.plan.partition.Access;
import dev.halite.plan.partition.SliceSize;
import dev.halite.stores.search.queries.views.EntryVisibility;
import dev.halite.stores.search.queries.views.SegmentScan;
import dev.halite.stores.search.queries.views.StoreView;
import dev.halite.stores.search.segments.FieldReader;
import dev.halite.stores.search.segments.SearchSchema;
import dev.halite.stores.search.segments.SegmentView;
import dev.halite.stores.search.sets.EntrySet;
import it.unimi.dsi.fastutil.longs.Long2IntMap;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Counts entries by the time partition that the clock puts them in, wherever they are stored. */
public final class SliceCounter {
  private final long lastSlot;
  private final Map<Long, SliceSize> sizes = new TreeMap<>();

  private SliceCounter(long lastSlot) {
    this.lastSlot = lastSlot;
  }

  public static List<SliceSize> of(StoreView view, long now, Deadline deadline) {
    TimePartitioning time = view.schema().time();
    SliceCounter slices = new SliceCounter(time == null ? CATCH_ALL : time.lastSlot(now));
    for (SegmentScan scan :
        view.scans(new EntryVisibility(view.schema(), Access.Search.EVERYTHING, now))) {
      deadline.check();
      slices.count(scan);
      scan.release();
    }
    return List.copyOf(slices.sizes.values());
  }

  private void count(SegmentScan scan) {
    FieldReader slots = scan.stored().field(SearchSchema.SLOT);
    EntrySet away = slots.notNull(scan.visible());
    long[] codes = new long[away.count()];
    slots.codesOf(away.sorted(), codes.length, codes);
    Long2IntOpenHashMap counts = new Long2IntOpenHashMap();
    counts.put(scan.view().slot(), scan.visible().count() - codes.length);
    for (long slot : codes) {
      counts.addTo(slot, 1);
    }
    for (Long2IntMap.Entry count : counts.long2IntEntrySet()) {
      if (count.getIntValue() > 0) {
        long slot = count.getLongKey();
        add(slot > lastSlot ? CATCH_ALL : slot, count.getIntValue(), scan.view());
      }
    }
  }

  private void add(long slot, int rows, SegmentView segment) {
    sizes.merge(
        slot,
        new SliceSize(slot, rows, segment.bytes() * rows / segment.liveCount()),
        (left, right) ->
            new SliceSize(slot, left.rows() + right.rows(), left.bytes() + right.bytes()));
  }
}
