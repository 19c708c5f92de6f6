package dev.halite.config.events;

import dev.halite.config.values.ValueText;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** Removes the spurious digits that binary floating point adds to a decimal. */
final class FloatingPointNoise {
  /** A double that is not the nearest one to a short decimal prints with this many digits. */
  private static final int FEWEST_DOUBLE_DIGITS = 15;

  private static final int MOST_DOUBLE_DIGITS = 17;

  /** A float has seven reliable digits and prints with nine at most; more come from widening it. */
  private static final int FLOAT_DIGITS = 7;

  private static final int MOST_FLOAT_DIGITS = 9;

  /** Keeps a hostile exponent from being expanded. */
  private static final int MOST_SCALE = 200;

  private FloatingPointNoise() {}

  /** Rounds the number to this scale if all further digits are noise; else returns it as it is. */
  static BigDecimal remove(BigDecimal number, int scale) {
    if (number.scale() <= scale
        || number.scale() > MOST_SCALE
        || number.precision() <= MOST_FLOAT_DIGITS) {
      return number;
    }
    BigDecimal digits = number.stripTrailingZeros();
    double real = number.doubleValue();
    if (digits.scale() <= scale
        || !Double.isFinite(real)
        || (digits.precision() > MOST_DOUBLE_DIGITS
            && new BigDecimal(real).compareTo(number) != 0)) {
      return number;
    }
    if ((float) real == real && digits.precision() > MOST_FLOAT_DIGITS) {
      BigDecimal meant = new BigDecimal(ValueText.of((float) real)).stripTrailingZeros();
      if (meant.scale() <= scale && meant.precision() <= FLOAT_DIGITS) {
        return meant.setScale(scale);
      }
    }
    BigDecimal rounded = number.setScale(scale, RoundingMode.HALF_EVEN);
    return digits.precision() >= FEWEST_DOUBLE_DIGITS
            && isNoise(number.subtract(rounded).abs(), real, scale)
        ? rounded
        : number;
  }

  /**
   * An error is noise if it is below a millionth of the last digit that is kept, as after a long
   * sum. A large double lacks that precision, so it may instead be off by a few ulps.
   */
  private static boolean isNoise(BigDecimal error, double real, int scale) {
    double ofLastDigit = error.movePointRight(scale).doubleValue();
    return ofLastDigit < 1e-6 || (ofLastDigit <= 0.01 && error.doubleValue() <= 4 * Math.ulp(real));
  }
}
