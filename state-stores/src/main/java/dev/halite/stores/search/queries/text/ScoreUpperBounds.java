package dev.halite.stores.search.queries.text;

import dev.halite.stores.search.sets.EntrySet;
import dev.halite.stores.search.sets.Postings;
import java.util.List;

/**
 * Finds the entries of a segment that could reach a score, without scoring any. An entry lacks a
 * term, has it once, or repeats it, and each case has a known upper bound. So the entries wanted
 * are a union of intersections, which are taken the strongest term first.
 */
public final class ScoreUpperBounds {
  private static final double ROUNDING = 1e-9;

  /** Cases triple with each term, so any further, weaker terms are assumed to add their maximum. */
  private static final int MOST_TERMS = 4;

  private final List<Term> terms;

  /** By term: the most that it and all later terms add. The last item is for other clauses. */
  private final double[] rest;

  /** A term, with upper bounds of its score in a text that has it once, and in any text. */
  record Term(Postings postings, double once, double most) {}

  /** Sorts {@code terms} in place, and keeps it. Other clauses add at most {@code besides}. */
  ScoreUpperBounds(List<Term> terms, double besides) {
    terms.sort((left, right) -> Double.compare(right.most(), left.most()));
    this.terms = terms;
    rest = new double[terms.size() + 1];
    rest[terms.size()] = besides;
    for (int term = terms.size() - 1; term >= 0; term--) {
      rest[term] = rest[term + 1] + terms.get(term).most();
    }
  }

  public EntrySet reaching(double score, EntrySet candidates) {
    return reaching(score - ROUNDING, 0, candidates);
  }

  private EntrySet reaching(double needed, int position, EntrySet candidates) {
    if (candidates.isEmpty() || rest[position] < needed) {
      return EntrySet.NONE;
    } else if (needed <= rest[terms.size()] || position == MOST_TERMS) {
      return candidates;
    }
    Term term = terms.get(position);
    EntrySet found = reaching(needed, position + 1, candidates);
    if (needed - term.once() <= rest[position + 1]) {
      EntrySet having = term.postings().among(candidates);
      EntrySet enough = reaching(needed - term.once(), position + 1, having);
      found = found.or(enough);
      if (enough.count() == having.count()) {
        return found;
      }
    }
    EntrySet repeating = term.postings().repeating().and(candidates);
    return found.or(reaching(needed - term.most(), position + 1, repeating));
  }
}
