package dev.halite.postgres.types;

import com.google.common.math.IntMath;
import dev.halite.config.values.Times;
import dev.halite.config.values.ValueText;
import dev.halite.plan.expressions.TimeZones;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Dates and times in PostgreSQL's ISO style, such as {@code 2026-03-02 09:15:00.5+01}. */
final class DateTimeText {
  private static final int MICRO_DIGITS = 6;

  /** Drivers add an offset to any time, and PostgreSQL ignores it unless the type has a zone. */
  private static final Pattern SPELLING =
      Pattern.compile(
          "(?i)(?:(?<date>\\d{4}-\\d\\d-\\d\\d)["
              + " T]?)?(?<time>\\d\\d:\\d\\d(?::\\d\\d(?:\\.\\d{1,9})?)?)?"
              + " ?(?<offset>Z|UTC|[+-]\\d\\d(?::?\\d\\d){0,2})?(?<era> ?BC)?");

  private DateTimeText() {}

  /** {@code zone} is null for a type without one. */
  static String print(Object value, @Nullable ZoneId zone) {
    if (Times.isInfinite(value) || value.equals(Times.END_OF_DAY)) {
      return ValueText.of(value);
    }
    StringBuilder text = new StringBuilder(32);
    if (value instanceof LocalTime time) {
      return append(text, time).toString();
    }
    LocalDate date;
    if (value instanceof Instant moment) {
      ZoneOffset offset = zone == null ? ZoneOffset.UTC : zone.getRules().getOffset(moment);
      LocalDateTime local =
          LocalDateTime.ofEpochSecond(moment.getEpochSecond(), moment.getNano(), offset);
      date = local.toLocalDate();
      append(append(text, date).append(' '), local.toLocalTime());
      if (zone != null) {
        String id = offset.getTotalSeconds() == 0 ? "+00" : offset.getId();
        text.append(id, 0, id.endsWith(":00") ? id.length() - ":00".length() : id.length());
      }
    } else {
      date = (LocalDate) value;
      append(text, date);
    }
    return text.append(date.getYear() < 1 ? " BC" : "").toString();
  }

  /** Returns the value, or else the text, which {@link Coercion} then reads or explains. */
  static Object parse(String text, PgType type, ZoneId zone) {
    Matcher parts = SPELLING.matcher(text.strip());
    String needed = parts.matches() ? parts.group(type.is(PgType.TIME) ? "time" : "date") : null;
    if (needed == null) {
      return text;
    }
    if (type.is(PgType.TIME)) {
      return needed;
    }
    try {
      LocalDate date =
          LocalDate.of(
              Integer.parseInt(needed, 0, 4, 10),
              Integer.parseInt(needed, 5, 7, 10),
              Integer.parseInt(needed, 8, 10, 10));
      date = parts.group("era") == null ? date : date.withYear(1 - date.getYear());
      if (type.is(PgType.DATE)) {
        return date;
      }
      LocalDateTime local =
          date.atTime(
              parts.group("time") == null
                  ? LocalTime.MIDNIGHT
                  : LocalTime.parse(parts.group("time")));
      String offset = type.is(PgType.TIMESTAMP) ? "Z" : parts.group("offset");
      return TimeZones.momentOf(
          local, offset == null ? zone : ZoneId.of(offset.toUpperCase(Locale.ROOT)));
    } catch (DateTimeException outOfRange) {
      return text;
    }
  }

  private static StringBuilder append(StringBuilder text, LocalDate date) {
    padded(text, date.get(ChronoField.YEAR_OF_ERA), 4).append('-');
    return padded(padded(text, date.getMonthValue(), 2).append('-'), date.getDayOfMonth(), 2);
  }

  private static StringBuilder append(StringBuilder text, LocalTime time) {
    padded(padded(text, time.getHour(), 2).append(':'), time.getMinute(), 2).append(':');
    padded(text, time.getSecond(), 2);
    if (time.getNano() != 0) {
      padded(text.append('.'), time.get(ChronoField.MICRO_OF_SECOND), MICRO_DIGITS);
      while (text.charAt(text.length() - 1) == '0') {
        text.setLength(text.length() - 1);
      }
    }
    return text;
  }

  private static StringBuilder padded(StringBuilder text, int number, int digits) {
    for (int least = IntMath.pow(10, digits - 1); least > Math.max(number, 1); least /= 10) {
      text.append('0');
    }
    return text.append(number);
  }
}
