package dev.halite.plan.text;

import dev.halite.config.errors.ErrorCode;
import dev.halite.config.limits.Budget;
import java.util.ArrayList;
import java.util.List;

/**
 * What {@code AGAINST('...')} asks for. A text matches if it has every required clause, no excluded
 * one and, unless something is required, at least one optional clause. So a search of exclusions
 * alone, or of nothing, matches no text.
 */
public record TextSearch(
    TextAnalyzer analyzer, List<Clause> required, List<Clause> optional, List<Clause> excluded) {

  private static final int LONGEST = 65_536;

  /** The memory of tokens, clauses and their sets in the worst case: one-letter words. */
  private static final long BYTES_FOR_A_CHARACTER = 64;

  /** Throws LIMIT_EXCEEDED for a search that is too long to read. */
  public static void checkLength(String search) {
    if (search.length() > LONGEST) {
      throw ErrorCode.LIMIT_EXCEEDED.error(
          "The search of a MATCH has %,d characters, and the limit is %,d. Search for fewer words.",
          search.length(), LONGEST);
    }
  }

  /** Parses words, +required, -excluded, "phrases" and prefixes*. Any text is valid syntax. */
  public static TextSearch of(String analyzer, String search, Budget budget) {
    checkLength(search);
    budget.keep(BYTES_FOR_A_CHARACTER * search.length());
    budget.spend(BYTES_FOR_A_CHARACTER * search.length());
    return new SearchParser(Analyzers.named(analyzer)).parse(search);
  }

  /** Decides from the text alone, as a search index would from its postings. */
  public boolean matches(String text, Budget budget) {
    List<Clause> clauses = new ArrayList<>(required.isEmpty() ? optional : required);
    int wanted = clauses.size();
    clauses.addAll(excluded);
    boolean[] found = ClauseFinder.find(clauses, analyzer, text, budget);
    int count = 0;
    for (int i = 0; i < found.length; i++) {
      if (found[i] && i >= wanted) {
        return false;
      }
      count += found[i] ? 1 : 0;
    }
    return required.isEmpty() ? count > 0 : count == wanted;
  }
}
