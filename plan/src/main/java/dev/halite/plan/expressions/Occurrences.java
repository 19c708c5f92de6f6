package dev.halite.plan.expressions;

import dev.halite.config.limits.Budget;
import org.jspecify.annotations.Nullable;

/** Finds one text in another, in linear time, and the parts that its occurrences separate. */
final class Occurrences {
  /** Longest pattern for {@code indexOf}, which is faster but quadratic in the worst case. */
  private static final int LONGEST_FOR_THE_JDK = 16;

  private final String text;
  private final String wanted;
  private final Budget budget;
  private final @Nullable SearchedText searched;

  Occurrences(String text, String wanted, Budget budget) {
    this.text = text;
    this.wanted = wanted;
    this.budget = budget;
    if (wanted.length() <= LONGEST_FOR_THE_JDK || wanted.length() > text.length()) {
      this.searched = null;
    } else {
      budget.claim(SearchedText.SYMBOL_BYTES * wanted.length());
      this.searched = new SearchedText(wanted.codePoints().toArray(), /* ignoreCase= */ false);
    }
  }

  /** The index of the first occurrence that starts at or after an index, or a negative number. */
  int first(int from) {
    return searched == null
        ? text.indexOf(wanted, from)
        : searched.endOfFirst(text, from, budget) - wanted.length();
  }

  String replacedBy(String replacement) {
    int count = count();
    if (count == 0) {
      return text;
    }
    long length = text.length() + (long) count * (replacement.length() - wanted.length());
    TextFunctions.claimBuilt(length, budget);
    StringBuilder result = new StringBuilder((int) length);
    int from = 0;
    for (int at = first(0); at >= 0; at = first(from)) {
      result.append(text, from, at).append(replacement);
      from = at + wanted.length();
    }
    return result.append(text, from, text.length()).toString();
  }

  /** The part at a position, which counts from 1 or from -1; empty if there is none. */
  String part(long position) {
    int count = count();
    long index = position < 0 ? count + 1 + position : position - 1;
    if (index < 0 || index > count) {
      return "";
    }
    int from = 0;
    for (int skipped = 0; skipped < index; skipped++) {
      from = first(from) + wanted.length();
    }
    int to = index == count ? text.length() : first(from);
    budget.claim(Metering.CHARACTER_BYTES * (to - from));
    return text.substring(from, to);
  }

  /** Counts occurrences that do not overlap. The empty text never occurs. */
  private int count() {
    int count = 0;
    for (int at = wanted.isEmpty() ? -1 : first(0); at >= 0; at = first(at + wanted.length())) {
      count++;
    }
    budget.spend(LONGEST_FOR_THE_JDK * (long) count);
    return count;
  }
}
