package dev.halite.plan.expressions;

import dev.halite.config.limits.Budget;
import java.util.Locale;

/**
 * LOWER and UPPER. The JDK takes quadratic time for letters that grow, such as ß, and for Σ, whose
 * small form depends on its word. So a long text is converted in pieces, which end between words.
 */
final class LetterCase {
  private static final int LONGEST_PIECE = 256;
  private static final long STEPS_FOR_A_SIGMA = 16;

  private LetterCase() {}

  static String convert(String text, boolean upper, Budget budget) {
    if (text.length() <= LONGEST_PIECE) {
      return convertPiece(text, upper, budget);
    }
    TextFunctions.claimBuilt(text.length(), budget);
    StringBuilder result = new StringBuilder(text.length());
    int from = 0;
    while (from < text.length()) {
      int to = endOfPiece(text, from);
      String piece = convertPiece(text.substring(from, to), upper, budget);
      if (piece.length() > to - from) {
        // A StringBuilder doubles its capacity when it grows.
        budget.claim(3 * Metering.CHARACTER_BYTES * (piece.length() - (to - from)));
        TextFunctions.requireShort((long) result.length() + piece.length() + text.length() - to);
      }
      result.append(piece);
      from = to;
    }
    return result.toString();
  }

  private static String convertPiece(String piece, boolean upper, Budget budget) {
    if (upper) {
      String converted = piece.toUpperCase(Locale.ROOT);
      budget.spend((long) (converted.length() - piece.length()) * piece.length() / 8);
      return converted;
    }
    for (int at = piece.indexOf('Σ'); at >= 0; at = piece.indexOf('Σ', at + 1)) {
      budget.spend(STEPS_FOR_A_SIGMA * piece.length());
    }
    return piece.toLowerCase(Locale.ROOT);
  }

  private static int endOfPiece(String text, int from) {
    int limit = from + LONGEST_PIECE;
    if (limit >= text.length()) {
      return text.length();
    }
    for (int end = limit; end > from; end--) {
      char last = text.charAt(end - 1);
      if (Character.isWhitespace(last) || last == ',') {
        return end;
      }
    }
    return Character.isLowSurrogate(text.charAt(limit)) ? limit - 1 : limit;
  }
}
