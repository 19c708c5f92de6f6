package dev.halite.cli.output;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jline.utils.AttributedString;

/** Makes users' text safe to show: it can neither break a line nor control the terminal. */
public final class TerminalText {
  /** Control characters, separators of lines, and what changes the direction of later text. */
  private static final Pattern CONTROL =
      Pattern.compile("[\\p{Cc}\\x{2028}-\\x{202e}\\x{2066}-\\x{2069}]");

  private TerminalText() {}

  public static String escape(String text) {
    return CONTROL
        .matcher(text)
        .replaceAll(found -> Matcher.quoteReplacement(escape(found.group().charAt(0))));
  }

  /** The columns that escaped text takes: two for a wide character, none for a combining one. */
  public static int width(String text) {
    return new AttributedString(text).columnLength();
  }

  private static String escape(char control) {
    return switch (control) {
      case '\n' -> "\\n";
      case '\r' -> "\\r";
      case '\t' -> "\\t";
      default -> (control > 0xff ? "\\u%04x" : "\\x%02x").formatted((int) control);
    };
  }
}
