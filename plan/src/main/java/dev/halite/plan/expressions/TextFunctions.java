package dev.halite.plan.expressions;

import com.google.common.base.Utf8;
import com.google.common.math.LongMath;
import com.google.common.primitives.Longs;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.limits.Budget;
import dev.halite.config.values.Binary;
import dev.halite.config.values.ValueText;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;

/** Functions of text. Lengths and positions count code points, and the first position is 1. */
final class TextFunctions {
  private static final int LONGEST_RESULT = 1 << 24;
  private static final int MOST_SCANNED_CHARACTERS = 16;

  private TextFunctions() {}

  static StrictFunction function(Operator operator, Budget budget) {
    return switch (operator) {
      case CONCATENATE ->
          values -> {
            List<String> parts = new ArrayList<>(values.length);
            for (Object value : values) {
              parts.add(textOf(value, budget));
            }
            return join("", parts, budget);
          };
      case LENGTH ->
          values -> values[0] instanceof Binary data ? data.bytes().length : length(text(values));
      case OCTET_LENGTH ->
          values ->
              (long)
                  (values[0] instanceof Binary data
                      ? data.bytes().length
                      : Utf8.encodedLength(text(values)));
      case LOWER -> values -> LetterCase.convert(text(values), /* upper= */ false, budget);
      case UPPER -> values -> LetterCase.convert(text(values), /* upper= */ true, budget);
      case TRIM -> Metering.copying(1, values -> trim(values, true, true), budget);
      case LTRIM -> Metering.copying(1, values -> trim(values, true, false), budget);
      case RTRIM -> Metering.copying(1, values -> trim(values, false, true), budget);
      case SUBSTRING -> Metering.copying(1, TextFunctions::substring, budget);
      case LEFT -> Metering.copying(1, values -> left(text(values), (Long) values[1]), budget);
      case RIGHT -> Metering.copying(1, values -> right(text(values), (Long) values[1]), budget);
      case REPLACE -> values -> occurrences(values, budget).replacedBy((String) values[2]);
      case STRPOS ->
          values -> {
            int index = occurrences(values, budget).first(0);
            return index < 0 ? 0L : text(values).codePointCount(0, index) + 1L;
          };
      case STARTS_WITH -> values -> text(values).startsWith((String) values[1]);
      case ENDS_WITH -> values -> text(values).endsWith((String) values[1]);
      case SPLIT_PART -> values -> occurrences(values, budget).part((Long) values[2]);
      case LPAD -> values -> padding(values, budget).concat(left(text(values), (Long) values[1]));
      case RPAD -> values -> left(text(values), (Long) values[1]).concat(padding(values, budget));
      case REVERSE ->
          Metering.copying(
              2, values -> new StringBuilder(text(values)).reverse().toString(), budget);
      default -> throw new IllegalArgumentException(operator.name());
    };
  }

  /** CONCAT and CONCAT_WS, which leave out NULL parts. */
  static ValueReader joining(Operator operator, ValueReader[] arguments, Budget budget) {
    int first = operator == Operator.CONCAT ? 0 : 1;
    return () -> {
      List<String> parts = new ArrayList<>();
      long length = 0;
      for (int i = first; i < arguments.length; i++) {
        Object part = arguments[i].read();
        if (part != null) {
          String text = textOf(part, budget);
          length += text.length();
          requireShort(length);
          parts.add(text);
        }
      }
      Object separator = first == 0 ? "" : arguments[0].read();
      return separator == null ? null : join((String) separator, parts, budget);
    };
  }

  private static String text(Object[] values) {
    return (String) values[0];
  }

  private static String textOf(Object value, Budget budget) {
    // Bytes become base64, by way of a buffer.
    budget.claim(value instanceof Binary ? 4 * Metering.bytesOf(value) : 0);
    return ValueText.of(value);
  }

  private static Occurrences occurrences(Object[] values, Budget budget) {
    return new Occurrences(text(values), (String) values[1], budget);
  }

  private static long length(String text) {
    return text.codePointCount(0, text.length());
  }

  static String left(String text, long count) {
    return slice(text, 0, count);
  }

  private static String right(String text, long count) {
    long length = length(text);
    return slice(text, LongMath.saturatedSubtract(length, count), length);
  }

  private static String slice(String text, long from, long to) {
    long length = length(text);
    int start = (int) Longs.constrainToRange(from, 0, length);
    int count = (int) Longs.constrainToRange(to, start, length) - start;
    int offset = text.offsetByCodePoints(0, start);
    return text.substring(offset, text.offsetByCodePoints(offset, count));
  }

  private static String substring(Object[] values) {
    long position = (Long) values[1];
    long from = position < 0 ? length(text(values)) + position : position - 1;
    long to = values.length > 2 ? LongMath.saturatedAdd(from, (Long) values[2]) : Long.MAX_VALUE;
    return slice(text(values), from, to);
  }

  private static String trim(Object[] values, boolean leading, boolean trailing) {
    String text = text(values);
    IntPredicate unwanted = values.length > 1 ? among((String) values[1]) : point -> point == ' ';
    int start = 0;
    int end = text.length();
    while (leading && start < end && unwanted.test(text.codePointAt(start))) {
      start = text.offsetByCodePoints(start, 1);
    }
    while (trailing && start < end && unwanted.test(text.codePointBefore(end))) {
      end = text.offsetByCodePoints(end, -1);
    }
    return text.substring(start, end);
  }

  private static IntPredicate among(String characters) {
    if (characters.length() <= MOST_SCANNED_CHARACTERS) {
      return point -> characters.indexOf(point) >= 0;
    }
    BitSet points = new BitSet();
    characters.codePoints().forEach(points::set);
    return points::get;
  }

  /** Also claims the memory of the padded text. */
  private static String padding(Object[] values, Budget budget) {
    String filler = values.length > 2 ? (String) values[2] : " ";
    long missing = Math.max(0, (Long) values[1]) - length(text(values));
    budget.claim(Metering.bytesOf(values[0]));
    if (missing <= 0 || filler.isEmpty()) {
      return "";
    }
    requireShort(missing);
    long points = length(filler);
    int whole = (int) (missing / points);
    int rest = filler.offsetByCodePoints(0, (int) (missing % points));
    claimBuilt((long) whole * filler.length() + rest, budget);
    return filler.repeat(whole).concat(filler.substring(0, rest));
  }

  private static String join(String separator, List<String> parts, Budget budget) {
    long length = Math.max(0, parts.size() - 1L) * separator.length();
    for (String part : parts) {
      length += part.length();
    }
    requireShort(length);
    budget.claim(Metering.CHARACTER_BYTES * length);
    return String.join(separator, parts);
  }

  /** Claims a text that is put together in a buffer and then copied. */
  static void claimBuilt(long length, Budget budget) {
    requireShort(length);
    budget.claim(2 * Metering.CHARACTER_BYTES * length);
  }

  /** Nested calls can multiply a length, so each one that grows its text checks the result. */
  static void requireShort(long length) {
    if (length > LONGEST_RESULT) {
      throw ErrorCode.LIMIT_EXCEEDED.error(
          "An expression would make a text of %d characters; the most is %d. Select less of it.",
          length, LONGEST_RESULT);
    }
  }
}
