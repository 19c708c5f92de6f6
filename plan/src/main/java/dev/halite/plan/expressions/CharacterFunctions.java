package dev.halite.plan.expressions;

import com.google.common.math.LongMath;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.limits.Budget;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/** The functions that make or change a text one code point at a time. */
final class CharacterFunctions {
  private static final int DELETED = -1;
  private static final long MAPPING_BYTES = 80;

  private CharacterFunctions() {}

  static StrictFunction function(Operator operator, Budget budget) {
    return switch (operator) {
      case INITCAP -> Metering.copying(2, values -> capitalized((String) values[0]), budget);
      case REPEAT -> values -> repeated((String) values[0], (Long) values[1], budget);
      case TRANSLATE -> translation(budget);
      case ASCII -> values -> (long) ((String) values[0]).codePoints().findFirst().orElse(0);
      case CHR -> values -> character((Long) values[0]);
      default -> throw new IllegalArgumentException(operator.name());
    };
  }

  private static String capitalized(String text) {
    StringBuilder result = new StringBuilder(text.length());
    boolean inWord = false;
    for (int at = 0; at < text.length(); at = text.offsetByCodePoints(at, 1)) {
      int point = text.codePointAt(at);
      result.appendCodePoint(inWord ? Character.toLowerCase(point) : Character.toUpperCase(point));
      inWord = Character.isLetterOrDigit(point);
    }
    return result.toString();
  }

  private static String repeated(String text, long times, Budget budget) {
    if (times <= 0 || text.isEmpty()) {
      return "";
    }
    TextFunctions.claimBuilt(LongMath.saturatedMultiply(times, text.length()), budget);
    return text.repeat((int) times);
  }

  private static StrictFunction translation(Budget budget) {
    LastValueCache<List<String>, Map<Integer, Integer>> mappings =
        new LastValueCache<>(
            sets -> mappingOf(sets.get(0), sets.get(1)),
            sets -> MAPPING_BYTES * sets.get(0).length(),
            budget);
    // A character can become a surrogate pair, in a buffer that is then copied.
    return Metering.copying(
        4,
        values -> {
          Map<Integer, Integer> mapping =
              mappings.of(List.of((String) values[1], (String) values[2]));
          StringBuilder result = new StringBuilder();
          ((String) values[0])
              .codePoints()
              .map(point -> mapping.getOrDefault(point, point))
              .filter(point -> point != DELETED)
              .forEach(result::appendCodePoint);
          TextFunctions.requireShort(result.length());
          return result.toString();
        },
        budget);
  }

  private static Map<Integer, Integer> mappingOf(String from, String to) {
    Map<Integer, Integer> mapping = new HashMap<>();
    Iterator<Integer> replacements = to.codePoints().iterator();
    from.codePoints()
        .forEachOrdered(
            point ->
                mapping.putIfAbsent(point, replacements.hasNext() ? replacements.next() : DELETED));
    return mapping;
  }

  private static String character(long point) {
    if (point < 0
        || point > Character.MAX_CODE_POINT
        || Character.getType((int) point) == Character.SURROGATE) {
      throw ErrorCode.INVALID_VALUE.error(
          "CHR has no character %d. Give a Unicode code point that is not a surrogate.", point);
    }
    return Character.toString((int) point);
  }
}
