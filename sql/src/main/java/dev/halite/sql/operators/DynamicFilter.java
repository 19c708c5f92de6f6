package dev.halite.sql.operators;

import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Variable;
import dev.halite.sql.relational.Variables;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The values that a join can match, for a table on its other side to read by. It only saves work,
 * since the join checks every row itself.
 *
 * @param values null whenever they are too many to help
 */
record DynamicFilter(Variable column, Supplier<@Nullable Collection<Object>> values) {
  /** The filters that hold for an input, whose values a source has as its first slots. */
  static List<DynamicFilter> through(
      List<DynamicFilter> filters, int source, List<Expression> values) {
    List<DynamicFilter> moved = new ArrayList<>();
    for (DynamicFilter filter : filters) {
      if (filter.column.source() != source) {
        moved.add(filter);
      } else if (Variables.positionOf(filter.column) < values.size()
          && values.get(Variables.positionOf(filter.column)) instanceof Variable column) {
        moved.add(new DynamicFilter(column, filter.values));
      }
    }
    return moved;
  }
}
