package dev.halite.cli.spelling;

import java.time.DateTimeException;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A time such as {@code 8:26}, {@code 8:26:05 PM} or {@code 08:26:05.048+01:00}; the offset is null
 * where none is written.
 */
public record TimeOfDay(LocalTime time, @Nullable ZoneOffset offset) {
  private static final Pattern TIME =
      Pattern.compile(
          "(\\d{1,2}):(\\d\\d)(?::(\\d\\d)(?:[.,](\\d{1,9}))?)?(?:[ \u202F]?([AP])M)?(?:"
              + " ?(?:(Z|UTC|GMT)|([-+]\\d\\d(?::?\\d\\d)?)))?",
          Pattern.CASE_INSENSITIVE);

  /** Null if the text is not a time. */
  public static @Nullable TimeOfDay parse(String text) {
    Matcher parts = TIME.matcher(text);
    if (!parts.matches()) {
      return null;
    }
    int hour = Integer.parseInt(parts.group(1));
    if (parts.group(5) != null) {
      if (hour < 1 || hour > 12) {
        return null;
      }
      hour = hour % 12 + (parts.group(5).equalsIgnoreCase("P") ? 12 : 0);
    }
    int second = parts.group(3) == null ? 0 : Integer.parseInt(parts.group(3));
    int nanos =
        parts.group(4) == null
            ? 0
            : Integer.parseInt((parts.group(4) + "00000000").substring(0, 9));
    try {
      LocalTime time = LocalTime.of(hour, Integer.parseInt(parts.group(2)), second, nanos);
      if (parts.group(7) != null) {
        return new TimeOfDay(time, ZoneOffset.of(parts.group(7)));
      }
      return new TimeOfDay(time, parts.group(6) == null ? null : ZoneOffset.UTC);
    } catch (DateTimeException outOfRange) {
      return null;
    }
  }
}
