package dev.halite.sql.select;

import com.google.common.collect.Lists;
import dev.halite.config.catalog.Table;
import dev.halite.config.indexes.Index;
import dev.halite.plan.expressions.Aggregate;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expressions;
import dev.halite.plan.expressions.SortKey;
import dev.halite.sql.requests.StatementResult;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A checked query. Without grouping, its columns and order read the table's fields; with it, they
 * read only slots of a group's row.
 *
 * @param cells whether it reads {@code CELLS(table)}
 * @param forced from FORCE INDEX
 * @param asOf from AS OF, in epoch milliseconds
 * @param grouping set if there is a GROUP BY, a HAVING or an aggregate
 */
public record Select(
    Table table,
    boolean cells,
    @Nullable Forced forced,
    @Nullable Long asOf,
    List<Selected> columns,
    Expression where,
    @Nullable Grouping grouping,
    List<SortKey> order,
    @Nullable Long limit,
    long offset) {
  /** A query of all current rows or groups that meet a condition, in any order. */
  public static Select of(
      Table table,
      @Nullable Forced forced,
      List<Selected> columns,
      Expression where,
      @Nullable Grouping grouping) {
    return new Select(
        table,
        /* cells= */ false,
        forced,
        /* asOf= */ null,
        columns,
        where,
        grouping,
        /* order= */ List.of(),
        /* limit= */ null,
        /* offset= */ 0);
  }

  /** The same query, of only the rows that also meet a condition. */
  public Select and(Expression condition) {
    return new Select(
        table,
        cells,
        forced,
        asOf,
        columns,
        Expressions.and(List.of(where, condition)),
        grouping,
        order,
        limit,
        offset);
  }

  public List<Expression> expressions() {
    return List.copyOf(Lists.transform(columns, Selected::expression));
  }

  public static List<StatementResult.Heading> headingsOf(List<Selected> columns) {
    List<StatementResult.Heading> headings = new ArrayList<>(columns.size());
    columns.forEach(
        column ->
            headings.add(new StatementResult.Heading(column.name(), column.expression().type())));
    return headings;
  }

  /** A column of the result. */
  public record Selected(String name, Expression expression) {}

  /** An access path that the user chose: an index, or the table itself if that is null. */
  public record Forced(@Nullable Index index) {
    public static final Forced TABLE = new Forced(null);
  }

  /**
   * Groups, each a row of its keys followed by its aggregates. Without keys there is always one.
   */
  public record Grouping(List<Expression> keys, List<Aggregate> aggregates, Expression having) {}
}
