package dev.halite.config.values;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;

/** A value as text, the same on every JDK. {@link Coercion} reads it back as the same value. */
public final class ValueText {
  private static final int LONGEST_PLAIN_SCALE = 1000;

  private ValueText() {}

  /** Times in ISO 8601, binary in base64, and a double in its shortest digits. */
  public static String of(Object value) {
    if (value instanceof String text) {
      return text;
    } else if (value instanceof Double number) {
      return NumberOutput.toString(number, true);
    } else if (value instanceof Float number) {
      return NumberOutput.toString(number, true);
    } else if (value instanceof BigDecimal number
        && Math.abs((long) number.scale()) <= LONGEST_PLAIN_SCALE) {
      return number.toPlainString();
    } else if (value instanceof LocalTime time) {
      return time.equals(Times.END_OF_DAY)
          ? "24:00:00"
          : DateTimeFormatter.ISO_LOCAL_TIME.format(time);
    } else if (value instanceof Duration interval) {
      return IntervalText.of(interval);
    } else if (Times.isInfinite(value)) {
      return Times.infinitySign(value) > 0 ? "infinity" : "-infinity";
    }
    return value.toString();
  }

  /** A text as a literal of SQL. */
  public static String quoted(String text) {
    return "'" + text.replace("'", "''") + "'";
  }
}
