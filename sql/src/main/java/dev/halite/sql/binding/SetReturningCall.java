package dev.halite.sql.binding;

import static dev.halite.config.errors.ErrorCode.INVALID_QUERY;

import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Variable;
import dev.halite.plan.expressions.SortKey;
import dev.halite.sql.relational.PlanNode;
import dev.halite.sql.relational.PlanNode.Join;
import dev.halite.sql.relational.PlanNode.TableFunction;
import dev.halite.sql.relational.Variables;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The function in a select list that gives rows, if there is one. It is joined laterally, after
 * groups and windows.
 */
final class SetReturningCall {
  private @Nullable TableFunction function;

  /** Returns the variable for the function's values. */
  Variable add(TableFunction call) {
    if (function != null) {
      throw INVALID_QUERY.error(
          "A select list takes one function that gives rows. Move the others to FROM.");
    }
    function = call;
    return call.value();
  }

  boolean isReadBy(Expression expression) {
    return function != null && Variables.reads(expression, function.source());
  }

  void rewrite(UnaryOperator<Expression> rewrite) {
    if (function != null) {
      function =
          new TableFunction(
              function.source(),
              function.kind(),
              function.arguments().stream().map(rewrite).toList(),
              function.type());
    }
  }

  PlanNode over(PlanNode rows) {
    return function == null ? rows : new Join(Join.Kind.INNER, rows, function, Expression.TRUE);
  }

  /** The order of the function's values. */
  List<SortKey> order() {
    return function == null ? List.of() : SortKey.ascending(List.of(function.ordinal()));
  }
}
