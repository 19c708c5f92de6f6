package dev.halite.plan.text;

import static java.nio.charset.StandardCharsets.UTF_8;

/**
 * Gives the standard analyzer's terms for plain ASCII, several times faster than its general rules
 * do. A word is a run of letters and digits, which Unicode's word boundaries let certain marks
 * join: {@code don't}, {@code 3.50}.
 */
final class AsciiWords {
  static final int NOT_PLAIN = -1;

  /** The standard analyzer splits longer words. */
  private static final int LONGEST = 255;

  private AsciiWords() {}

  /**
   * Passes each term to the sink and returns their count. If the text is not plain ASCII, passes
   * none and returns {@link #NOT_PLAIN}.
   */
  static int split(String text, TextAnalyzer.TermSink sink) {
    byte[] bytes = text.getBytes(UTF_8);
    if (!lowerIfPlain(bytes)) {
      return NOT_PLAIN;
    }
    int count = 0;
    for (int at = 0; at < bytes.length; at++) {
      if (isLetter(bytes[at]) || isDigit(bytes[at])) {
        int start = at;
        do {
          at++;
        } while (at < bytes.length
            && (isLetter(bytes[at]) || isDigit(bytes[at]) || joins(bytes, at)));
        sink.accept(bytes, start, at - start, count++);
      }
    }
    return count;
  }

  private static boolean lowerIfPlain(byte[] bytes) {
    int lastSpace = -1;
    for (int at = 0; at < bytes.length; at++) {
      byte next = bytes[at];
      lastSpace = next == ' ' ? at : lastSpace;
      if (next < 0 || next == '_' || at - lastSpace >= LONGEST) {
        return false;
      } else if (next >= 'A' && next <= 'Z') {
        bytes[at] = (byte) (next + ('a' - 'A'));
      }
    }
    return true;
  }

  private static boolean joins(byte[] bytes, int at) {
    if (bytes[at] == ' ' || at + 1 == bytes.length) {
      return false;
    }
    boolean letters = isLetter(bytes[at - 1]) && isLetter(bytes[at + 1]);
    boolean digits = isDigit(bytes[at - 1]) && isDigit(bytes[at + 1]);
    return switch (bytes[at]) {
      case '.', '\'' -> letters || digits;
      case ':' -> letters;
      case ',', ';' -> digits;
      default -> false;
    };
  }

  private static boolean isLetter(byte character) {
    return character >= 'a' && character <= 'z';
  }

  private static boolean isDigit(byte character) {
    return character >= '0' && character <= '9';
  }
}
