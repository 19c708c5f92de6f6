package dev.halite.sql.relational;

import dev.halite.config.errors.ErrorCode;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.SortKey;
import dev.halite.sql.relational.PlanNode.Limit;
import dev.halite.sql.select.Select.Selected;
import java.util.ArrayList;
import java.util.List;

/**
 * A query whose names are resolved: the columns of some rows, in an order.
 *
 * @param order what ORDER BY asks for; without it, the order that the rows had where they came
 *     from, as in VALUES or a sorted subquery
 * @param sorted whether the order comes from an ORDER BY, of this query or of one in its FROM
 * @param limit {@link Limit#ALL} if there is none
 */
public record BoundQuery(
    PlanNode rows,
    List<Selected> columns,
    List<SortKey> order,
    boolean sorted,
    long limit,
    long offset) {
  /** All rows, in no order. */
  public static BoundQuery of(PlanNode rows, List<Expression> columns) {
    return new BoundQuery(
        rows,
        columns.stream().map(column -> new Selected("", column)).toList(),
        List.of(),
        false,
        Limit.ALL,
        0);
  }

  public List<Expression> expressions() {
    return columns.stream().map(Selected::expression).toList();
  }

  public boolean isLimited() {
    return limit != Limit.ALL || offset > 0;
  }

  /** The rows that LIMIT and OFFSET leave. */
  public PlanNode limitedRows() {
    return isLimited() ? new Limit(rows, sorted ? order : List.of(), limit, offset) : rows;
  }

  public BoundQuery withRows(PlanNode newRows) {
    return new BoundQuery(newRows, columns, order, sorted, limit, offset);
  }

  /** The same names for other values. */
  public BoundQuery withExpressions(List<Expression> values) {
    List<Selected> renamed = new ArrayList<>();
    for (Selected column : columns) {
      renamed.add(new Selected(column.name(), values.get(renamed.size())));
    }
    return new BoundQuery(rows, renamed, order, sorted, limit, offset);
  }

  /** Other names for the first columns. Throws INVALID_QUERY if there are too many. */
  public BoundQuery withNames(List<String> names) {
    if (names.size() > columns.size()) {
      throw ErrorCode.INVALID_QUERY.error(
          "The query has %d columns, but %d names are given for them. Remove some.",
          columns.size(), names.size());
    }
    List<Selected> renamed = new ArrayList<>(columns);
    for (int i = 0; i < names.size(); i++) {
      renamed.set(i, new Selected(names.get(i), columns.get(i).expression()));
    }
    return new BoundQuery(rows, renamed, order, sorted, limit, offset);
  }
}
