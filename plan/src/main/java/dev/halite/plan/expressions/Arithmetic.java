package dev.halite.plan.expressions;

import static java.util.Objects.requireNonNull;

import dev.halite.config.errors.HaliteException;
import dev.halite.config.errors.SqlState;
import dev.halite.config.values.Coercion;
import dev.halite.config.values.Type;
import dev.halite.config.values.Values;
import dev.halite.plan.expressions.Expression.Call;
import java.math.BigDecimal;
import java.math.MathContext;
import org.jspecify.annotations.Nullable;

/** The five binary operators, computed in the call's type. Division by zero is NULL. */
final class Arithmetic {

  private Arithmetic() {}

  static StrictFunction function(Call call) {
    Operator operator = call.operator();
    if (call.type().isInteger()) {
      return values -> integers(operator, (Long) values[0], (Long) values[1]);
    } else if (call.type().isFloating()) {
      return values ->
          doubles(operator, ((Number) values[0]).doubleValue(), ((Number) values[1]).doubleValue());
    }
    return values ->
        decimals(
            operator, Values.decimalOf((Number) values[0]), Values.decimalOf((Number) values[1]));
  }

  private static @Nullable Long integers(Operator operator, long left, long right) {
    if (right == 0 && divides(operator)) {
      return null;
    }
    try {
      return switch (operator) {
        case ADD -> Math.addExact(left, right);
        case SUBTRACT -> Math.subtractExact(left, right);
        case MULTIPLY -> Math.multiplyExact(left, right);
        case DIVIDE -> right == -1 ? Math.negateExact(left) : left / right;
        default -> left % right;
      };
    } catch (ArithmeticException tooLarge) {
      throw overflow(left + " " + ExpressionText.symbolOf(operator) + " " + right);
    }
  }

  private static @Nullable Double doubles(Operator operator, double left, double right) {
    if (right == 0 && divides(operator)) {
      return null;
    }
    double result =
        switch (operator) {
          case ADD -> left + right;
          case SUBTRACT -> left - right;
          case MULTIPLY -> left * right;
          case DIVIDE -> left / right;
          default -> left % right;
        };
    return result + 0.0;
  }

  private static @Nullable BigDecimal decimals(
      Operator operator, BigDecimal left, BigDecimal right) {
    if (right.signum() == 0 && divides(operator)) {
      return null;
    }
    return bounded(
        switch (operator) {
          case ADD -> left.add(right);
          case SUBTRACT -> left.subtract(right);
          case MULTIPLY -> left.multiply(right);
          case DIVIDE -> left.divide(right, MathContext.DECIMAL128);
          default -> left.remainder(right);
        });
  }

  private static boolean divides(Operator operator) {
    return operator == Operator.DIVIDE || operator == Operator.MODULO;
  }

  /** The value as a decimal. Throws INVALID_VALUE if it is too large to compute with cheaply. */
  static BigDecimal bounded(Object value) {
    return (BigDecimal) requireNonNull(Coercion.toType(value, Type.ANY_DECIMAL));
  }

  static HaliteException overflow(String computation) {
    return SqlState.NUMERIC_VALUE_OUT_OF_RANGE.error(
        "%s overflows BIGINT. Cast an operand to DECIMAL or DOUBLE.", computation);
  }
}
