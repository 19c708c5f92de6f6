package dev.halite.stores.search.queries.groups;

import dev.halite.config.values.Type;
import dev.halite.plan.expressions.Aggregate;
import dev.halite.plan.expressions.Expression;
import dev.halite.stores.search.queries.views.SegmentScan;
import dev.halite.stores.search.segments.SearchSchema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Computes one aggregate for all groups at once, in arrays indexed by group number. */
public interface GroupAggregator {
  /** Null for an aggregate that has to be computed row by row. */
  static @Nullable GroupAggregator of(SearchSchema schema, Aggregate aggregate) {
    Expression argument = aggregate.argument();
    Vector vector =
        Vector.of(schema, argument == null ? new Expression.Literal(1L, Type.BIGINT) : argument);
    if (vector == null || aggregate.distinct()) {
      return null;
    }
    return switch (aggregate.kind()) {
      case COUNT -> new VectorAggregator(aggregate.kind(), vector);
      case SUM, AVG, MIN, MAX ->
          vector.hasCodes() ? new VectorAggregator(aggregate.kind(), vector) : null;
      case APPROX_COUNT_DISTINCT ->
          vector instanceof Vector.OfColumn plain ? new DistinctAggregator(plain.column()) : null;
      default -> null;
    };
  }

  /** Whether it can take a segment, whose entries are otherwise aggregated row by row. */
  default boolean canRead(SegmentScan scan) {
    return true;
  }

  /** Aggregates the entries of a segment. Their group numbers are below {@code limit}. */
  void add(SegmentScan scan, GroupedEntries entries, int limit);

  /** Appends a group's partial result to a row, in the form that the collector merges. */
  void writeState(int group, long size, List<@Nullable Object> row);

  /** What it holds beyond a few numbers for each group. */
  default long heapBytes() {
    return 0;
  }
}
