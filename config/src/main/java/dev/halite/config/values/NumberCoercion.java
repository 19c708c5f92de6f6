package dev.halite.config.values;

import static dev.halite.config.values.Coercion.misfit;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The numeric part of {@link Coercion}. Exponents are checked before they are expanded. */
final class NumberCoercion {
  /** Bounds the text of a number, and the digits on each side of a DECIMAL without a precision. */
  private static final int MOST_DIGITS = 1000;

  static final long LARGEST_EXACT_DOUBLE = 1L << 53;

  private NumberCoercion() {}

  static BigDecimal decimalOf(Number number) {
    if (number instanceof Double value) {
      return Math.abs(value) >= LARGEST_EXACT_DOUBLE
          ? new BigDecimal(value)
          : new BigDecimal(ValueText.of(value));
    }
    return number instanceof BigDecimal decimal ? decimal : BigDecimal.valueOf(number.longValue());
  }

  static Long toInteger(Object value, Type type, long highest) {
    Long whole = value instanceof Long exact ? exact : wholeOf(value, type);
    if (whole == null || whole > highest || whole < ~highest) {
      throw misfit(value, type, "Use a whole number from " + ~highest + " to " + highest + ".");
    }
    return whole;
  }

  private static @Nullable Long wholeOf(Object value, Type type) {
    try {
      return finite(value, type).longValueExact();
    } catch (ArithmeticException fractionOrTooLarge) {
      return null;
    }
  }

  static Double toDouble(Object value) {
    Number number = numberOf(value, Type.DOUBLE);
    return checkRounded(number, number.doubleValue(), Type.DOUBLE);
  }

  static Double toFloat(Object value) {
    Number number = numberOf(value, Type.FLOAT);
    return checkRounded(number, widen(number.floatValue()), Type.FLOAT);
  }

  private static double widen(float value) {
    return Double.parseDouble(NumberOutput.toString(value, true));
  }

  private static double checkRounded(Number number, double rounded, Type type) {
    boolean infinite = number instanceof Double real && real.isInfinite();
    if (rounded == 0 ? decimalOf(number).signum() != 0 : Double.isInfinite(rounded) && !infinite) {
      throw misfit(
          number, type, "It is too " + (rounded == 0 ? "near zero" : "large") + " for that type.");
    }
    return rounded + 0.0;
  }

  static BigDecimal toDecimal(Object value, Type type) {
    BigDecimal number = finite(value, type);
    boolean declared = type.precision() > 0;
    int scale = declared ? type.scale() : Math.min(Math.max(number.scale(), 0), MOST_DIGITS);
    int wholeDigits = declared ? type.precision() - scale : MOST_DIGITS;
    if (number.signum() == 0) {
      return BigDecimal.valueOf(0, scale);
    } else if ((long) number.precision() - number.scale() > wholeDigits) {
      throw misfit(value, type, "Use at most " + wholeDigits + " digits before the point.");
    } else if (number.scale() > scale && number.stripTrailingZeros().scale() > scale) {
      throw misfit(value, type, "Round it to " + scale + " digits after the point.");
    }
    return number.setScale(scale);
  }

  private static BigDecimal finite(Object value, Type type) {
    Number number = numberOf(value, type);
    if (number instanceof Double real && !Double.isFinite(real)) {
      throw misfit(value, type, "Use a finite number.");
    }
    return decimalOf(number);
  }

  /** A Long, a Double or a BigDecimal. */
  private static Number numberOf(Object value, Type type) {
    if (value instanceof Long || value instanceof Double || value instanceof BigDecimal) {
      return (Number) value;
    } else if (value instanceof Float real) {
      return widen(real);
    } else if (value instanceof BigInteger whole) {
      return new BigDecimal(whole);
    } else if (value instanceof Number small) {
      return small.longValue();
    } else if (value instanceof String text && text.length() <= MOST_DIGITS) {
      return parse(text, type);
    }
    throw misfit(value, type, "Use a number.");
  }

  static Number parse(String text, Type type) {
    try {
      return new BigDecimal(text.strip());
    } catch (NumberFormatException notDecimal) {
      return switch (text.strip().toLowerCase(Locale.ROOT)) {
        case "nan" -> Double.NaN;
        case "infinity", "+infinity", "inf" -> Double.POSITIVE_INFINITY;
        case "-infinity", "-inf" -> Double.NEGATIVE_INFINITY;
        default -> throw misfit(text, type, "Use a number.");
      };
    }
  }
}
