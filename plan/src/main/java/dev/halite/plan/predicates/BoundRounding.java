package dev.halite.plan.predicates;

import dev.halite.config.values.Type;
import dev.halite.config.values.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/**
 * Rounds a number down to a column's type, since bounds must have that type: on an INT, {@code <
 * 3.5} is {@code <= 3}.
 */
final class BoundRounding {
  private BoundRounding() {}

  /** The greatest value of the type that is not above the number, if there is one. */
  static @Nullable Object of(Type type, Number number) {
    if (type.isFloating()) {
      double nearest = number.doubleValue() + 0.0;
      return Values.compare(nearest, number) > 0 ? Math.nextDown(nearest) + 0.0 : nearest;
    } else if (!type.isInteger()) {
      BigDecimal largest =
          new BigDecimal(
              BigInteger.TEN.pow(type.precision()).subtract(BigInteger.ONE), type.scale());
      return floorBetween(largest.negate(), largest, number);
    } else if (number instanceof Long) {
      return number;
    }
    BigDecimal whole =
        floorBetween(
            BigDecimal.valueOf(Long.MIN_VALUE), BigDecimal.valueOf(Long.MAX_VALUE), number);
    return whole == null ? null : Long.valueOf(whole.longValueExact());
  }

  /**
   * Rounds down to the scale of the limits. It compares first, to avoid expanding a number such as
   * 1e999999.
   */
  private static @Nullable BigDecimal floorBetween(
      BigDecimal least, BigDecimal largest, Number number) {
    if (Values.compare(number, least) < 0) {
      return null;
    } else if (Values.compare(number, largest) >= 0) {
      return largest;
    }
    BigDecimal decimal = Values.decimalOf(number);
    if (decimal.abs().compareTo(largest.ulp()) < 0) {
      return BigDecimal.valueOf(Math.min(0, decimal.signum()), largest.scale());
    }
    return decimal.setScale(largest.scale(), RoundingMode.FLOOR);
  }
}
