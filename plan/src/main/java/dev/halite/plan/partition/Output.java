package dev.halite.plan.partition;

import dev.halite.plan.expressions.Aggregate;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.SortKey;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The result that a partition computes from the rows that meet the filter. */
public sealed interface Output {
  default Output withoutCounts() {
    return this instanceof Counted counted ? counted.rows() : this;
  }

  /**
   * The first rows in an order. Each result row holds the sort keys, then the columns.
   *
   * @param order a total order, or empty if any rows will do
   * @param after if set, only rows whose sort keys come after these values count
   * @param tieBreakers how many keys at the end of the order an ordered scan does not follow
   * @param enoughBytes the size, by {@link SizeEstimator}, at which the output is full even with
   *     fewer rows than the limit
   */
  record Rows(
      List<Expression> columns,
      List<SortKey> order,
      @Nullable List<@Nullable Object> after,
      int limit,
      int tieBreakers,
      long enoughBytes)
      implements Output {
    public Rows(
        List<Expression> columns,
        List<SortKey> order,
        @Nullable List<@Nullable Object> after,
        int limit) {
      this(columns, order, after, limit, 0, Long.MAX_VALUE);
    }

    /** Every row, however many there are. */
    public static Rows all(List<Expression> columns, List<SortKey> order) {
      return new Rows(columns, order, null, Integer.MAX_VALUE);
    }

    /** Whether a result of this size is full, so that more rows may follow it. */
    public boolean isFilledBy(int rows, long bytes) {
      return rows >= limit || bytes >= enoughBytes;
    }
  }

  /**
   * A row for each group: its keys, then the partial state of each aggregate, which may be several
   * values. Only an aggregate that lists its values may be DISTINCT: for the others, {@link
   * GroupMerger} makes such an argument one more key.
   */
  record Groups(List<Expression> keys, List<Aggregate> aggregates) implements Output {}

  /**
   * Some rows and, from the same pass, the {@link MatchCounts} of all rows that meet the filter.
   */
  record Counted(Rows rows, List<Expression> facets) implements Output {
    public static Counted withoutRows(List<Expression> facets) {
      return new Counted(new Rows(List.of(), List.of(), null, 0), facets);
    }
  }

  /**
   * No rows, only a search index's statistics for each search, over its live entries and whatever
   * the filter.
   */
  record Statistics(List<Expression.Match> searches) implements Output {}
}
