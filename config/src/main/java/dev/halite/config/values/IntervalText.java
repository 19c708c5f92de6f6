package dev.halite.config.values;

import static java.time.temporal.ChronoUnit.DAYS;
import static java.time.temporal.ChronoUnit.HOURS;
import static java.time.temporal.ChronoUnit.MICROS;
import static java.time.temporal.ChronoUnit.MILLIS;
import static java.time.temporal.ChronoUnit.MINUTES;
import static java.time.temporal.ChronoUnit.MONTHS;
import static java.time.temporal.ChronoUnit.SECONDS;
import static java.time.temporal.ChronoUnit.WEEKS;
import static java.time.temporal.ChronoUnit.YEARS;

import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads and writes intervals as PostgreSQL spells them: {@code 1 day 02:30:00}, {@code 90 minutes}
 * or {@code PT90M}.
 */
public final class IntervalText {
  private static final String NUMBER = "([+-]?(?:\\d{1,19}(?:\\.\\d{1,19})?|\\.\\d{1,19}))";
  private static final Pattern COUNT_AND_UNIT =
      Pattern.compile("\\s*+" + NUMBER + "\\s*+(\\p{L}++)");
  private static final Pattern CLOCK =
      Pattern.compile(
          "\\s*+([+-]?)(\\d{1,19}):([0-5]?\\d)(?::([0-5]?\\d(?:\\.\\d{1,19})?))?(?![\\d.:])");
  private static final Pattern ISO =
      Pattern.compile(
          "p(?=.)(?:#y)?(?:#m)?(?:#w)?(?:#d)?(?:t(?=.)(?:#h)?(?:#m)?(?:#s)?)?"
              .replace("#", NUMBER));
  private static final List<ChronoUnit> ISO_UNITS =
      List.of(YEARS, MONTHS, WEEKS, DAYS, HOURS, MINUTES, SECONDS);
  private static final int MOST_PARTS = 10;

  /** A whole count of one unit. */
  public record Part(long count, ChronoUnit unit) {}

  private IntervalText() {}

  /** The parts in their written order. Throws INVALID_VALUE. */
  public static List<Part> parse(String written) {
    String text = written.strip().toLowerCase(Locale.ROOT);
    try {
      Matcher iso = ISO.matcher(text);
      List<Part> parts = iso.matches() ? isoParts(iso) : parts(text);
      if (!parts.isEmpty()) {
        return parts;
      }
    } catch (ArithmeticException tooLarge) {
      throw tooLong(written);
    }
    throw ErrorCode.INVALID_VALUE.error(
        "'%.60s' is not an interval. Write INTERVAL '1' DAY or INTERVAL '1 day 2 hours'.", written);
  }

  /** The interval as a value. Throws INVALID_VALUE, also if it has months or years. */
  public static Duration lengthOf(String text) {
    long micros = 0;
    try {
      for (Part part : parse(text)) {
        if (part.count() != 0 && (part.unit() == MONTHS || part.unit() == YEARS)) {
          throw ErrorCode.INVALID_VALUE.error(
              "The interval '%.60s' has no fixed length, so it can only be written directly after a"
                  + " time and + or -. Use days, or DATE_ADD('month', count, time).",
              text);
        }
        micros =
            Math.addExact(
                micros,
                Math.multiplyExact(part.count(), Times.microsOf(part.unit().getDuration())));
      }
    } catch (ArithmeticException tooLarge) {
      throw tooLong(text);
    }
    return Times.intervalOf(micros);
  }

  static String of(Duration interval) {
    String sign = interval.isNegative() ? "-" : "";
    Duration length = interval.abs();
    long days = length.toDays();
    String date = sign + days + (days == 1 && sign.isEmpty() ? " day" : " days");
    String clock = sign + ValueText.of(LocalTime.MIDNIGHT.plus(length));
    if (days == 0) {
      return clock;
    }
    return length.equals(Duration.ofDays(days)) ? date : date + " " + clock;
  }

