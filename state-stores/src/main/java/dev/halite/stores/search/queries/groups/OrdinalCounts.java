package dev.halite.stores.search.queries.groups;

import dev.halite.config.limits.Budget;
import dev.halite.stores.search.queries.views.SegmentScan;
import dev.halite.stores.search.segments.FieldReader;
import dev.halite.stores.search.segments.SearchSchema;
import dev.halite.stores.search.segments.ValueDictionary;
import dev.halite.stores.search.sets.EntrySet;
import java.util.Arrays;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/** Counts one query's matches by the {@link GlobalOrdinals} of a column. */
final class OrdinalCounts {
  private static final int SLICE = 4096;

  private final SearchSchema.Column column;
  private final GlobalOrdinals ordinals;
  private final Budget budget;
  private final char[] entries = new char[SLICE];
  private final char[] ids = new char[SLICE];
  private long[] counts = {};

  OrdinalCounts(SearchSchema.Column column, GlobalOrdinals ordinals, Budget budget) {
    this.column = column;
    this.ordinals = ordinals;
    this.budget = budget;
  }

  /** Returns false, having counted nothing, if the segment has no ordinals, as a tail has none. */
  boolean add(SegmentScan scan, EntrySet matches) {
    FieldReader field = scan.values(column);
    char[] ordinalOfId =
        field instanceof ValueDictionary dictionary
            ? ordinals.in(scan.view().segment(), dictionary)
            : null;
    if (ordinalOfId == null) {
      return false;
    }
    int limit = ordinals.limit();
    if (counts.length < limit) {
      budget.keep((long) Long.BYTES * (limit - counts.length));
      counts = Arrays.copyOf(counts, limit);
    }
    char[] sorted = matches.sorted();
    for (int from = 0; from < matches.count(); from += SLICE) {
      int taken = Math.min(SLICE, matches.count() - from);
      System.arraycopy(sorted, from, entries, 0, taken);
      field.idsOf(entries, taken, ids);
      for (int at = 0; at < taken; at++) {
        counts[ordinalOfId[ids[at]]]++;
      }
    }
    return true;
  }

  /** Passes on each value that a match has, NULL included, with its count. */
  void forEach(ObjLongConsumer<@Nullable Object> action) {
    @Nullable Object[] values = ordinals.values();
    for (int ordinal = 0; ordinal < counts.length; ordinal++) {
      if (counts[ordinal] > 0) {
        action.accept(values[ordinal], counts[ordinal]);
      }
    }
  }
}
