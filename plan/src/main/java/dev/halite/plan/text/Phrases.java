package dev.halite.plan.text;

import com.google.common.primitives.Ints;
import dev.halite.config.limits.Budget;

/** Finds a phrase among the positions of its words, for an index and for a single text alike. */
public final class Phrases {
  /** Ends the search, as the result of a {@link Visitor}. */
  static final long STOP = Long.MAX_VALUE;

  /** Told of each match. */
  @FunctionalInterface
  public interface Visitor {
    /**
     * Takes the position of each word, and returns the lowest position to go on from, if higher
     * than the next.
     */
    long visit(long[] positions);
  }

  private Phrases() {}

  /**
   * Visits the matches in order. The words match if, once each is moved back by its offset, all lie
   * within the slop, and no two are the same word of the text.
   *
   * @param positions for each word of the clause, where it occurs, ascending. Texts can follow each
   *     other if they are further apart than any slop and offset.
   */
  public static void find(Clause phrase, long[][] positions, Budget budget, Visitor visitor) {
    int[] offsets = Ints.toArray(phrase.offsets());
    int[] next = new int[offsets.length];
    long[] chosen = new long[offsets.length];
    long steps = phrase.slop() == 0 ? offsets.length : (long) offsets.length * offsets.length;
    for (long start = -offsets[offsets.length - 1]; start != STOP; ) {
      budget.spend(steps);
      long earliest = Long.MAX_VALUE;
      long latest = Long.MIN_VALUE;
      for (int word = 0; word < offsets.length; word++) {
        long[] own = positions[word];
        int at = next[word];
        while (at < own.length && own[at] - offsets[word] < start) {
          at++;
        }
        next[word] = at;
        while (phrase.slop() > 0 && at < own.length && isTaken(own[at], chosen, word)) {
          budget.spend(word);
          at++;
        }
        if (at == own.length) {
          return;
        }
        chosen[word] = own[at];
        earliest = Math.min(earliest, own[at] - offsets[word]);
        latest = Math.max(latest, own[at] - offsets[word]);
      }
      start =
          latest - earliest <= phrase.slop()
              ? Math.max(earliest + 1, visitor.visit(chosen))
              : latest - phrase.slop();
    }
  }

  private static boolean isTaken(long position, long[] chosen, int count) {
    for (int word = 0; word < count; word++) {
      if (chosen[word] == position) {
        return true;
      }
    }
    return false;
  }
}
