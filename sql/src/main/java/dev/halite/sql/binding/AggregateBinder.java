package dev.halite.sql.binding;

import static dev.halite.config.errors.ErrorCode.INVALID_QUERY;

import dev.halite.plan.expressions.Aggregate;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.SortKey;
import dev.halite.sql.tree.ExpressionNode.FunctionCall;
import dev.halite.sql.tree.SelectQuery.SortItem;
import java.util.ArrayList;
import java.util.List;

/** Binds calls of aggregates, for groups and for windows. */
final class AggregateBinder {
  private AggregateBinder() {}

  /**
   * {@code rows} binds what the aggregate reads from each row. The name is one of {@link
   * AggregateFunctions#names}.
   */
  static Aggregate bind(
      String name, FunctionCall call, ExpressionBinder rows, StatementContext context) {
    Aggregate aggregate = unfiltered(name, call, rows);
    if (call.filter() == null) {
      return aggregate;
    }
    Expression condition = rows.condition(call.filter());
    aggregate.expressions().forEach(guarded -> context.repeat(condition));
    return aggregate.filtered(condition);
  }

  private static Aggregate unfiltered(String name, FunctionCall call, ExpressionBinder rows) {
    SortItem within = call.withinGroup();
    List<Expression> arguments = rows.bindAll(call.arguments());
    if (within != null) {
      if (call.modifier() != FunctionCall.Modifier.NONE || !call.order().isEmpty()) {
        throw INVALID_QUERY.error(
            "With WITHIN GROUP, %s takes no *, DISTINCT or second ORDER BY. Leave it out.", name);
      }
      return AggregateFunctions.withinGroup(
          name, arguments, new SortKey(rows.bind(within.expression()), within.descending()));
    } else if (call.modifier() == FunctionCall.Modifier.STAR && name.equals("COUNT")) {
      return Aggregate.COUNT_ROWS;
    }
    ListLimits.check("ORDER BY", call.order().size(), call);
    List<SortKey> order = new ArrayList<>();
    for (SortItem item : call.order()) {
      order.addAll(SortKeys.of(item, rows.bind(item.expression())));
    }
    return AggregateFunctions.apply(
        name, arguments, call.modifier() == FunctionCall.Modifier.DISTINCT, List.copyOf(order));
  }
}
