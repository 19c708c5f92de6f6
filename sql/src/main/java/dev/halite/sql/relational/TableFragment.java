package dev.halite.sql.relational;

import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Call;
import dev.halite.plan.expressions.Expression.Subquery;
import dev.halite.plan.expressions.Expressions;
import dev.halite.plan.expressions.Operator;
import dev.halite.plan.expressions.SortKey;
import dev.halite.sql.relational.PlanNode.Filter;
import dev.halite.sql.relational.PlanNode.Grouping;
import dev.halite.sql.relational.PlanNode.Limit;
import dev.halite.sql.relational.PlanNode.Scan;
import dev.halite.sql.select.Select;
import dev.halite.sql.select.Select.Selected;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The part of a plan that the partitions of one table can answer: a scan, its filter, and perhaps
 * the groups of its rows.
 */
public record TableFragment(Scan scan, Expression where, @Nullable Grouping grouping) {
  /** Null if the node has any other shape, or needs a subquery for each row. */
  public static @Nullable TableFragment of(PlanNode node) {
    Grouping grouping = node instanceof Grouping groups ? groups : null;
    PlanNode rows = grouping == null ? node : grouping.input();
    Expression where = rows instanceof Filter filter ? filter.condition() : Expression.TRUE;
    return (rows instanceof Filter filter ? filter.input() : rows) instanceof Scan scan
            && canFilter(where, scan)
            && (grouping == null || canCompute(grouping.expressions(), scan))
        ? new TableFragment(scan, where, grouping)
        : null;
  }

  /** A whole query without subqueries as one of a single table, or null if it takes more steps. */
  public static @Nullable Select selectOf(BoundQuery query) {
    Filter having =
        query.rows() instanceof Filter filter && filter.input() instanceof Grouping ? filter : null;
    TableFragment table = of(having == null ? query.rows() : having.input());
    return table == null
        ? null
        : table.select(
            query, having == null ? Expression.TRUE : having.condition(), Variables::unwrapped);
  }

  /** Whether partitions can check a condition. They have a row's score only once it has passed. */
  public static boolean canFilter(Expression condition, Scan scan) {
    return !Variables.hasScore(condition) && canCompute(List.of(condition), scan);
  }

  /**
   * Whether partitions can compute some values, once they are told those that are the same for all
   * rows.
   */
  public static boolean canCompute(List<Expression> values, Scan scan) {
    for (Expression value : values) {
      if (Expressions.contains(
          value,
          part ->
              part instanceof Subquery
                  ? Variables.reads(part, scan.source())
                  : guardsSubquery(part))) {
        return false;
      }
    }
    return true;
  }

  /** A subquery in a branch of CASE may fail, so it must not run until a row takes that branch. */
  private static boolean guardsSubquery(Expression part) {
    return part instanceof Call call
        && call.operator() == Operator.CASE
        && call.arguments().stream().skip(1).anyMatch(Variables::hasSubquery);
  }

  /**
   * The query for the table.
   *
   * @param result gives the columns, the order and the limit
   * @param translate leaves no variable or subquery in an expression
   */
  public Select select(BoundQuery result, Expression having, UnaryOperator<Expression> translate) {
    List<Selected> columns = new ArrayList<>(result.columns().size());
    result
        .columns()
        .forEach(
            column ->
                columns.add(new Selected(column.name(), translate.apply(column.expression()))));
    return new Select(
        scan.table(),
        scan.cells(),
        scan.forced(),
        scan.asOf(),
        columns,
        translate.apply(where),
        grouping == null
            ? null
            : new Select.Grouping(
                grouping.keys().stream().map(translate).toList(),
                grouping.aggregates().stream().map(each -> each.rewritten(translate)).toList(),
                translate.apply(having)),
        SortKey.rewritten(result.order(), translate),
        result.limit() == Limit.ALL ? null : result.limit(),
        result.offset());
  }
}
