package dev.halite.stores.search.queries;

import dev.halite.config.limits.Budget;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.partition.FacetTable;
import dev.halite.plan.partition.MatchCounts;
import dev.halite.plan.partition.MemoryReservation;
import dev.halite.stores.search.segments.SearchSchema;
import dev.halite.stores.search.sets.EntrySet;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Counts matches, and the values of facets among them. Entries are counted by the ids of the fields
 * that a facet reads, so its expression is evaluated, and an array is split, once for each distinct
 * value.
 */
final class FacetsByIds {
  /** The most that the groups of all facets take before they are passed to the table. */
  private static final long MOST_BYTES = 8 << 20;

  private final SearchSchema schema;
  private final Budget budget;
  private final FacetTable table;
  private final List<Facet> facets = new ArrayList<>();
  private final GroupedEntries entries = new GroupedEntries();

  FacetsByIds(
      SearchSchema schema, List<Expression> facets, MemoryReservation reservation, Budget budget) {
    this.schema = schema;
    this.budget = budget;
    this.table = new FacetTable(facets.size(), reservation);
    facets.forEach(facet -> this.facets.add(new Facet(this.facets.size(), facet)));
  }

  void add(SegmentScan scan, EntrySet matches) {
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
      if (!unread.isEmpty()) {
        entries.load(unread, facet.keys.in(scan), facet.groups, Integer.MAX_VALUE);
      }
      if (bytes + facet.groups.heapBytes() > MOST_BYTES) {
        facet.flush();
      }
      bytes += facet.groups.heapBytes();
    }
  }

  MatchCounts finish() {
    facets.forEach(Facet::flush);
    budget.releaseAll();
    return table.all();
  }

  private final class Facet {
    private final int number;
    private final IdKeys keys;
    private final @Nullable ElementCounter elements;
    private GroupNumbers groups;

    Facet(int number, Expression expression) {
      this.number = number;
      this.keys = new IdKeys(schema, List.of(expression), budget);
      this.elements = ElementCounter.of(schema, expression);
      this.groups = new GroupNumbers(keys.parts());
    }

    void flush() {
      List<@Nullable Object> value = new ArrayList<>();
      for (int group = 0; group < groups.limit(); group++) {
        if (groups.sizeOf(group) > 0) {
          value.clear();
          keys.evaluate(groups.keysOf(group), value);
          table.add(number, value.get(0), groups.sizeOf(group));
          budget.releaseTo(0);
        }
      }
      groups = new GroupNumbers(keys.parts());
    }
  }
}
