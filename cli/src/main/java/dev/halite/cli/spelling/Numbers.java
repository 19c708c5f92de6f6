package dev.halite.cli.spelling;

import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads numbers with either decimal mark. */
public final class Numbers {
  private static final int MAX_LENGTH = 400;

  /**
   * Matches a postal code, a telephone number in two spellings, an article number such as 12E3, an
   * IP address, a footnote or an open range.
   */
  private static final Pattern CODE =
      Pattern.compile(
          "-?0\\d.*|\\+\\d+|\\d+( \\d+)+|\\d+[eE]\\d+|\\d{1,3}(\\.\\d{3}){3}|\\(\\d+\\)|\\d+-");

  private Numbers() {}

  /** The number, as JSON, under each mark that can parse the text: {@code 1.234} has two. */
  public static Map<DecimalMark, String> readings(String text, Set<DecimalMark> marks) {
    Map<DecimalMark, String> readings = new EnumMap<>(DecimalMark.class);
    if (text.isEmpty()
        || text.length() > MAX_LENGTH
        || Character.isLetter(text.charAt(0))
        || text.indexOf(':') >= 0) {
      return readings;
    }
    boolean plain = isPlain(text);
    for (DecimalMark mark : marks) {
      String reading;
      if (plain) {
        reading = mark == DecimalMark.POINT || text.indexOf('.') < 0 ? text : null;
      } else {
        reading = mark.read(withLeadingMinus(text));
      }
      if (reading != null) {
        readings.put(mark, reading);
      }
    }
    return readings;
  }

  /** Whether the text is a JSON number without an exponent that no mark reads differently. */
  public static boolean isPlain(String text) {
    int start = text.startsWith("-") ? 1 : 0;
    int point = digitsEnd(text, start);
    if (point == start
        || text.length() > MAX_LENGTH
        || (text.charAt(start) == '0' && point > start + 1)) {
      return false;
    }
    int decimals = text.length() - point - 1;
    return point == text.length()
        || (text.charAt(point) == '.'
            && decimals > 0
            && decimals != 3
            && digitsEnd(text, point + 1) == text.length());
  }

  /** Whether a numeric text is more likely an identifier, whose spelling must be kept. */
  public static boolean looksLikeCode(String text) {
    return !isPlain(text) && CODE.matcher(text).matches();
  }

  /** Halite's spelling of NaN or an infinity; null for any other text. */
  public static @Nullable String nonFinite(String text) {
    if (text.length() > "+infinity".length()) {
      return null;
    }
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "nan" -> "NaN";
      case "inf", "+inf", "infinity", "+infinity" -> "Infinity";
      case "-inf", "-infinity" -> "-Infinity";
      default -> null;
    };
  }

  /** Accountants write -5 as (5) or 5-. */
  private static String withLeadingMinus(String text) {
    if (text.startsWith("(") && text.endsWith(")")) {
      return "-" + text.substring(1, text.length() - 1);
    }
    return text.endsWith("-") ? "-" + text.substring(0, text.length() - 1) : text;
  }

  private static int digitsEnd(String text, int from) {
    int end = from;
    while (end < text.length() && isDigit(text.charAt(end))) {
      end++;
    }
    return end;
  }

  private static boolean isDigit(char character) {
    return character >= '0' && character <= '9';
  }
}
