package dev.halite.plan.templates;

import com.google.common.math.IntMath;
import dev.halite.plan.templates.TimeTemplate.Token;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Month;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.IsoFields;
import java.time.temporal.JulianFields;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Reads one text by a template, as leniently as PostgreSQL does: any separator stands for any
 * other, a number before a separator can have fewer digits, and either the text or the template may
 * end first.
 */
final class TimeScanner {
  private static final int MOST_DIGITS = 9;

  private final String input;

  /** What has been read, each under the one field that stands for all of its spellings. */
  private final Map<TimeField, Integer> found = new EnumMap<>(TimeField.class);

  private int at;
  private boolean westOfUtc;

  TimeScanner(String input) {
    this.input = input;
  }

  /** Throws DateTimeException, whose message is the cause. */
  OffsetDateTime read(List<Token> tokens) {
    for (int i = 0; i < tokens.size(); i++) {
      Token token = tokens.get(i);
      TimeField field = token.field();
      skipSpaces(field != null || i == 0);
      if (at == input.length()) {
        break;
      } else if (field == null) {
        skipLiteral(token.text().codePointAt(0));
      } else {
        boolean adjoins =
            i + 1 < tokens.size()
                && !token.trimmed()
                && token.ordinal().isEmpty()
                && isDigits(tokens.get(i + 1));
        readField(field, adjoins && field.digits() > 0 ? field.digits() : MOST_DIGITS);
        at = Math.min(input.length(), at + token.ordinal().length());
        skipSpaces(i + 1 < tokens.size() && !tokens.get(i + 1).text().isBlank());
      }
    }
    int offset = 3600 * get(TimeField.TZH, 0) + 60 * get(TimeField.TZM, 0);
    return OffsetDateTime.of(
        date(), time(), ZoneOffset.ofTotalSeconds(westOfUtc ? -offset : offset));
  }

  private static boolean isDigits(Token token) {
    return token.field() == null
        ? Character.isDigit(token.text().charAt(0))
        : token.field().isNumber();
  }

  private void skipSpaces(boolean wanted) {
    while (wanted && at < input.length() && Character.isWhitespace(input.charAt(at))) {
      at++;
    }
  }

  /**
   * A separator takes one separator if there is one, and a letter or a digit takes any character.
   */
  private void skipLiteral(int literal) {
    int next = input.codePointAt(at);
    if (Character.isLetterOrDigit(literal) || !Character.isLetterOrDigit(next)) {
      at += Character.charCount(next);
    }
  }

  private void readField(TimeField field, int width) {
    int start = at;
    switch (field) {
      case HH, HH12 -> put(TimeField.HH12, number(field, width));
      case HH24, MI, SS, DD, DDD, MM, YYYY, IYYY, IW, ID, J, D -> put(field, number(field, width));
      case SSSS, SSSSS -> put(TimeField.SSSS, number(field, width));
      case YYY, YY, Y -> {
        int year = number(field, width);
        put(TimeField.YYYY, at - start < 4 ? nearestYear(year) : year);
      }
      case MS, US, FF1, FF2, FF3, FF4, FF5, FF6 -> {
        int fraction = number(field, width);
        if (at - start > 6) {
          throw new DateTimeException(field + " has more than 6 digits");
        }
        put(TimeField.US, fraction * IntMath.pow(10, 6 - (at - start)));
      }
      case MONTH, MON ->
          put(TimeField.MM, word(field, namesOf(Month.values(), field == TimeField.MON)) + 1);
      case DAY, DY ->
          put(TimeField.DAY, word(field, namesOf(DayOfWeek.values(), field == TimeField.DY)));
      case AM, PM -> put(TimeField.PM, word(field, List.of("AM", "PM")));
      case A_M, P_M -> put(TimeField.PM, word(field, List.of("A.M.", "P.M.")));
      case TZH -> {
        boolean signed = input.charAt(at) == '+' || input.charAt(at) == '-';
        at += signed ? 1 : 0;
        // A separator of the template may have taken the sign.
        westOfUtc = at > 0 && input.charAt(at - 1) == '-';
        put(field, number(field, 2));
      }
      case TZM -> put(field, number(field, 2));
      default -> throw new DateTimeException(field.spelling() + " can be written but not read");
    }
  }

  /** The year nearest to 2020 that ends with up to three digits. */
  private static int nearestYear(int digits) {
    return digits + (digits < 70 ? 2000 : digits < 100 ? 1900 : digits < 520 ? 2000 : 1000);
  }

  private int number(TimeField field, int width) {
    int start = at;
    while (at < input.length()
        && at - start < width
        && input.charAt(at) >= '0'
        && input.charAt(at) <= '9') {
      at++;
    }
    if (at == start) {
      throw missing(field);
    }
    return Integer.parseInt(input, start, at, 10);
  }

  private static List<String> namesOf(Enum<?>[] values, boolean abbreviated) {
    return Arrays.stream(values)
        .map(value -> abbreviated ? value.name().substring(0, 3) : value.name())
        .toList();
  }

  private int word(TimeField field, List<String> words) {
    for (int i = 0; i < words.size(); i++) {
      if (input.regionMatches(true, at, words.get(i), 0, words.get(i).length())) {
        at += words.get(i).length();
        return i;
      }
    }
    throw missing(field);
  }

  private DateTimeException missing(TimeField field) {
    return new DateTimeException("there is no " + field.spelling() + " at character " + (at + 1));
  }

  private void put(TimeField field, int value) {
    if (found.computeIfAbsent(field, absent -> value) != value) {
      throw new DateTimeException("it has two values for " + field.spelling());
    }
  }

  private int get(TimeField field, int otherwise) {
    return found.getOrDefault(field, otherwise);
  }

  private LocalDate date() {
    if (found.containsKey(TimeField.J)) {
      return LocalDate.EPOCH.with(JulianFields.JULIAN_DAY, get(TimeField.J, 0));
    } else if (Stream.of(TimeField.IYYY, TimeField.IW, TimeField.ID).anyMatch(found::containsKey)) {
      if (Stream.of(TimeField.YYYY, TimeField.MM, TimeField.DD, TimeField.DDD)
          .anyMatch(found::containsKey)) {
        throw new DateTimeException("IYYY, IW and ID do not go with YYYY, MM and DD");
      }
      // January 4 is always in the first week.
      return LocalDate.of(get(TimeField.IYYY, 0), 1, 4)
          .with(IsoFields.WEEK_OF_WEEK_BASED_YEAR, get(TimeField.IW, 1))
          .with(DayOfWeek.of(get(TimeField.ID, 1)));
    }
    LocalDate day = LocalDate.ofYearDay(get(TimeField.YYYY, 0), get(TimeField.DDD, 1));
    return LocalDate.of(
        day.getYear(),
        get(TimeField.MM, day.getMonthValue()),
        get(TimeField.DD, day.getDayOfMonth()));
  }

  private LocalTime time() {
    LocalTime clock = LocalTime.ofSecondOfDay(get(TimeField.SSSS, 0));
    int hour = get(TimeField.HH24, clock.getHour());
    if (found.containsKey(TimeField.HH12) || found.containsKey(TimeField.PM)) {
      hour = get(TimeField.HH12, hour);
      if (hour < 1 || hour > 12) {
        throw new DateTimeException("the hour " + hour + " needs HH24, without AM or PM");
      }
      hour = hour % 12 + 12 * get(TimeField.PM, 0);
    }
    return LocalTime.of(
        hour,
        get(TimeField.MI, clock.getMinute()),
        get(TimeField.SS, clock.getSecond()),
        1000 * get(TimeField.US, 0));
  }
}
