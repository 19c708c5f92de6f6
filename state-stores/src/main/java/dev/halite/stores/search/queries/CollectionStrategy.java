package dev.halite.stores.search.queries;

import dev.halite.stores.search.queries.views.SegmentScan;
import dev.halite.stores.search.sets.EntrySet;
import java.util.List;
import java.util.function.UnaryOperator;

/** A way to bring the entries that pass a filter to the collector, chosen by the query's output. */
@FunctionalInterface
interface CollectionStrategy {
  /** Collects from a segment. Each visible entry that is collected must pass {@code filter}. */
  void visit(SegmentScan scan, UnaryOperator<EntrySet> filter);

  default List<SegmentScan> inOrder(List<SegmentScan> scans) {
    return scans;
  }

  /** Passes any buffered results to the collector. */
  default void finish() {}
}
