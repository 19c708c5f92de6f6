package dev.halite.plan.expressions;

import dev.halite.config.limits.Budget;
import org.jspecify.annotations.Nullable;

/**
 * Code points to search for in texts. Without {@link #ANY_ONE}, the search is Knuth-Morris-Pratt
 * and reads each character once. With that wildcard, every start position is tried, and each
 * comparison is charged to the budget.
 */
final class SearchedText {
  static final int ANY_ONE = -1;
  static final int ABSENT = -1;

  /** The memory for each symbol: the symbol, its fallback, and a copy during construction. */
  static final long SYMBOL_BYTES = 12;

  private final int[] symbols;
  private final boolean ignoreCase;

  /** The failure table: how many symbols still match after a mismatch at the next position. */
  private final int @Nullable [] fallbacks;

  /** Keeps the array without copying it. */
  SearchedText(int[] symbols, boolean ignoreCase) {
    this.symbols = symbols;
    this.ignoreCase = ignoreCase;
    boolean exact = true;
    for (int i = 0; i < symbols.length; i++) {
      exact &= symbols[i] != ANY_ONE;
      symbols[i] = symbols[i] == ANY_ONE ? ANY_ONE : fold(symbols[i]);
    }
    this.fallbacks = exact ? fallbacksOf(symbols) : null;
  }

  /** The index after the first occurrence that starts at or after an index, or ABSENT. */
  int endOfFirst(String text, int from, Budget budget) {
    if (fallbacks == null) {
      return tryEachPlace(text, from, budget);
    }
    int matched = 0;
    int at = from;
    while (matched < symbols.length && at < text.length()) {
      int codePoint = text.codePointAt(at);
      at += Character.charCount(codePoint);
      matched = advance(symbols, fallbacks, matched, fold(codePoint));
    }
    return matched == symbols.length ? at : ABSENT;
  }

  /** The index after the occurrence that starts at exactly this index, or ABSENT. */
  int endFrom(String text, int start) {
    return Math.max(ABSENT, compare(text, start));
  }

  /** Whether the text ends with an occurrence that starts at or after an index. */
  boolean ends(String text, int from) {
    int start = text.length();
    for (int left = symbols.length; left > 0; left--) {
      if (start <= from) {
        return false;
      }
      start -= Character.charCount(text.codePointBefore(start));
    }
    return compare(text, start) >= 0;
  }

  private int tryEachPlace(String text, int from, Budget budget) {
    int start = from;
    while (text.length() - start >= symbols.length) {
      int outcome = compare(text, start);
      if (outcome >= 0) {
        return outcome;
      }
      budget.spend(-outcome);
      start += Character.charCount(text.codePointAt(start));
    }
    return ABSENT;
  }

  /** The index after a match, or else minus the number of symbols that were compared. */
  private int compare(String text, int start) {
    int at = start;
    for (int i = 0; i < symbols.length; i++) {
      if (at == text.length()) {
        return -i - 1;
      }
      int codePoint = text.codePointAt(at);
      if (symbols[i] != ANY_ONE && symbols[i] != fold(codePoint)) {
        return -i - 1;
      }
      at += Character.charCount(codePoint);
    }
    return at;
  }

  private int fold(int codePoint) {
    return ignoreCase ? Character.toLowerCase(Character.toUpperCase(codePoint)) : codePoint;
  }

  private static int[] fallbacksOf(int[] symbols) {
    int[] fallbacks = new int[symbols.length];
    for (int i = 1; i < symbols.length; i++) {
      fallbacks[i] = advance(symbols, fallbacks, fallbacks[i - 1], symbols[i]);
    }
    return fallbacks;
  }

  private static int advance(int[] symbols, int[] fallbacks, int matched, int next) {
    int length = matched;
    while (length > 0 && symbols[length] != next) {
      length = fallbacks[length - 1];
    }
    return symbols[length] == next ? length + 1 : 0;
  }
}
