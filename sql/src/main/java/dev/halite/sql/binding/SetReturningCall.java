package dev.halite.sql.binding;

import static dev.halite.config.errors.ErrorCode.INVALID_QUERY;

import dev.halite.config.values.Type;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Call;
import dev.halite.plan.expressions.Expression.Variable;
import dev.halite.plan.expressions.Operator;
import dev.halite.plan.expressions.SortKey;
import dev.halite.sql.relational.PlanNode;
import dev.halite.sql.relational.PlanNode.Join;
import dev.halite.sql.relational.PlanNode.TableFunction;
import dev.halite.sql.relational.Variables;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * The functions in a select list that give rows. They are joined laterally, after groups and
 * windows. Several go in step, and one that has ended gives NULL.
 */
final class SetReturningCall {
  private final List<TableFunction> functions = new ArrayList<>();

  /** Those of the scope's select list. Throws in any other clause. */
  static SetReturningCall of(Scope scope, String function) {
    SetReturningCall expansion = scope.outputs() == null ? null : scope.outputs().expansion();
    if (expansion == null) {
      throw INVALID_QUERY.error(
          "%s cannot use %s, which gives rows. Move it to FROM.", scope.clause(), function);
    }
    return expansion;
  }

  /** Returns the variable for the function's values. */
  Variable add(TableFunction call) {
    if (call.arguments().stream().anyMatch(this::isReadBy)) {
      throw INVALID_QUERY.error(
          "Functions that give rows do not nest. Move the inner one to FROM.");
    }
    functions.add(call);
    return call.value();
  }

  boolean isReadBy(Expression expression) {
    return functions.stream().anyMatch(function -> Variables.reads(expression, function.source()));
  }

  void rewrite(UnaryOperator<Expression> rewrite) {
    functions.replaceAll(
        function ->
            new TableFunction(
                function.source(),
                function.kind(),
                function.arguments().stream().map(rewrite).toList(),
                function.type()));
  }

  PlanNode over(PlanNode rows) {
    if (functions.isEmpty()) {
      return rows;
    }
    PlanNode inStep = functions.get(0);
    for (int i = 1; i < functions.size(); i++) {
      inStep =
          new Join(
              Join.Kind.FULL,
              inStep,
              functions.get(i),
              new Call(
                  Operator.EQUAL, List.of(ordinalOf(i), functions.get(i).ordinal()), Type.BOOLEAN));
    }
    return new Join(Join.Kind.INNER, rows, inStep, Expression.TRUE);
  }

  /** The order of the functions' values. */
  List<SortKey> order() {
    return functions.isEmpty()
        ? List.of()
        : SortKey.ascending(List.of(ordinalOf(functions.size())));
  }

  /** The number of a row of the first {@code count} functions. */
  private Expression ordinalOf(int count) {
    List<Expression> ordinals =
        functions.stream().limit(count).<Expression>map(TableFunction::ordinal).toList();
    return count == 1 ? ordinals.get(0) : new Call(Operator.COALESCE, ordinals, Type.BIGINT);
  }
}
