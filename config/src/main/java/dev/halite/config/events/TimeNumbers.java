package dev.halite.config.events;

import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.sources.EpochUnit;
import dev.halite.config.values.Times;
import dev.halite.config.values.ValueText;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a number without a schema as a time, in the stated unit or one that suits its size. */
final class TimeNumbers {
  private static final long MILLIS_A_DAY = 86_400_000;

  /** The years 0 to 9999, which a column holds. */
  private static final long FIRST_DAY = LocalDate.of(0, 1, 1).toEpochDay();

  private static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();
  private static final long FIRST_MILLI = FIRST_DAY * MILLIS_A_DAY;
  private static final long END_MILLI = (LAST_DAY + 1) * MILLIS_A_DAY;

  /** Programs write this date, or {@link #LAST_DAY}, for "no limit". */
  private static final long DAY_ONE = LocalDate.of(1, 1, 1).toEpochDay();

  /** The years 1990 to 2099 in epoch seconds. As milliseconds, they fall in early 1970. */
  private static final long FIRST_RECENT_SECOND = 631_152_000;

  private static final long END_RECENT_SECOND = 4_102_444_800L;

  /** Epoch milliseconds of smaller magnitude are plausible times: the years 1653 to 2286. */
  private static final long LIKELY_MILLIS = 10_000_000_000_000L;

  private static final int MOST_WHOLE_DIGITS = 19;
  private static final int MOST_SCALE = 100;

  private static final Pattern NUMBER = Pattern.compile("-?\\d{1,19}(\\.\\d{1,30})?");
  private static final Pattern LONG_NUMBER = Pattern.compile("-?\\d{9,19}(\\.\\d{1,30})?");

  /** A date and a time without punctuation, such as 20240610061320. */
  private static final Pattern DIGITS_OF_DATE =
      Pattern.compile("(19|20)\\d\\d(0[1-9]|1[0-2])[0-3]\\d[0-2]\\d[0-5]\\d(\\d\\d|\\d{5})?");

  private TimeNumbers() {}

  /** Whether the text is an epoch count. Without a stated unit, 2024 and 20240610 are not. */
  static boolean isCount(String text, @Nullable EpochUnit unit) {
    return unit != null
        ? NUMBER.matcher(text).matches()
        : LONG_NUMBER.matcher(text).matches() && !DIGITS_OF_DATE.matcher(text).matches();
  }

  static Instant timestamp(Number number, @Nullable EpochUnit stated, EventValueReader reader) {
    long whole = wholeOf(number, reader);
    Instant infinite = InfiniteTimes.ofCount(whole, stated == null || stated == EpochUnit.MS);
    if (infinite != null) {
      return infinite;
    }
    EpochUnit unit = stated != null ? stated : unitBySize(whole, reader);
    long micros = microsOf(number, unit, reader);
    if (micros < FIRST_MILLI * 1000 || micros >= END_MILLI * 1000) {
      throw outOfRange(number, reader);
    }
    return Instant.ofEpochSecond(
        Math.floorDiv(micros, 1_000_000), Math.floorMod(micros, 1_000_000) * 1000L);
  }

  private static EpochUnit unitBySize(long count, EventValueReader reader) {
    if (count >= FIRST_RECENT_SECOND && count < END_RECENT_SECOND) {
      throw ErrorCode.INVALID_VALUE.error(
          "The number %d is %s in seconds, but %s in milliseconds. %s",
          count,
          Instant.ofEpochSecond(count),
          Instant.ofEpochMilli(count),
          reader.route().remedy());
    } else if (count < FIRST_MILLI * 1000 || count >= END_MILLI * 1000) {
      return EpochUnit.NS;
    } else if (count < FIRST_MILLI || count >= END_MILLI) {
      return EpochUnit.US;
    } else if (reader.readsChanges() && Math.abs(count) >= LIKELY_MILLIS && !isLimit(count)) {
      // Debezium writes either unit, by the precision of the database's column.
      throw ErrorCode.INVALID_VALUE.error(
          "The number %d is %s in microseconds, but %s in milliseconds. %s",
          count,
          Instant.EPOCH.plus(count, ChronoUnit.MICROS),
          Instant.ofEpochMilli(count),
          reader.route().remedy());
    }
    return EpochUnit.MS;
  }

