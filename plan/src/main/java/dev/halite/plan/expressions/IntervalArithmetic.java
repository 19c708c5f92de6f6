package dev.halite.plan.expressions;

import dev.halite.config.errors.ErrorCode;
import dev.halite.config.values.Times;
import dev.halite.config.values.Type;
import dev.halite.plan.expressions.Expression.Call;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;

/** The arithmetic operators on times and intervals. A day is 24 hours, since all times are UTC. */
public final class IntervalArithmetic {
  private IntervalArithmetic() {}

  /** Whether a call of an arithmetic operator gives a time or an interval. */
  static boolean applies(Call call) {
    return !call.type().isNumeric();
  }

  /** A time or an interval comes first, and a factor or a divisor second. */
  static StrictFunction function(Call call) {
    Operator operator = call.operator();
    Type type = call.type();
    if (!type.equals(Type.INTERVAL)) {
      return TimeFunctions.guarded(
          "Adding the interval",
          values -> {
            long micros = Times.microsOf((Duration) values[1]);
            return TimeFunctions.add(
                TimePart.MICROSECOND,
                operator == Operator.ADD ? micros : Math.negateExact(micros),
                values[0],
                type);
          });
    }
    return switch (operator) {
      case ADD -> values -> ofMicros(micros(values[0]).add(micros(values[1])));
      case SUBTRACT -> values -> ofMicros(micros(values[0]).subtract(micros(values[1])));
      case NEGATE -> values -> ofMicros(micros(values[0]).negate());
      case MULTIPLY ->
          values -> ofMicros(micros(values[0]).multiply(Arithmetic.bounded(values[1])));
      case DIVIDE ->
          values -> {
            BigDecimal divisor = Arithmetic.bounded(values[1]);
            return divisor.signum() == 0
                ? null
                : ofMicros(micros(values[0]).divide(divisor, 0, RoundingMode.HALF_EVEN));
          };
      default -> throw new IllegalArgumentException(operator.name());
    };
  }

  /** The nearest interval. Throws INVALID_VALUE if it is too long. */
  public static Duration ofMicros(BigDecimal micros) {
    try {
      return Times.intervalOf(micros.setScale(0, RoundingMode.HALF_EVEN).longValueExact());
    } catch (ArithmeticException tooLong) {
      throw ErrorCode.INVALID_VALUE.error(
          "An interval would exceed 292,000 years. Compute with its seconds: EXTRACT(EPOCH FROM"
              + " interval).");
    }
  }

  /** The length of an interval, or a time's distance from 1970. */
  private static BigDecimal micros(Object value) {
    return BigDecimal.valueOf(
        value instanceof Duration interval
            ? Times.microsOf(interval)
            : TimeFunctions.epochMicros(value));
  }
}
