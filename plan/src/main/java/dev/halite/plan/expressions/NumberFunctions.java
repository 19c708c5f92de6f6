package dev.halite.plan.expressions;

import com.google.common.primitives.Longs;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.values.Coercion;
import dev.halite.config.values.Type;
import dev.halite.config.values.Values;
import dev.halite.plan.expressions.Expression.Call;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.function.DoubleUnaryOperator;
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
      case LOG -> values -> logarithm(real(values[0]), real(values[1]));
      case CBRT -> ofReal(StrictMath::cbrt);
      case SIN -> ofReal(StrictMath::sin);
      case COS -> ofReal(StrictMath::cos);
      case TAN -> ofReal(StrictMath::tan);
      case ASIN -> ofReal(StrictMath::asin);
      case ACOS -> ofReal(StrictMath::acos);
      case ATAN -> ofReal(StrictMath::atan);
      case ATAN2 -> values -> defined(StrictMath.atan2(real(values[0]), real(values[1])));
      case RADIANS -> ofReal(StrictMath::toRadians);
      case DEGREES -> ofReal(StrictMath::toDegrees);
      case WIDTH_BUCKET -> NumberFunctions::bucket;
      default -> throw new IllegalArgumentException(call.operator().name());
    };
  }

  private static StrictFunction ofReal(DoubleUnaryOperator function) {
    return values -> defined(function.applyAsDouble(real(values[0])));
  }

  /** The logarithm of a whole power is exact, which the quotient of two logarithms may not be. */
  private static @Nullable Double logarithm(double base, double number) {
    if (base <= 0 || base == 1 || number <= 0) {
      return null;
    }
    double result = StrictMath.log(number) / StrictMath.log(base);
    return defined(StrictMath.pow(base, Math.rint(result)) == number ? Math.rint(result) : result);
  }

  /** Computes in decimals, so that a value on the edge of a bucket falls into it. */
  private static long bucket(Object[] values) {
    BigDecimal start = Arithmetic.bounded(values[1]);
    BigDecimal width = Arithmetic.bounded(values[2]).subtract(start);
    long count = (Long) values[3];
    if (count < 1 || count >= Integer.MAX_VALUE || width.signum() == 0) {
      throw ErrorCode.INVALID_VALUE.error(
          "WIDTH_BUCKET cannot divide %s to %s into %d buckets. Give two different bounds, and a"
              + " count from 1 to %d.",
          values[1], values[2], count, Integer.MAX_VALUE - 1);
    }
    if (Values.compare(values[0], values[1]) * width.signum() < 0) {
      return 0;
    } else if (Values.compare(values[0], values[2]) * width.signum() >= 0) {
      return count + 1;
    }
    return Arithmetic.bounded(values[0])
            .subtract(start)
            .multiply(BigDecimal.valueOf(count))
            .divide(width, 0, RoundingMode.FLOOR)
            .longValue()
        + 1;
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
