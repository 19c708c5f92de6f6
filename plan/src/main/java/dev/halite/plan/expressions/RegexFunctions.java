package dev.halite.plan.expressions;

import com.google.re2j.Matcher;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.limits.Budget;
import dev.halite.config.values.JsonText;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The functions of regular expressions, with PostgreSQL's arguments. Each takes the text, then the
 * pattern.
 */
final class RegexFunctions {

  private static final long COMPILING_STEPS = 256;

  private final Operator operator;
  private final Budget budget;
  private final LastValueCache<List<String>, Compiled> patterns;
  private long keptBytes;

  private record Compiled(Regex regex, boolean global) {}

  private RegexFunctions(Operator operator, Budget budget) {
    this.operator = operator;
    this.budget = budget;
    this.patterns =
        new LastValueCache<>(
            parts -> compile(parts.get(0), parts.get(1)),
            parts -> Metering.bytesOf(parts.get(0)),
            budget);
  }

  static StrictFunction function(Operator operator, Budget budget) {
    RegexFunctions functions = new RegexFunctions(operator, budget);
    return switch (operator) {
      case REGEXP_LIKE -> values -> functions.search(values, 2).next();
      case REGEXP_COUNT -> functions::count;
      case REGEXP_INSTR -> functions::position;
      case REGEXP_SUBSTR -> Metering.copying(1, functions::substring, budget);
      case REGEXP_EXTRACT -> Metering.copying(1, functions::extract, budget);
      case REGEXP_MATCH -> functions::groups;
      case REGEXP_REPLACE -> functions::replace;
      case REGEXP_SPLIT_TO_ARRAY -> functions::split;
      default -> throw new IllegalArgumentException(operator.name());
    };
  }

  private Compiled compile(String pattern, String flags) {
    RegexOptions options = RegexOptions.of(flags, operator);
    Regex regex = options.compile(pattern);
    long growth = Math.max(0, regex.bytes() - keptBytes);
    budget.keep(growth);
    keptBytes += growth;
    budget.spend(COMPILING_STEPS * (regex.size() + pattern.length()));
    return new Compiled(regex, options.global());
  }

  private Compiled compiled(Object[] values, int flags) {
    return patterns.of(
        List.of((String) values[1], flags < values.length ? (String) values[flags] : ""));
  }

  private Search search(Object[] values, int flags) {
    return new Search((String) values[0], compiled(values, flags).regex(), budget);
  }

  private long count(Object[] values) {
    Search search = search(values, 3).from(number(values, 2, 1, "start"));
    long count = 0;
    while (search.next()) {
      count++;
    }
    return count;
  }

  private long position(Object[] values) {
    long end = number(values, 4, 0, "choice of the end");
    if (end > 1) {
      throw ErrorCode.INVALID_VALUE.error(
          "REGEXP_INSTR takes 0 for a match's start or 1 for its end, not %d.", end);
    }
    Search search = search(values, 5).from(number(values, 2, 1, "start"));
    int group = search.group(number(values, 6, 0, "group"));
    if (!search.skip(number(values, 3, 1, "occurrence")) || group < 0) {
      return 0;
    }
    int index = end == 0 ? search.matcher.start(group) : search.matcher.end(group);
    return index < 0 ? 0 : search.text.codePointCount(0, index) + 1L;
  }

  private @Nullable String substring(Object[] values) {
    Search search = search(values, 4).from(number(values, 2, 1, "start"));
    int group = search.group(number(values, 5, 0, "group"));
    return search.skip(number(values, 3, 1, "occurrence")) && group >= 0
        ? search.matcher.group(group)
        : null;
  }

  private @Nullable String extract(Object[] values) {
    Search search = search(values, 2);
    return search.next() ? search.matcher.group(search.group(1)) : null;
  }

  private @Nullable JsonText groups(Object[] values) {
    Search search = search(values, 2);
    if (!search.next()) {
      return null;
    }
    TextArrays.Builder array = new TextArrays.Builder(budget);
    for (int group = search.group(1); group <= search.matcher.groupCount(); group++) {
      array.add(search.matcher.group(group));
    }
    return array.build();
  }

