package dev.halite.postgres.dialect;

import dev.halite.config.errors.SqlState;
import dev.halite.config.values.Coercion;
import dev.halite.config.values.Type;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Literal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The arguments of one call. */
record Arguments(String function, List<Expression> values) {
  /** Checks their number. */
  Arguments count(int least, int most) {
    if (values.size() < least || values.size() > most) {
      throw SqlState.UNDEFINED_FUNCTION.error(
          "%s takes %s arguments, but has %d.",
          function, least == most ? least : least + " to " + most, values.size());
    }
    return this;
  }

  Expression only() {
    return count(1, 1).get(0);
  }

  Expression get(int position) {
    return values.get(position);
  }

  /** The value of an argument that must be the same in every row. */
  @Nullable Object constant(int position, Type type) {
    if (get(position) instanceof Literal literal) {
      return Coercion.toType(literal.value(), type);
    }
    throw SqlState.FEATURE_NOT_SUPPORTED.error(
        "Argument %d of %s must be a constant. Give a value or a parameter.",
        position + 1, function);
  }

  /** Returns the result of a function without arguments. */
  Expression none(Expression result) {
    count(0, 0);
    return result;
  }
}