  private static List<Part> isoParts(Matcher iso) {
    List<Part> parts = new ArrayList<>();
    for (int i = 0; i < ISO_UNITS.size(); i++) {
      if (iso.group(i + 1) != null) {
        parts.add(part(new BigDecimal(iso.group(i + 1)), ISO_UNITS.get(i)));
      }
    }
    return parts;
  }

  /** Returns no parts if the text is malformed. */
  private static List<Part> parts(String text) {
    boolean ago = text.endsWith(" ago");
    int end =
        ago
            ? text.substring(0, text.length() - " ago".length()).stripTrailing().length()
            : text.length();
    Matcher counted = COUNT_AND_UNIT.matcher(text);
    Matcher clock = CLOCK.matcher(text);
    List<Part> parts = new ArrayList<>();
    int at = 0;
    while (at < end && parts.size() < MOST_PARTS) {
      Part part;
      if (clock.region(at, end).lookingAt()) {
        part = clockPart(clock);
        at = clock.end();
      } else if (counted.region(at, end).lookingAt()) {
        part = part(new BigDecimal(counted.group(1)), counted.group(2));
        at = counted.end();
      } else {
        break;
      }
      parts.add(ago ? new Part(Math.negateExact(part.count()), part.unit()) : part);
    }
    return at < end ? List.of() : parts;
  }

  private static Part clockPart(Matcher clock) {
    BigDecimal sixty = BigDecimal.valueOf(60);
    BigDecimal seconds =
        new BigDecimal(clock.group(2))
            .multiply(sixty)
            .add(new BigDecimal(clock.group(3)))
            .multiply(sixty)
            .add(clock.group(4) == null ? BigDecimal.ZERO : new BigDecimal(clock.group(4)));
    return part(clock.group(1).equals("-") ? seconds.negate() : seconds, SECONDS);
  }

  private static Part part(BigDecimal count, String unit) {
    return switch (unit) {
      case "us", "usec", "usecs", "microsecond", "microseconds" -> part(count, MICROS);
      case "ms", "msec", "msecs", "millisecond", "milliseconds" -> part(count, MILLIS);
      case "s", "sec", "secs", "second", "seconds" -> part(count, SECONDS);
      case "m", "min", "mins", "minute", "minutes" -> part(count, MINUTES);
      case "h", "hr", "hrs", "hour", "hours" -> part(count, HOURS);
      case "d", "day", "days" -> part(count, DAYS);
      case "w", "week", "weeks" -> part(count, WEEKS);
      case "mon", "mons", "month", "months" -> part(count, MONTHS);
      case "quarter", "quarters" -> part(count.multiply(BigDecimal.valueOf(3)), MONTHS);
      case "y", "yr", "yrs", "year", "years" -> part(count, YEARS);
      default ->
          throw ErrorCode.INVALID_VALUE.error(
              "'%.60s' is not a unit of an interval. Use microsecond, millisecond, second, minute,"
                  + " hour, day, week, month, quarter or year.",
              unit);
    };
  }

  /** A fraction of a year becomes months, and a fraction of a fixed unit microseconds. */
  private static Part part(BigDecimal count, ChronoUnit unit) {
    if (count.stripTrailingZeros().scale() <= 0) {
      return new Part(count.longValueExact(), unit);
    } else if (unit == YEARS) {
      return part(count.multiply(BigDecimal.valueOf(12)), MONTHS);
    } else if (unit == MONTHS) {
      throw ErrorCode.INVALID_VALUE.error(
          "An interval cannot have %s months. Write whole months, and days.", count);
    }
    BigDecimal micros = count.multiply(BigDecimal.valueOf(Times.microsOf(unit.getDuration())));
    return new Part(micros.setScale(0, RoundingMode.HALF_EVEN).longValueExact(), MICROS);
  }

  private static HaliteException tooLong(String text) {
    return ErrorCode.INVALID_VALUE.error("The interval '%.60s' is too long. Check its unit.", text);
  }
}