  private static boolean isLimit(long millis) {
    long day = Math.floorDiv(millis, MILLIS_A_DAY);
    return day == DAY_ONE || day == LAST_DAY;
  }

  /**
   * A change event counts a date in days, whatever the unit of its other times. Elsewhere a number
   * is a date only if it has a unit, or is too large for anything but a timestamp.
   */
  static Object date(Number number, @Nullable EpochUnit stated, EventValueReader reader) {
    if (reader.readsChanges() && number instanceof Long days) {
      LocalDate infinite = InfiniteTimes.ofDays(days);
      if (infinite != null) {
        return infinite;
      } else if (days >= FIRST_DAY && days <= LAST_DAY) {
        return LocalDate.ofEpochDay(days);
      }
    }
    long whole = wholeOf(number, reader);
    if (stated == null && whole > -FIRST_RECENT_SECOND && whole < FIRST_RECENT_SECOND) {
      return number;
    }
    OffsetDateTime time = timestamp(number, stated, reader).atOffset(ZoneOffset.UTC);
    return time.toLocalTime().equals(LocalTime.MIDNIGHT) ? time.toLocalDate() : time.toInstant();
  }

  /**
   * Reads a time of day. Nanoseconds are never guessed, because MySQL's times, of up to 838 hours
   * in microseconds, would look like nanoseconds.
   */
  static LocalTime timeOfDay(Number number, @Nullable EpochUnit stated, EventValueReader reader) {
    long micros = microsOf(number, stated != null ? stated : EpochUnit.US, reader);
    if (micros < 0 || micros > MILLIS_A_DAY * 1000) {
      throw ErrorCode.INVALID_VALUE.error(
          "The number %.40s, in %s, is not within a day. %s A BIGINT column would keep the number.",
          ValueText.of(number),
          (stated != null ? stated : EpochUnit.US).name().toLowerCase(Locale.ROOT),
          reader.route().remedy());
    } else if (stated == null && micros > 0 && micros <= MILLIS_A_DAY) {
      throw ErrorCode.INVALID_VALUE.error(
          "The number %d is %s in milliseconds, but %s in microseconds. %s",
          micros,
          ValueText.of(Times.timeOfDay(micros * 1000)),
          ValueText.of(Times.timeOfDay(micros)),
          reader.route().remedy());
    }
    return Times.timeOfDay(micros);
  }

  private static long wholeOf(Number number, EventValueReader reader) {
    return number instanceof Long whole ? whole : shifted(number, 0, reader);
  }

  private static long microsOf(Number number, EpochUnit unit, EventValueReader reader) {
    if (unit == EpochUnit.MS
        && number instanceof Long millis
        && millis >= FIRST_MILLI
        && millis < END_MILLI) {
      return millis * 1000;
    }
    return switch (unit) {
      case S -> shifted(number, 6, reader);
      case MS -> shifted(number, 3, reader);
      case US -> wholeOf(number, reader);
      case NS -> shifted(number, -3, reader);
    };
  }

  /** The number times a power of ten, rounded down. */
  private static long shifted(Number number, int digits, EventValueReader reader) {
    try {
      BigDecimal exact =
          number instanceof BigDecimal decimal ? decimal : new BigDecimal(ValueText.of(number));
      if (exact.scale() > MOST_SCALE
          || (long) exact.precision() - exact.scale() > MOST_WHOLE_DIGITS) {
        throw outOfRange(number, reader);
      }
      return exact.scaleByPowerOfTen(digits).setScale(0, RoundingMode.FLOOR).longValueExact();
    } catch (ArithmeticException | NumberFormatException tooLargeOrNotFinite) {
      throw outOfRange(number, reader);
    }
  }

  private static HaliteException outOfRange(Number number, EventValueReader reader) {
    return ErrorCode.INVALID_VALUE.error(
        "The number %.40s is not a time in the years 0 to 9999. %s",
        ValueText.of(number), reader.route().remedy());
  }
}
