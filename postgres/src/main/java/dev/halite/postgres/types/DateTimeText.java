package dev.halite.postgres.types;

import com.google.common.collect.ImmutableList;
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
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Dates and times in PostgreSQL's ISO style, such as {@code 2026-03-02 09:15:00.5+01}. */
final class DateTimeText {
  private static final ImmutableList<String> TWO_DIGITS =
      IntStream.range(0, 100)
          .mapToObj(number -> "" + number / 10 + number % 10)
          .collect(ImmutableList.toImmutableList());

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
    int year = date.getYear() < 1 ? 1 - date.getYear() : date.getYear();
    twoDigits(year < 10_000 ? twoDigits(text, year / 100) : text.append(year / 100), year % 100)
        .append('-');
    return twoDigits(twoDigits(text, date.getMonthValue()).append('-'), date.getDayOfMonth());
  }

  private static StringBuilder append(StringBuilder text, LocalTime time) {
    twoDigits(twoDigits(text, time.getHour()).append(':'), time.getMinute()).append(':');
    twoDigits(text, time.getSecond());
    if (time.getNano() != 0) {
      int micros = time.get(ChronoField.MICRO_OF_SECOND);
      twoDigits(twoDigits(text.append('.'), micros / 10_000), micros / 100 % 100);
      twoDigits(text, micros % 100);
      while (text.charAt(text.length() - 1) == '0') {
        text.setLength(text.length() - 1);
      }
    }
    return text;
  }

  private static StringBuilder twoDigits(StringBuilder text, int number) {
    return text.append(TWO_DIGITS.get(number));
  }
}
