package dev.halite.sql.binding;

import static dev.halite.config.errors.ErrorCode.INVALID_QUERY;
import static dev.halite.sql.binding.Conversions.hasDate;
import static dev.halite.sql.binding.Conversions.is;
import static dev.halite.sql.binding.Conversions.isTime;

import dev.halite.config.values.Type;
import dev.halite.config.values.Type.Kind;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Literal;
import dev.halite.plan.expressions.ExpressionText;
import dev.halite.plan.expressions.Operator;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gives a meaning to an arithmetic operator that has a time or an interval on either side. */
final class TimeArithmetic {
  private static final Set<Operator> OPERATORS =
      Set.of(Operator.ADD, Operator.SUBTRACT, Operator.MULTIPLY, Operator.DIVIDE);

  private final CallBuilder calls;

  TimeArithmetic(CallBuilder calls) {
    this.calls = calls;
  }

  static boolean applies(Operator operator, Expression left, Expression right) {
    return OPERATORS.contains(operator) && (rankOf(left) > 0 || rankOf(right) > 0);
  }

  Expression apply(Operator operator, Expression left, Expression right) {
    Expression result =
        operator == Operator.ADD || operator == Operator.SUBTRACT
            ? sum(operator, typed(left, operator, right), typed(right, operator, left))
            : product(operator, left, right);
    if (result == null) {
      throw INVALID_QUERY.error(
          "There is no %s %s %s. A time takes an interval, as in time + INTERVAL '1' DAY, and an"
              + " interval takes a factor.",
          left.type(), ExpressionText.symbolOf(operator), right.type());
    }
    return result;
  }

  /** Where the order does not matter, the operand of the higher rank goes first. */
  private static int rankOf(Expression operand) {
    return hasDate(operand.type())
        ? 3
        : is(operand, Kind.TIME) ? 2 : is(operand, Kind.INTERVAL) ? 1 : 0;
  }

  private @Nullable Expression product(Operator operator, Expression left, Expression right) {
    if (is(left, Kind.INTERVAL)) {
      return calls.call(
          operator,
          Type.INTERVAL,
          left,
          Parameter.NUMBER.accept(right, ExpressionText.symbolOf(operator)));
    }
    return operator == Operator.MULTIPLY && is(right, Kind.INTERVAL)
        ? product(operator, /* left= */ right, /* right= */ left)
        : null;
  }

  private @Nullable Expression sum(Operator operator, Expression left, Expression right) {
    boolean subtracts = operator == Operator.SUBTRACT;
    if (!subtracts && rankOf(right) > rankOf(left)) {
      return sum(operator, /* left= */ right, /* right= */ left);
    }
    Expression days = StatementContext.text("day");
    if (is(left, Kind.DATE) && right.type().isInteger()) {
      return calls.apply(
          Operator.DATE_ADD, days, subtracts ? calls.apply(Operator.NEGATE, right) : right, left);
    } else if (is(left, Kind.DATE) && is(right, Kind.TIME)) {
      return sum(operator, left, calls.cast(Operator.CAST, right, Type.INTERVAL));
    } else if (rankOf(left) > 0 && is(right, Kind.INTERVAL)) {
      return calls.call(operator, is(left, Kind.DATE) ? Type.WALL_CLOCK : left.type(), left, right);
    } else if (!subtracts || !isTime(left.type()) || rankOf(left) != rankOf(right)) {
      return null;
    }
    return is(left, Kind.DATE) && is(right, Kind.DATE)
        ? calls.apply(Operator.DATE_DIFF, days, right, left)
        : calls.call(operator, Type.INTERVAL, left, right);
  }

  /**
   * Gives a type to NULL, to a constant text and to JSON, by the other operand of a sum. Leaves any
   * other operand as it is.
   */
  private static Expression typed(Expression operand, Operator operator, Expression other) {
    if (!(is(operand, Kind.JSON)
        || is(operand, Kind.UNKNOWN)
        || (operand instanceof Literal && is(operand, Kind.VARCHAR)))) {
      return operand;
    } else if (is(other, Kind.INTERVAL)) {
      return Conversions.convert(
          operand, spells(operand, Type.INTERVAL) ? Type.INTERVAL : Type.TIMESTAMP);
    }
    boolean isTime =
        operator == Operator.SUBTRACT && (is(operand, Kind.JSON) || spells(operand, other.type()));
    return Conversions.convert(operand, isTime ? other.type() : Type.INTERVAL);
  }

  private static boolean spells(Expression operand, Type type) {
    return operand instanceof Literal literal && Conversions.tryLiteral(literal, type).isPresent();
  }
}
