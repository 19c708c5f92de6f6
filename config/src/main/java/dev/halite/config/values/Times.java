package dev.halite.config.values;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/**
 * The special times {@code infinity}, {@code -infinity} and {@code 24:00:00}. Each is represented
 * by a value of its type's class that no ordinary time can have, and that compares correctly. These
 * values are stored, so the constants never change.
 *
 * <p>An infinite TIMESTAMP is the midnight of the infinite DATE, so converting between the two
 * types needs no special case, and its microseconds since 1970 fit a long.
 */
public final class Times {
  public static final LocalDate DATE_INFINITY = LocalDate.ofEpochDay(100_000_000);
  public static final LocalDate DATE_MINUS_INFINITY = LocalDate.ofEpochDay(-100_000_000);
  public static final Instant TIMESTAMP_INFINITY = midnightOf(DATE_INFINITY);
  public static final Instant TIMESTAMP_MINUS_INFINITY = midnightOf(DATE_MINUS_INFINITY);

  /** The TIME {@code 24:00:00}. Every other TIME is a whole number of microseconds. */
  public static final LocalTime END_OF_DAY = LocalTime.MAX;

  private static final long MICROS_IN_DAY = TimeUnit.DAYS.toMicros(1);

  private static final Pattern END_OF_DAY_TEXT = Pattern.compile("24:00(:00(\\.0{1,9})?)?");

  private Times() {}

  /** 1 for {@code infinity}, -1 for {@code -infinity}, and 0 for any other value of any type. */
  public static int infinitySign(Object value) {
    if (TIMESTAMP_INFINITY.equals(value) || DATE_INFINITY.equals(value)) {
      return 1;
    }
    return TIMESTAMP_MINUS_INFINITY.equals(value) || DATE_MINUS_INFINITY.equals(value) ? -1 : 0;
  }

  public static boolean isInfinite(Object value) {
    return infinitySign(value) != 0;
  }

  /** The {@link #infinitySign} of the value that a text spells, in any case. */
  public static int spelledInfinitySign(String text) {
    String word = text.strip();
    if (word.equalsIgnoreCase("infinity") || word.equalsIgnoreCase("+infinity")) {
      return 1;
    }
    return word.equalsIgnoreCase("-infinity") ? -1 : 0;
  }

  public static boolean spellsEndOfDay(String text) {
    String time = text.strip();
    return time.startsWith("24") && END_OF_DAY_TEXT.matcher(time).matches();
  }

  /** Microseconds since midnight; a whole day of them for {@link #END_OF_DAY}. */
  public static long microsOfDay(LocalTime time) {
    return time.equals(END_OF_DAY) ? MICROS_IN_DAY : time.toNanoOfDay() / 1000;
  }

  /** The inverse of {@link #microsOfDay}. Throws DateTimeException outside one day. */
  public static LocalTime timeOfDay(long micros) {
    return micros == MICROS_IN_DAY
        ? END_OF_DAY
        : LocalTime.ofNanoOfDay(TimeUnit.MICROSECONDS.toNanos(micros));
  }

  /** Throws ArithmeticException if the microseconds do not fit a long. */
  public static long microsOf(Duration interval) {
    // A negative duration rounds its seconds down, which alone could overflow.
    int borrowed = interval.isNegative() ? 1 : 0;
    return Math.addExact(
        Math.multiplyExact(interval.getSeconds() + borrowed, 1_000_000L),
        interval.getNano() / 1000 - borrowed * 1_000_000L);
  }

  public static Duration intervalOf(long micros) {
    return Duration.of(micros, ChronoUnit.MICROS);
  }

  private static Instant midnightOf(LocalDate date) {
    return date.atStartOfDay().toInstant(ZoneOffset.UTC);
  }
}
