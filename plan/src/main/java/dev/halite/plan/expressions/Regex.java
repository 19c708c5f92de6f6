package dev.halite.plan.expressions;

import com.google.common.math.LongMath;
import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.halite.config.limits.Budget;
import java.util.Locale;
import java.util.function.Function;

/**
 * A regular expression of bounded size. RE2 never backtracks, and each character is charged as if
 * every instruction ran on it.
 */
public final class Regex {
  private static final Pattern COUNT = Pattern.compile("([)E]?)\\{(?:\\d*,)?(\\d{1,9}),?}");
  private static final Pattern IGNORES_CASE = Pattern.compile("\\(\\?[a-zA-Z]*i");
  private static final Pattern SYMBOL = Pattern.compile("(?s)\\\\x\\{0*([0-9a-fA-F]{1,6})}|\\\\?.");
  private static final long INSTRUCTION_BYTES = 192;
  private static final long TABLE_BYTES = 6 << 10;
  private static final int FIRST_UNFOLDABLE = 0x1C80;
  private static final int LAST_UNFOLDABLE = 0x1C88;
  private static final long LARGEST_EXPANSION = 200_000;
  static final int LARGEST_PROGRAM = 5000;

  private final Pattern pattern;

  private Regex(Pattern pattern) {
    this.pattern = pattern;
  }

  /** Compiles a pattern, or throws what {@code refusal} makes of the cause. */
  public static Regex of(String text, Function<String, RuntimeException> refusal) {
    return of(text, 0, refusal);
  }

  /**
   * @param flags those of {@link Pattern}
   */
  static Regex of(String text, int flags, Function<String, RuntimeException> refusal) {
    if (expansionOf(text) > LARGEST_EXPANSION || text.length() > LARGEST_PROGRAM) {
      throw refusal.apply("it is too large");
    } else if (((flags & Pattern.CASE_INSENSITIVE) != 0 || IGNORES_CASE.matcher(text).find())
        && hasUnfoldable(text)) {
      throw refusal.apply(
          "the case of U+1C80 to U+1C88 cannot be ignored. Leave them out, also of ranges");
    }
    try {
      Pattern pattern = Pattern.compile(text, flags);
      if (pattern.programSize() > LARGEST_PROGRAM) {
        throw refusal.apply("it is too large");
      }
      return new Regex(pattern);
    } catch (PatternSyntaxException malformed) {
      throw refusal.apply(
          malformed.getDescription()
              + ". The syntax is RE2's, without lookaround or backreferences");
    } catch (StackOverflowError deep) {
      throw refusal.apply("it is nested too deeply");
    }
  }

  /** The number of instructions in the compiled pattern. */
  public int size() {
    return pattern.programSize();
  }

  /**
   * Estimates the memory of the program, of its Unicode tables, and of a matcher's groups for each
   * instruction.
   */
  long bytes() {
    long tables = pattern.pattern().toLowerCase(Locale.ROOT).split("\\\\p", -1).length - 1L;
    return size() * (INSTRUCTION_BYTES + 4L * Integer.BYTES * pattern.groupCount())
        + TABLE_BYTES * tables;
  }

  public boolean isFoundIn(String text, Budget budget) {
    return matcher(text, budget).find();
  }

  Matcher matcher(String text, Budget budget) {
    return pattern.matcher(new MeteredText(text, size(), budget));
  }

  /** Whether the pattern may hold a letter whose other cases RE2/J would search for without end. */
  private static boolean hasUnfoldable(String text) {
    int bracket = text.indexOf('[');
    int previous = 0;
    int beforePrevious = 0;
    for (Matcher symbol = SYMBOL.matcher(text); symbol.find(); ) {
      boolean escaped = symbol.group(1) != null;
      int point =
          escaped
              ? Integer.parseInt(symbol.group(1), 16)
              : symbol.group().codePointBefore(symbol.group().length());
      boolean endsRange = previous == '-' && bracket >= 0 && bracket < symbol.start();
      if (point >= FIRST_UNFOLDABLE
          && (point <= LAST_UNFOLDABLE || (endsRange && beforePrevious <= LAST_UNFOLDABLE))) {
        return true;
      }
      beforePrevious = previous;
      previous = point;
    }
    return false;
  }

  /**
   * An upper bound on the pattern's size once compiling has expanded its counted repeats. Only the
   * counts of groups can multiply each other.
   */
  private static long expansionOf(String text) {
    long groups = 1;
    long single = 1;
    for (Matcher count = COUNT.matcher(text); count.find(); ) {
      long times = Math.max(1, Long.parseLong(count.group(2)));
      if (count.group(1).isEmpty()) {
        single = Math.max(single, times);
      } else {
        groups = LongMath.saturatedMultiply(groups, times);
      }
    }
    return LongMath.saturatedMultiply(groups, single * text.length());
  }

  private record MeteredText(String text, int stepsForACharacter, Budget budget)
      implements CharSequence {
    @Override
    public char charAt(int position) {
      budget.spend(stepsForACharacter);
      return text.charAt(position);
    }

    @Override
    public int length() {
      return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return text.subSequence(start, end);
    }

    @Override
    public String toString() {
      return text;
    }
  }
}
