package dev.halite.documents.selectors;

import com.google.common.math.LongMath;
import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.halite.config.limits.Budget;
import dev.halite.documents.model.DocumentException;

/**
 * A {@code $regex}. RE2 never backtracks, and each character is charged as if every instruction ran
 * on it.
 */
final class Regex {
  private static final Pattern COUNT = Pattern.compile("([)E]?)\\{(?:\\d*,)?(\\d{1,9}),?}");
  private static final long LARGEST_EXPANSION = 200_000;
  private static final int LARGEST_PROGRAM = 5000;

  private final Pattern pattern;

  private Regex(Pattern pattern) {
    this.pattern = pattern;
  }

  static Regex of(String text) {
    if (expansionOf(text) > LARGEST_EXPANSION || text.length() > LARGEST_PROGRAM) {
      throw refused("it is too large");
    }
    try {
      Pattern pattern = Pattern.compile(text);
      if (pattern.programSize() > LARGEST_PROGRAM) {
        throw refused("it is too large");
      }
      return new Regex(pattern);
    } catch (PatternSyntaxException malformed) {
      throw refused(
          malformed.getDescription()
              + ". The syntax is RE2's, without lookaround or backreferences");
    } catch (StackOverflowError deep) {
      throw refused("it is nested too deeply");
    }
  }

  /** The number of instructions in the compiled pattern. */
  int size() {
    return pattern.programSize();
  }

  boolean isFoundIn(String text, Budget budget) {
    return pattern.matcher(new MeteredText(text, size(), budget)).find();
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

  private static DocumentException refused(String why) {
    return DocumentException.invalid("bad_arg", "Bad argument for operator $regex: " + why + ".");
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
