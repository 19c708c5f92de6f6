package dev.halite.sql.optimizer;

import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Call;
import dev.halite.plan.expressions.Expression.Match;
import dev.halite.plan.expressions.Expression.Score;
import dev.halite.plan.expressions.Expression.Variable;
import dev.halite.plan.expressions.Expressions;
import dev.halite.plan.expressions.Operator;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.Set;

/** Proves that a condition is not true for a row that an outer join has filled with NULLs. */
final class NullRejection {
  /** Operators that give NULL if any argument is NULL. */
  private static final Set<Operator> STRICT =
      EnumSet.of(
          Operator.NOT,
          Operator.EQUAL,
          Operator.NOT_EQUAL,
          Operator.LESS,
          Operator.LESS_OR_EQUAL,
          Operator.GREATER,
          Operator.GREATER_OR_EQUAL,
          Operator.LIKE,
          Operator.ILIKE,
          Operator.ADD,
          Operator.SUBTRACT,
          Operator.MULTIPLY,
          Operator.DIVIDE,
          Operator.CAST,
          Operator.LOWER,
          Operator.UPPER);

  private NullRejection() {}

  static boolean rejects(Expression condition, BitSet nulls) {
    if (condition instanceof Call call && call.operator() == Operator.AND) {
      return call.arguments().stream().anyMatch(term -> rejects(term, nulls));
    } else if (condition instanceof Call call && call.operator() == Operator.OR) {
      return call.arguments().stream().allMatch(term -> rejects(term, nulls));
    } else if (Expressions.not(condition) instanceof Call test
        && test.operator() == Operator.IS_NULL) {
      return isNull(test.arguments().get(0), nulls);
    }
    return condition instanceof Variable variable
        ? nulls.get(variable.source())
        : isNull(condition, nulls);
  }

  /** MATCH and its score are never NULL. */
  private static boolean isNull(Expression value, BitSet nulls) {
    if (value instanceof Variable variable) {
      return nulls.get(variable.source())
          && !(variable.value() instanceof Match || variable.value() instanceof Score);
    }
    return value instanceof Call call
        && (call.operator() == Operator.IN
            ? isNull(call.arguments().get(0), nulls)
            : STRICT.contains(call.operator())
                && call.arguments().stream().anyMatch(argument -> isNull(argument, nulls)));
  }
}
