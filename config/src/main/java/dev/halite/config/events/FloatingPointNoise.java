package dev.halite.config.events;

import dev.halite.config.values.ValueText;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** Tells the digits that binary floating point adds to a decimal from digits that were meant. */
final class FloatingPointNoise {
  /** A double that is not the nearest one to a short decimal prints with this many digits. */
  private static final int FEWEST_DOUBLE_DIGITS = 15;

  private static final int MOST_DOUBLE_DIGITS = 17;

  /** A float holds seven digits and is named by nine, so any further ones are its expansion. */
  private static final int FLOAT_DIGITS = 7;

  private static final int MOST_FLOAT_DIGITS = 9;

  /** Keeps a hostile exponent from being expanded. */
  private static final int MOST_SCALE = 200;

  private FloatingPointNoise() {}

  /** The number at this scale if all that it has beyond is noise; otherwise the number itself. */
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
   * Noise is a millionth of the last digit that is kept, as long sums leave it. A large number has
   * no room for that, and may be off by a few steps of a double.
   */
  private static boolean isNoise(BigDecimal error, double real, int scale) {
    double ofLastDigit = error.movePointRight(scale).doubleValue();
    return ofLastDigit < 1e-6 || (ofLastDigit <= 0.01 && error.doubleValue() <= 4 * Math.ulp(real));
  }
}
