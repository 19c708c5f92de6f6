package dev.halite.config.values;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import org.jspecify.annotations.Nullable;

/** The one order of values, shared by keys, indexes, comparisons and ORDER BY. */
public final class Values {

  private Values() {}

  /**
   * NULL first, numbers of any class by value with NaN last, text by code point, JSON by {@link
   * JsonOrder}. Values other than numbers compare only with their own class.
   */
  public static int compare(@Nullable Object left, @Nullable Object right) {
    if (left == null || right == null) {
      return Boolean.compare(left != null, right != null);
    } else if (left instanceof Long a && right instanceof Long b) {
      return Long.compare(a, b);
    } else if (left instanceof String a) {
      return compareText(a, (String) right);
    } else if (left instanceof Number a) {
      return compareNumbers(a, (Number) right);
    } else if (left instanceof Instant a) {
      return a.compareTo((Instant) right);
    } else if (left instanceof LocalDate a) {
      return a.compareTo((LocalDate) right);
    } else if (left instanceof LocalTime a) {
      return a.compareTo((LocalTime) right);
    } else if (left instanceof Boolean a) {
      return a.compareTo((Boolean) right);
    } else if (left instanceof Binary a) {
      return a.compareTo((Binary) right);
    } else if (left instanceof Duration a) {
      return a.compareTo((Duration) right);
    }
    return JsonOrder.compare((JsonText) left, (JsonText) right);
  }

  private static int compareText(String left, String right) {
    int shared = Math.min(left.length(), right.length());
    for (int i = 0; i < shared; i++) {
      if (left.charAt(i) != right.charAt(i)) {
        return Integer.compare(left.codePointAt(i), right.codePointAt(i));
      }
    }
    return Integer.compare(left.length(), right.length());
  }

  private static int compareNumbers(Number left, Number right) {
    if (fitsDouble(left) && fitsDouble(right)) {
      return Double.compare(left.doubleValue() + 0.0, right.doubleValue() + 0.0);
    } else if (left instanceof Double a && !Double.isFinite(a)) {
      return Double.compare(a, 0);
    } else if (right instanceof Double b && !Double.isFinite(b)) {
      return Double.compare(0, b);
    }
    return decimalOf(left).compareTo(decimalOf(right));
  }

  private static boolean fitsDouble(Number number) {
    return number instanceof Double
        || (number instanceof Long value
            && value >= -NumberCoercion.LARGEST_EXACT_DOUBLE
            && value <= NumberCoercion.LARGEST_EXACT_DOUBLE);
  }

  /** A finite number as a decimal. A double with a fraction counts as the digits that it prints. */
  public static BigDecimal decimalOf(Number number) {
    return NumberCoercion.decimalOf(number);
  }
}