  /** An empty match does not split at either end of the text, or just after another match. */
  private JsonText split(Object[] values) {
    Search search = search(values, 2);
    TextArrays.Builder array = new TextArrays.Builder(budget);
    int from = 0;
    while (search.next()) {
      if (search.matcher.start() < search.text.length() && search.matcher.end() > from) {
        array.add(search.text.substring(from, search.matcher.start()));
        from = search.matcher.end();
      }
    }
    array.add(search.text.substring(from));
    return array.build();
  }

  /** After the replacement come a start and an occurrence, each optional, and last any flags. */
  private String replace(Object[] values) {
    int numbers =
        values.length > 3 && values[values.length - 1] instanceof String
            ? values.length - 1
            : values.length;
    long wanted =
        numbers > 4
            ? number(values, 4, 0, "occurrence")
            : compiled(values, numbers).global() ? 0 : 1;
    Search search = search(values, numbers).from(numbers > 3 ? number(values, 3, 1, "start") : 1);
    StringBuilder result = new StringBuilder();
    int copied = 0;
    for (boolean found = search.skip(Math.max(wanted, 1));
        found;
        found = wanted == 0 && search.next()) {
      append(result, search.text, copied, search.matcher.start());
      appendReplacement(result, (String) values[2], search);
      copied = search.matcher.end();
    }
    append(result, search.text, copied, search.text.length());
    return result.toString();
  }

  private void appendReplacement(StringBuilder result, String replacement, Search search) {
    budget.spend(replacement.length());
    int at = 0;
    while (at < replacement.length()) {
      char escaped =
          replacement.charAt(at) == '\\' && at + 1 < replacement.length()
              ? replacement.charAt(at + 1)
              : ' ';
      int group = escaped == '&' ? 0 : escaped >= '1' && escaped <= '9' ? escaped - '0' : -1;
      if (group < 0) {
        append(result, replacement, at, at + 1);
      } else if (group <= search.matcher.groupCount() && search.matcher.start(group) >= 0) {
        append(result, search.text, search.matcher.start(group), search.matcher.end(group));
      }
      at += group >= 0 || escaped == '\\' ? 2 : 1;
    }
  }

  private void append(StringBuilder result, String text, int from, int to) {
    TextFunctions.requireShort((long) result.length() + to - from);
    TextFunctions.claimBuilt(to - from, budget);
    result.append(text, from, to);
  }

  /** An optional argument, whose default is also its lowest value. */
  private long number(Object[] values, int position, long lowest, String meaning) {
    long number = position < values.length ? (Long) values[position] : lowest;
    if (number < lowest) {
      throw ErrorCode.INVALID_VALUE.error(
          "The %s of %s is %d. Give %d or more.", meaning, operator, number, lowest);
    }
    return number;
  }

  /** The successive matches in one text. */
  private static final class Search {
    private final String text;
    private final Matcher matcher;
    private int from;

    Search(String text, Regex regex, Budget budget) {
      this.text = text;
      this.matcher = regex.matcher(text, budget);
    }

    /** Starts at a position, which counts code points from 1. */
    Search from(long position) {
      boolean beyond = position > 1 && position - 1 > text.codePointCount(0, text.length());
      from = beyond ? text.length() + 1 : text.offsetByCodePoints(0, (int) position - 1);
      return this;
    }

    /**
     * After an empty match it steps over a whole code point, where RE2/J would split a surrogate
     * pair.
     */
    boolean next() {
      if (from > text.length() || !matcher.find(from)) {
        return false;
      }
      from = matcher.end();
      if (matcher.start() == from) {
        from += from < text.length() ? Character.charCount(text.codePointAt(from)) : 1;
      }
      return true;
    }

    boolean skip(long matches) {
      long left = matches;
      while (left > 0 && next()) {
        left--;
      }
      return left == 0;
    }

    /**
     * The group with a number, or -1. In a pattern without groups, the first is the whole match.
     */
    int group(long number) {
      if (number == 1 && matcher.groupCount() == 0) {
        return 0;
      }
      return number > matcher.groupCount() ? -1 : (int) number;
    }
  }
}
