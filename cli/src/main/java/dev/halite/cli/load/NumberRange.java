package dev.halite.cli.load;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.halite.connectors.tables.ColumnType;
import java.math.BigDecimal;
import java.util.List;

/**
 * Finds a type that holds each of a column's numbers exactly, with room for the larger ones that
 * come later.
 */
final class NumberRange {
  private static final List<Integer> USUAL_PRECISIONS = List.of(18, 38);
  private static final int SPARE_DIGITS = 3;

  /** Any decimal of this many digits and a moderate size survives a double. */
  private static final int DOUBLE_DIGITS = 15;

  private long wholeDigits;
  private int smallestScale = Integer.MAX_VALUE;
  private int largestScale;
  private boolean fitsLong = true;
  private boolean fitsDouble = true;

  void add(BigDecimal number) {
    long whole = (long) number.precision() - number.scale();
    wholeDigits = Math.max(wholeDigits, whole);
    smallestScale = Math.min(smallestScale, number.scale());
    largestScale = Math.max(largestScale, number.scale());
    fitsLong =
        fitsLong
            && number.scale() <= 0
            && (whole < 19 || (whole == 19 && number.toBigInteger().bitLength() < Long.SIZE));
    fitsDouble =
        fitsDouble
            && ((number.precision() <= DOUBLE_DIGITS && Math.abs(whole) < 300)
                || survivesDouble(number));
  }

  /** Whether two spellings, such as 1.1 and 1.10, could become one number. */
  boolean mixesScales() {
    return largestScale > 0 && smallestScale != largestScale;
  }

  /** VARCHAR where no numeric type would do. */
  ColumnType type(boolean hasNonFinite) {
    long digits = wholeDigits + largestScale;
    if (!hasNonFinite && fitsLong) {
      return ColumnType.BIGINT;
    }
    if (!hasNonFinite && digits <= ColumnType.MAX_DECIMAL_DIGITS) {
      int precision =
          USUAL_PRECISIONS.stream()
              .filter(usual -> digits + SPARE_DIGITS <= usual)
              .findFirst()
              .orElse(ColumnType.MAX_DECIMAL_DIGITS);
      return ColumnType.decimal(precision, largestScale);
    }
    return fitsDouble ? ColumnType.DOUBLE : ColumnType.VARCHAR;
  }

  /** Java 17 prints a few doubles with more digits than they need; a file may have either form. */
  private static boolean survivesDouble(BigDecimal number) {
    double real = number.doubleValue();
    return Double.isFinite(real)
        && (new BigDecimal(NumberOutput.toString(real, true)).compareTo(number) == 0
            || BigDecimal.valueOf(real).compareTo(number) == 0);
  }
}
