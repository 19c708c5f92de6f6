package dev.halite.sql.relational;

import dev.halite.config.values.Type;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Call;
import dev.halite.plan.expressions.Operator;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A term of a join's condition that sets an expression of one side equal to one of the other. */
public record Equality(Expression left, Expression right) {
  /** Null unless the term is such an equality. Either expression may also read outer variables. */
  public static @Nullable Equality between(Expression term, BitSet left, BitSet right) {
    if (!(term instanceof Call call && call.operator() == Operator.EQUAL)) {
      return null;
    }
    Expression first = call.arguments().get(0);
    Expression second = call.arguments().get(1);
    if (readsOnly(first, left, right) && readsOnly(second, right, left)) {
      return new Equality(first, second);
    }
    return readsOnly(second, left, right) && readsOnly(first, right, left)
        ? new Equality(second, first)
        : null;
  }

  public Expression asCondition() {
    return new Call(Operator.EQUAL, List.of(left, right), Type.BOOLEAN);
  }

  private static boolean readsOnly(Expression value, BitSet side, BitSet other) {
    return Variables.reads(value, side) && !Variables.reads(value, other);
  }
}
