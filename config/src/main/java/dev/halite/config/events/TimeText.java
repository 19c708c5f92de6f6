package dev.halite.config.events;

import dev.halite.config.values.Times;
import dev.halite.config.values.Type;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads dates and times as programs print them, cut to microseconds. Text that is not understood
 * here is returned as it is, for {@link dev.halite.config.values.Coercion} to read or refuse.
 */
final class TimeText {
  private static final String CLOCK =
      "(?<hour>\\d{1,2}):(?<minute>\\d\\d)(?::(?<second>\\d\\d)(?:[.,](?<fraction>\\d{1,18}))?)?";
  private static final String OFFSET = " ?(?<offset>Z|UTC|[+-]\\d\\d(?::?\\d\\d){0,2})?";

  private static final Pattern TIME = Pattern.compile(CLOCK + OFFSET);
  private static final Pattern MOMENT =
      Pattern.compile(
          "(?<year>\\d{4}|[+-]\\d{6,9})-(?<month>\\d{1,2})-(?<day>\\d{1,2})(?:[T ]"
              + CLOCK
              + ")?"
              + OFFSET
              + "(?:\\[(?<zone>[^]]{1,64})])?");
  private static final Pattern ZERO_DATE = Pattern.compile("0000-00-00(?:[T ][0:.]+)?Z?");

  private static final int DATE_LENGTH = "2010-12-01".length();
  private static final int SECONDS_LENGTH = "2010-12-01T08:26:00".length();
  private static final int MICROS_DIGITS = 6;

  private TimeText() {}

  /** Whether the text is an ISO 8601 date or UTC time that needs no parsing here. Most are. */
  static boolean isUsual(String text) {
    int length = text.length();
    if (length < DATE_LENGTH
        || text.charAt(4) != '-'
        || text.charAt(7) != '-'
        || text.charAt(0) == '0') {
      return false;
    }
    char last = text.charAt(length - 1);
    if (length == DATE_LENGTH) {
      return last >= '0' && last <= '9';
    }
    int end = last == 'Z' ? length - 1 : length;
    if (end < SECONDS_LENGTH
        || end > SECONDS_LENGTH + 1 + MICROS_DIGITS
        || text.charAt(13) != ':'
        || text.startsWith("24", DATE_LENGTH + 1)) {
      return false;
    }
    return end == SECONDS_LENGTH || (text.charAt(SECONDS_LENGTH) == '.' && last != ']');
  }

  /** An {@code Instant}, a {@code LocalDate}, or null for MySQL's date of zeros. */
  static @Nullable Object moment(String text) {
    Matcher parts = MOMENT.matcher(text.strip());
    if (!parts.matches()) {
      return text;
    } else if (text.contains("0000-00-00") && ZERO_DATE.matcher(text.strip()).matches()) {
      return null;
    }
    int year = number(parts, "year");
    int month = number(parts, "month");
    int day = number(parts, "day");
    Instant infinite = InfiniteTimes.ofDate(year, month, day);
    if (infinite != null) {
      return infinite;
    }
    try {
      LocalDate date = LocalDate.of(year, month, day);
      if (parts.group("hour") == null) {
        return date;
      }
      LocalTime clock = clock(parts);
      LocalDateTime local =
          clock.equals(Times.END_OF_DAY) ? date.plusDays(1).atStartOfDay() : date.atTime(clock);
      return parts.group("offset") == null && parts.group("zone") != null
          ? local.atZone(ZoneId.of(parts.group("zone"))).toInstant()
          : local.toInstant(offset(parts));
    } catch (DateTimeException impossibleTime) {
      return text;
    }
  }

  /** DATE or TIMESTAMP for a valid date or time in ISO 8601, and VARCHAR for any other text. */
  static Type typeOf(String text) {
    if (text.length() < DATE_LENGTH
        || text.charAt(4) != '-'
        || text.charAt(7) != '-'
        || text.startsWith("0000")) {
      return Type.VARCHAR;
    }
    Object moment = moment(text);
    if (moment instanceof LocalDate && text.length() == DATE_LENGTH) {
      return Type.DATE;
    }
    return moment instanceof Instant ? Type.TIMESTAMP : Type.VARCHAR;
  }

  /** A {@code LocalTime}, in UTC if the text has an offset. */
  static Object timeOfDay(String text) {
    Matcher parts = TIME.matcher(text.strip());
    try {
      if (!parts.matches()) {
        return text;
      }
      LocalTime clock = clock(parts);
      int offset = offset(parts).getTotalSeconds();
      if (offset == 0) {
        return clock;
      }
      return (clock.equals(Times.END_OF_DAY) ? LocalTime.MIDNIGHT : clock).minusSeconds(offset);
    } catch (DateTimeException impossibleTime) {
      return text;
    }
  }

  private static LocalTime clock(Matcher parts) {
    int hour = number(parts, "hour");
    int minute = number(parts, "minute");
    int second = number(parts, "second");
    String fraction = parts.group("fraction");
    int micros = fraction == null ? 0 : Integer.parseInt(fraction + "00000", 0, MICROS_DIGITS, 10);
    return hour == 24 && minute + second + micros == 0
        ? Times.END_OF_DAY
        : LocalTime.of(hour, minute, second, micros * 1000);
  }

  private static ZoneOffset offset(Matcher parts) {
    String offset = parts.group("offset");
    return offset == null || offset.equals("UTC") ? ZoneOffset.UTC : ZoneOffset.of(offset);
  }

  private static int number(Matcher parts, String group) {
    String digits = parts.group(group);
    return digits == null ? 0 : Integer.parseInt(digits);
  }
}
