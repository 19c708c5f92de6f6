package dev.halite.plan.predicates;

import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Call;
import dev.halite.plan.expressions.Expression.Literal;
import dev.halite.plan.expressions.Operator;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The texts that begin as a LIKE pattern does, or as STARTS_WITH asks.
 *
 * @param exact whether every text in the range matches
 */
record TextPrefix(Range range, boolean exact) {
  private static final int NO_ESCAPE = -1;

  /**
   * Null unless the pattern is a well-formed constant with a fixed prefix, or consists of {@code %}
   * signs.
   */
  static @Nullable TextPrefix of(Call call) {
    String pattern = constant(call.arguments().get(1));
    if (pattern == null) {
      return null;
    } else if (call.operator() == Operator.STARTS_WITH) {
      return new TextPrefix(startingWith(pattern), true);
    } else if (call.arguments().size() == 2) {
      return ofPattern(pattern.codePoints().toArray(), NO_ESCAPE);
    }
    String escape = constant(call.arguments().get(2));
    return escape == null || escape.codePointCount(0, escape.length()) != 1
        ? null
        : ofPattern(pattern.codePoints().toArray(), escape.codePointAt(0));
  }

  private static @Nullable TextPrefix ofPattern(int[] pattern, int escape) {
    StringBuilder fixed = new StringBuilder();
    int next = 0;
    while (next < pattern.length) {
      int symbol = pattern[next++];
      if (symbol == escape) {
        if (next == pattern.length) {
          return null;
        }
        fixed.appendCodePoint(pattern[next++]);
      } else if (symbol == '%' || symbol == '_') {
        boolean anyEnding =
            escape != '%'
                && Arrays.stream(pattern, next - 1, pattern.length).allMatch(rest -> rest == '%');
        return fixed.isEmpty() && !anyEnding
            ? null
            : new TextPrefix(startingWith(fixed.toString()), anyEnding);
      } else {
        fixed.appendCodePoint(symbol);
      }
    }
    return new TextPrefix(Range.point(fixed.toString()), true);
  }

  private static Range startingWith(String prefix) {
    int[] points = prefix.codePoints().toArray();
    for (int last = points.length - 1; last >= 0; last--) {
      if (points[last] < Character.MAX_CODE_POINT) {
        points[last]++;
        if (points[last] == Character.MIN_SURROGATE) {
          points[last] = Character.MAX_SURROGATE + 1;
        }
        return new Range(prefix, true, new String(points, 0, last + 1), false);
      }
    }
    return prefix.isEmpty() ? Range.ALL : Range.above(prefix, true);
  }

  private static @Nullable String constant(Expression expression) {
    return expression instanceof Literal literal && literal.value() instanceof String text
        ? text
        : null;
  }
}
