package dev.halite.stores.search.queries.groups;

import dev.halite.config.limits.Budget;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.partition.FacetTable;
import dev.halite.plan.partition.MatchCounts;
import dev.halite.plan.partition.MemoryReservation;
import dev.halite.stores.rocks.PageCache;
import dev.halite.stores.search.queries.paths.ElementCounter;
import dev.halite.stores.search.queries.views.SegmentScan;
import dev.halite.stores.search.queries.views.StoreView;
import dev.halite.stores.search.segments.SearchSchema;
import dev.halite.stores.search.sets.EntrySet;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Counts matches, and the values of facets among them. Entries are counted by the ids of the fields
 * that a facet reads, so its expression is evaluated, and an array is split, once for each distinct
 * value.
 */
public final class FacetsByIds {
  /** The most that the groups of all facets take before they are passed to the table. */
  private static final long MOST_BYTES = 8 << 20;

  private final SearchSchema schema;
  private final Budget budget;
  private final FacetTable table;
  private final List<Facet> facets = new ArrayList<>();
  private final GroupedEntries entries = new GroupedEntries();

  public FacetsByIds(
      StoreView view,
      PageCache.PageTable<GlobalOrdinals> ordinals,
      List<Expression> facets,
      MemoryReservation reservation,
      Budget budget) {
    this.schema = view.schema();
    this.budget = budget;
    this.table = new FacetTable(facets.size(), reservation);
    facets.forEach(
        facet ->
            this.facets.add(
                new Facet(
                    this.facets.size(),
                    facet,
                    column -> GlobalOrdinals.of(view, column, ordinals))));
  }

  public void add(SegmentScan scan, EntrySet matches) {
    table.addToTotal(matches.count());
    if (matches.isEmpty() || facets.isEmpty()) {
      return;
    }
    EntrySet listed = EntrySet.ofSorted(matches.sorted(), matches.count());
    long bytes = 0;
    for (Facet facet : facets) {
      EntrySet unread =
          facet.elements == null
              ? listed
              : facet.elements.count(
                  scan, listed, (value, count) -> table.add(facet.number, value, count));
      if (!unread.isEmpty() && (facet.byOrdinal == null || !facet.byOrdinal.add(scan, unread))) {
        entries.load(unread, facet.keys.in(scan), facet.groups, Integer.MAX_VALUE);
      }
      if (bytes + facet.groups.heapBytes() > MOST_BYTES) {
        facet.flush();
      }
      bytes += facet.groups.heapBytes();
    }
  }

  public MatchCounts finish() {
    facets.forEach(Facet::finish);
    budget.releaseAll();
    return table.all();
  }

  private final class Facet {
    private final int number;
    private final IdKeys keys;
    private final @Nullable ElementCounter elements;

    /**
     * Null unless the facet reads one whole column. What this does not count goes to the groups.
     */
    private final @Nullable OrdinalCounts byOrdinal;

    private final List<@Nullable Object> value = new ArrayList<>();
    private GroupNumbers groups;

    Facet(
        int number, Expression expression, Function<SearchSchema.Column, GlobalOrdinals> ordinals) {
      this.number = number;
      this.keys = new IdKeys(schema, List.of(expression), budget);
      this.elements = ElementCounter.of(schema, expression);
      this.groups = new GroupNumbers(keys.parts());
      SearchSchema.Column column = elements == null ? keys.onlyColumn() : null;
      this.byOrdinal =
          column == null ? null : new OrdinalCounts(column, ordinals.apply(column), budget);
    }

    void flush() {
      for (int group = 0; group < groups.limit(); group++) {
        if (groups.sizeOf(group) > 0) {
          count(groups.keysOf(group), groups.sizeOf(group));
        }
      }
      groups = new GroupNumbers(keys.parts());
    }

    void finish() {
      flush();
      if (byOrdinal != null) {
        byOrdinal.forEach((key, rows) -> count(Collections.singletonList(key), rows));
      }
    }

    private void count(List<@Nullable Object> key, long rows) {
      value.clear();
      keys.evaluate(key, value);
      table.add(number, value.get(0), rows);
      budget.releaseTo(0);
    }
  }
}
