package dev.halite.plan.text;

import dev.halite.config.limits.Budget;
import dev.halite.plan.text.TextAnalyzer.Token;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds which clauses a text has. The tokens of a long text take forty times its size, so they are
 * searched in windows, which overlap by the length of the longest phrase.
 */
public final class ClauseFinder {
  private static final int TOKENS_A_WINDOW = 2048;
  private static final long STEPS_FOR_A_COMPARISON = 4;

  private final List<Clause> clauses;
  private final Budget budget;
  private final boolean[] found;
  private final List<Token> window = new ArrayList<>();
  private int unsearched;

  private ClauseFinder(List<Clause> clauses, Budget budget) {
    this.clauses = clauses;
    this.budget = budget;
    this.found = new boolean[clauses.size()];
  }

  /** For each clause, whether the text has it. */
  public static boolean[] find(
      List<Clause> clauses, TextAnalyzer analyzer, String text, Budget budget) {
    ClauseFinder finder = new ClauseFinder(clauses, budget);
    analyzer.forEachToken(text, finder::add);
    finder.search();
    return finder.found;
  }

  private void add(Token token) {
    window.add(token);
    if (++unsearched == TOKENS_A_WINDOW) {
      search();
      int oldest = token.position() - longestPhrase();
      window.removeIf(earlier -> earlier.position() < oldest);
      unsearched = 0;
    }
  }

  private void search() {
    for (int i = 0; i < found.length; i++) {
      if (!found[i]) {
        int terms = clauses.get(i) instanceof Clause.Phrase phrase ? phrase.terms().size() : 1;
        budget.spend(STEPS_FOR_A_COMPARISON * terms * window.size());
        found[i] = clauses.get(i).isIn(window);
      }
    }
  }

  private int longestPhrase() {
    int longest = 0;
    for (Clause clause : clauses) {
      if (clause instanceof Clause.Phrase phrase) {
        longest = Math.max(longest, phrase.distances().get(phrase.distances().size() - 1));
      }
    }
    return longest;
  }
}
