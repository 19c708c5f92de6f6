package dev.halite.plan.expressions;

import com.google.common.primitives.Longs;
import dev.halite.config.values.Coercion;
import dev.halite.config.values.Type;
import dev.halite.config.values.Values;
import dev.halite.plan.expressions.Expression.Call;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** Functions of numbers. {@link StrictMath} makes every node agree on the last digit. */
final class NumberFunctions {
  private static final int FURTHEST_DIGIT = 1000;

  private NumberFunctions() {}

  static StrictFunction function(Call call) {
    Type type = call.type();
    return switch (call.operator()) {
      case NEGATE -> values -> negate(values[0]);
      case ABS -> values -> sign(values[0]) < 0 ? negate(values[0]) : values[0];
      case SIGN -> values -> sign(values[0]);
      case CEIL -> values -> round(values, RoundingMode.CEILING, type);
      case FLOOR -> values -> round(values, RoundingMode.FLOOR, type);
      case ROUND -> values -> round(values, RoundingMode.HALF_UP, type);
      case TRUNCATE -> values -> round(values, RoundingMode.DOWN, type);
      case POWER -> values -> defined(StrictMath.pow(real(values[0]), real(values[1])));
      case SQRT -> values -> defined(StrictMath.sqrt(real(values[0])));
      case EXP -> values -> defined(StrictMath.exp(real(values[0])));
      case LN -> values -> sign(values[0]) > 0 ? StrictMath.log(real(values[0])) : null;
      case LOG10 -> values -> sign(values[0]) > 0 ? StrictMath.log10(real(values[0])) : null;
      default -> throw new IllegalArgumentException(call.operator().name());
    };
  }

  private static long sign(Object number) {
    return Integer.signum(Values.compare(number, 0L));
  }

  private static double real(Object number) {
    return ((Number) number).doubleValue();
  }

  private static @Nullable Double defined(double result) {
    return Double.isNaN(result) ? null : result + 0.0;
  }

  private static Object negate(Object number) {
    if (number instanceof Long whole) {
      if (whole == Long.MIN_VALUE) {
        throw Arithmetic.overflow("-(" + whole + ")");
      }
      return -whole;
    }
    return number instanceof BigDecimal decimal ? decimal.negate() : (Object) (0.0 - real(number));
  }

  /** A double is rounded as the digits that it prints, so 2.675 becomes 2.68. */
  private static @Nullable Object round(Object[] values, RoundingMode mode, Type type) {
    Number number = (Number) values[0];
    long wanted = values.length > 1 ? (Long) values[1] : 0;
    int digits = (int) Longs.constrainToRange(wanted, -FURTHEST_DIGIT, FURTHEST_DIGIT);
    if (number instanceof Double real && !Double.isFinite(real)) {
      return number;
    }
    BigDecimal decimal = Values.decimalOf(number);
    return decimal.scale() <= digits
        ? number
        : Coercion.toType(decimal.setScale(digits, mode), type);
  }
}
