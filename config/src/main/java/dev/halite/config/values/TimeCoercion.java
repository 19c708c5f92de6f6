package dev.halite.config.values;

import static dev.halite.config.values.Coercion.misfit;
import static java.time.ZoneOffset.UTC;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.Objects;

/**
 * The part of {@link Coercion} for times: years 0 to 9999 in whole microseconds, and the values in
 * {@link Times}.
 */
final class TimeCoercion {
  private static final Instant FIRST = Instant.parse("0000-01-01T00:00:00Z");
  private static final Instant LAST = Instant.parse("9999-12-31T23:59:59.999999999Z");
  private static final int DATE_LENGTH = "2010-12-01".length();
  private static final int SECONDS_LENGTH = "2010-12-01T08:26:00".length();

  /** The layout that most programs write, with 0 for any digit. */
  private static final String USUAL_SHAPE = "0000-00-00T00:00:00.000000000";

  /** A date, then perhaps a time, then perhaps an offset such as Z, +02, +0200 or +02:00. */
  private static final DateTimeFormatter DATE_AND_TIME =
      new DateTimeFormatterBuilder()
          .parseCaseInsensitive()
          .append(DateTimeFormatter.ISO_LOCAL_DATE)
          .optionalStart()
          .appendLiteral('T')
          .append(DateTimeFormatter.ISO_LOCAL_TIME)
          .appendPattern("[ ]['UTC']")
          .parseLenient()
          .optionalStart()
          .appendOffset("+HH", "Z")
          .toFormatter(Locale.ROOT)
          .withResolverStyle(ResolverStyle.STRICT);

  private TimeCoercion() {}

  static Instant toTimestamp(Object value) {
    Instant time = instantOf(value, Type.TIMESTAMP);
    requireMicroseconds(time, value, Type.TIMESTAMP);
    return time;
  }

  static LocalDate toDate(Object value) {
    LocalDateTime time = LocalDateTime.ofInstant(instantOf(value, Type.DATE), UTC);
    if (!time.toLocalTime().equals(LocalTime.MIDNIGHT)) {
      throw misfit(value, Type.DATE, "Leave out the time of day, or use TIMESTAMP.");
    }
    return time.toLocalDate();
  }

  static LocalTime toTime(Object value) {
    if (value.equals(Times.END_OF_DAY)
        || (value instanceof String text && Times.spellsEndOfDay(text))) {
      return Times.END_OF_DAY;
    }
    try {
      LocalTime time =
          value instanceof LocalTime exact ? exact : LocalTime.parse(ValueText.of(value).strip());
      requireMicroseconds(time, value, Type.TIME);
      return time;
    } catch (DateTimeException malformed) {
      throw misfit(value, Type.TIME, "Write a time such as 08:26:00.");
    }
  }

  private static void requireMicroseconds(TemporalAccessor time, Object value, Type type) {
    if (time.get(ChronoField.NANO_OF_SECOND) % 1000 != 0) {
      throw misfit(value, type, "Round it to microseconds.");
    }
  }

  private static Instant instantOf(Object value, Type type) {
    int infinity =
        value instanceof String text ? Times.spelledInfinitySign(text) : Times.infinitySign(value);
    if (infinity != 0) {
      return infinity > 0 ? Times.TIMESTAMP_INFINITY : Times.TIMESTAMP_MINUS_INFINITY;
    }
    Instant time;
    if (value instanceof Instant exact) {
      time = exact;
    } else if (value instanceof LocalDate date) {
      time = date.atStartOfDay().toInstant(UTC);
    } else if (value instanceof Number && type.kind() == Type.Kind.TIMESTAMP) {
      time = Instant.ofEpochMilli(NumberCoercion.toInteger(value, type, Long.MAX_VALUE));
    } else {
      time = parse(value, type);
    }
    if (time.isBefore(FIRST) || time.isAfter(LAST)) {
      throw misfit(value, type, "Use a year from 0 to 9999.");
    }
    return time;
  }

  private static Instant parse(Object value, Type type) {
    String text = ValueText.of(value).strip();
    if (text.length() > DATE_LENGTH && text.charAt(DATE_LENGTH) == ' ') {
      text = text.substring(0, DATE_LENGTH) + 'T' + text.substring(DATE_LENGTH + 1);
    }
    try {
      int end = text.endsWith("Z") ? text.length() - 1 : text.length();
      if (hasUsualShape(text, end)) {
        return readUsual(text, end);
      }
      TemporalAccessor parts = DATE_AND_TIME.parse(text);
      LocalTime time = parts.query(TemporalQueries.localTime());
      ZoneOffset offset = parts.query(TemporalQueries.offset());
      return LocalDate.from(parts)
          .atTime(Objects.requireNonNullElse(time, LocalTime.MIDNIGHT))
          .toInstant(Objects.requireNonNullElse(offset, UTC));
    } catch (DateTimeException malformed) {
      String example = type.kind() == Type.Kind.DATE ? "2010-12-01" : "2010-12-01T08:26:00Z";
      throw misfit(value, type, "Write it in ISO 8601, such as " + example + ".");
    }
  }

  private static boolean hasUsualShape(String text, int end) {
    if (end < SECONDS_LENGTH || end > USUAL_SHAPE.length()) {
      return false;
    }
    for (int i = 0; i < end; i++) {
      char found = text.charAt(i);
      if ((found >= '0' && found <= '9' ? '0' : found) != USUAL_SHAPE.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  /** Parses by hand, because the formatter would take longer than decoding the rest of the row. */
  private static Instant readUsual(String text, int end) {
    int nanos = 0;
    for (int i = SECONDS_LENGTH + 1; i < USUAL_SHAPE.length(); i++) {
      nanos = nanos * 10 + (i < end ? text.charAt(i) - '0' : 0);
    }
    return LocalDateTime.of(
            twoDigits(text, 0) * 100 + twoDigits(text, 2),
            twoDigits(text, 5),
            twoDigits(text, 8),
            twoDigits(text, 11),
            twoDigits(text, 14),
            twoDigits(text, 17),
            nanos)
        .toInstant(UTC);
  }

  private static int twoDigits(String text, int at) {
    return (text.charAt(at) - '0') * 10 + text.charAt(at + 1) - '0';
  }
}
