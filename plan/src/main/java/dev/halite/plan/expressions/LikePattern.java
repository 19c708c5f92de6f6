package dev.halite.plan.expressions;

import dev.halite.config.errors.ErrorCode;
import dev.halite.config.limits.Budget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A pattern of LIKE or ILIKE, as the pieces between its {@code %} signs. The first piece must start
 * the text and the last must end it. Every other piece is matched at its first occurrence, so
 * matching never backtracks.
 */
final class LikePattern {
  private static final int NO_ESCAPE = -1;
  private static final long PIECE_BYTES = 80;

  private final SearchedText[] pieces;

  private LikePattern(List<Object> patternAndEscape, boolean ignoreCase) {
    int escape =
        patternAndEscape.size() > 1 ? escapeOf((String) patternAndEscape.get(1)) : NO_ESCAPE;
    int[] symbols = ((String) patternAndEscape.get(0)).codePoints().toArray();
    List<SearchedText> parsed = new ArrayList<>();
    int count = 0;
    int next = 0;
    // The current piece is built in place, in the part of the array that has been read.
    while (next < symbols.length) {
      int symbol = symbols[next++];
      if (symbol == escape && next == symbols.length) {
        throw ErrorCode.INVALID_VALUE.error(
            "The LIKE pattern ends with its escape character. Double it to match it.");
      } else if (symbol == escape) {
        symbols[count++] = symbols[next++];
      } else if (symbol == '%') {
        parsed.add(new SearchedText(Arrays.copyOf(symbols, count), ignoreCase));
        count = 0;
      } else {
        symbols[count++] = symbol == '_' ? SearchedText.ANY_ONE : symbol;
      }
    }
    parsed.add(new SearchedText(Arrays.copyOf(symbols, count), ignoreCase));
    this.pieces = parsed.toArray(SearchedText[]::new);
  }

  static StrictFunction function(Operator operator, Budget budget) {
    LastValueCache<List<Object>, LikePattern> patterns =
        new LastValueCache<>(
            parts -> new LikePattern(parts, operator == Operator.ILIKE),
            parts -> bytesFor((String) parts.get(0)),
            budget);
    return values ->
        patterns
            .of(values.length > 2 ? List.of(values[1], values[2]) : List.of(values[1]))
            .matches((String) values[0], budget);
  }

  private static long bytesFor(String pattern) {
    return (SearchedText.SYMBOL_BYTES + Metering.CHARACTER_BYTES) * pattern.length()
        + PIECE_BYTES * pattern.chars().filter(symbol -> symbol == '%').count();
  }

  private static int escapeOf(String escape) {
    if (escape.codePointCount(0, escape.length()) != 1) {
      throw ErrorCode.INVALID_VALUE.error("ESCAPE takes one character, not '%.60s'.", escape);
    }
    return escape.codePointAt(0);
  }

  private boolean matches(String text, Budget budget) {
    int at = pieces[0].endFrom(text, 0);
    int last = pieces.length - 1;
    if (last == 0) {
      return at == text.length();
    }
    for (int i = 1; i < last && at != SearchedText.ABSENT; i++) {
      at = pieces[i].endOfFirst(text, at, budget);
    }
    return at != SearchedText.ABSENT && pieces[last].ends(text, at);
  }
}
