package dev.halite.cli.spelling;

import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import java.time.ZoneOffset;
import java.time.temporal.Temporal;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads dates in any order, with or without a time: {@code 2024-01-31}, {@code 31.01.2024}, {@code
 * 1/31/24 8:26 PM}, {@code 31 Jan 2024}, {@code January 31, 2024}. A time without an offset is UTC.
 * A year of two digits is from 1969 to 2068, as in POSIX.
 */
public final class Dates {
  private static final int MIN_LENGTH = 6;
  private static final int MAX_LENGTH = 60;
  private static final String ISO_SECONDS = "2024-01-31T20:26:00Z";
  private static final Pattern NUMERIC =
      Pattern.compile("(\\d{4}|\\d{1,2})([-/.])(\\d{1,2})\\2(\\d{4}|\\d{1,2})");
  private static final Pattern DAY_FIRST =
      Pattern.compile("(?<day>\\d{1,2})[- ](?<month>[A-Za-z]{3,9})\\.?[- ](?<year>\\d{4}|\\d\\d)");
  private static final Pattern MONTH_FIRST =
      Pattern.compile("(?<month>[A-Za-z]{3,9})\\.? (?<day>\\d{1,2}),? (?<year>\\d{4})");

  private Dates() {}

  /**
   * The {@code LocalDate} or {@code Instant} that the text is in each of the orders that can read
   * it. ISO dates read alike in all.
   */
  public static Map<DateOrder, Temporal> readings(String text, Set<DateOrder> orders) {
    Map<DateOrder, Temporal> readings = new EnumMap<>(DateOrder.class);
    if (text.length() < MIN_LENGTH || text.length() > MAX_LENGTH || !hasDigitEarly(text)) {
      return readings;
    }
    Matcher numeric = NUMERIC.matcher(text);
    if (!numeric.lookingAt()) {
      Temporal moment = withMonthName(text);
      return moment == null ? readings : alike(moment, orders, readings);
    }
    String first = numeric.group(1);
    int second = Integer.parseInt(numeric.group(3));
    String third = numeric.group(4);
    String rest = text.substring(numeric.end());
    if (first.length() == 4) {
      Temporal moment = third.length() > 2 ? null : moment(first, second, third, rest);
      return moment == null ? readings : alike(moment, orders, readings);
    }
    boolean versionNumber =
        third.length() < 4 && !numeric.group(2).equals("/") && numeric.end() != "31.01.24".length();
    for (DateOrder order : orders) {
      Temporal moment =
          switch (order) {
            case DMY -> moment(third, second, first, rest);
            case MDY -> moment(third, Integer.parseInt(first), numeric.group(3), rest);
            case YMD -> moment(first, second, third, rest);
          };
      if (moment != null && !versionNumber) {
        readings.put(order, moment);
      }
    }
    return readings;
  }

  /** Whether the text is laid out as an ISO instant in UTC, and so cannot be ambiguous. */
  public static boolean isIsoInUtc(String text) {
    return text.length() >= ISO_SECONDS.length()
        && text.indexOf('-') == ISO_SECONDS.indexOf('-')
        && text.indexOf('T') == ISO_SECONDS.indexOf('T')
        && text.indexOf(':') == ISO_SECONDS.indexOf(':')
        && text.endsWith("Z")
        && Character.isDigit(text.charAt(text.length() - 2))
        && text.indexOf(',') < 0;
  }

  /**
   * Rejects most text before any pattern runs. Even after a month's name, the first digit is among
   * the first 12 characters.
   */
  private static boolean hasDigitEarly(String text) {
    for (int i = 0; i < Math.min(text.length(), 12); i++) {
      if (Character.isDigit(text.charAt(i))) {
        return true;
      }
    }
    return false;
  }

  private static Map<DateOrder, Temporal> alike(
      Temporal moment, Set<DateOrder> orders, Map<DateOrder, Temporal> readings) {
    orders.forEach(order -> readings.put(order, moment));
    return readings;
  }

  private static @Nullable Temporal withMonthName(String text) {
    Matcher parts = (Character.isDigit(text.charAt(0)) ? DAY_FIRST : MONTH_FIRST).matcher(text);
    if (parts.lookingAt()) {
      String name = parts.group("month").toUpperCase(Locale.ROOT);
      for (Month month : Month.values()) {
        if (month.name().startsWith(name)) {
          return moment(
              parts.group("year"),
              month.getValue(),
              parts.group("day"),
              text.substring(parts.end()));
        }
      }
    }
    return null;
  }

  private static @Nullable Temporal moment(
      String yearDigits, int month, String dayDigits, String rest) {
    int year = Integer.parseInt(yearDigits);
    if (yearDigits.length() == 2) {
      year += year < 69 ? 2000 : 1900;
    }
    int day = Integer.parseInt(dayDigits);
    if (yearDigits.length() == 1
        || year == 0
        || month < 1
        || month > 12
        || day < 1
        || day > Month.of(month).length(Year.isLeap(year))) {
      return null;
    }
    LocalDate date = LocalDate.of(year, month, day);
    if (rest.isEmpty()) {
      return date;
    }
    TimeOfDay time =
        "Tt ,".indexOf(rest.charAt(0)) < 0
            ? null
            : TimeOfDay.parse(rest.substring(1).stripLeading());
    return time == null
        ? null
        : date.atTime(time.time())
            .toInstant(Objects.requireNonNullElse(time.offset(), ZoneOffset.UTC));
  }
}
