package dev.halite.stores.search.queries.text;

import dev.halite.stores.search.segments.FieldReader;
import dev.halite.stores.search.segments.ValueSet;
import dev.halite.stores.search.sets.EntrySet;
import dev.halite.stores.search.sets.Postings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the entries of a segment that could reach a score, without scoring any. An entry lacks a
 * term, has it once, or repeats it. Each combination of these cases is an intersection of postings,
 * in which only texts up to some length can score enough. The strongest term is taken first.
 */
public final class ScoreUpperBounds {
  private static final double ROUNDING = 1e-9;

  /** Cases triple with each term, so any further, weaker terms are assumed to add their maximum. */
  private static final int MOST_TERMS = 4;

  private final List<Term> terms;
  private final double besides;
  private final List<FieldReader> lengthFields = new ArrayList<>();

  /** By term, the case that is being tried. */
  private final Occurrence[] cases;

  private enum Occurrence {
    ABSENT,
    ONCE,
    ANY
  }

  /**
   * A term in one column.
   *
   * @param lengths the lengths of the column's texts; one object for all terms of the column
   * @param extra what an entry with the term gets besides its BM25
   */
  record Term(Postings postings, FieldReader lengths, Bm25 bm25, double weight, double extra) {
    /** The most that the term adds to a text of this length or longer. */
    private double bound(Occurrence occurrence, int length) {
      if (occurrence == Occurrence.ABSENT) {
        return 0;
      }
      Postings.Impact impact = postings.impact();
      double gain = bm25.gain(weight, 1, Math.max(length, impact.shortest()));
      if (occurrence == Occurrence.ANY && impact.highestFrequency() > 1) {
        int shortest = Math.max(length, impact.shortestRepeating());
        gain = Math.max(gain, bm25.gain(weight, impact.highestFrequency(), shortest));
      }
      return gain + extra;
    }

    private int shortest() {
      return (int) lengths.statistics().min();
    }
  }

  /** Sorts {@code terms} in place, and keeps it. Other clauses add at most {@code besides}. */
  ScoreUpperBounds(List<Term> terms, double besides) {
    terms.sort(Comparator.comparingDouble(term -> -term.bound(Occurrence.ANY, term.shortest())));
    this.terms = terms;
    this.besides = besides;
    cases = new Occurrence[terms.size()];
    Arrays.fill(cases, Occurrence.ANY);
    for (Term term : terms) {
      if (!lengthFields.contains(term.lengths())) {
        lengthFields.add(term.lengths());
      }
    }
  }

  public EntrySet reaching(double score, EntrySet candidates) {
    double needed = score - ROUNDING - besides;
    return needed <= 0
        ? candidates
        : canReach(needed) ? reaching(needed, 0, candidates) : EntrySet.NONE;
  }

  /**
   * The candidates fit the cases before {@code position}, and those cases can reach the score. The
   * other cases are ANY, before and after the call.
   */
  private EntrySet reaching(double needed, int position, EntrySet candidates) {
    if (candidates.isEmpty() || position == Math.min(terms.size(), MOST_TERMS)) {
      return shortEnough(needed, candidates);
    }
    EntrySet found = reachingIf(Occurrence.ABSENT, needed, position, candidates);
    if (found.count() == candidates.count()) {
      return found;
    }
    Postings postings = terms.get(position).postings();
    EntrySet having = postings.among(candidates);
    // Few entries have a second term, and ruling out the long ones often saves reading its repeats.
    having = position > 0 ? shortEnough(needed, having) : having;
    EntrySet once = reachingIf(Occurrence.ONCE, needed, position, having);
    return once.count() == having.count()
        ? found.or(once)
        : found.or(once).or(reaching(needed, position + 1, postings.repeating().and(having)));
  }

  private EntrySet reachingIf(
      Occurrence occurrence, double needed, int position, EntrySet candidates) {
    cases[position] = occurrence;
    EntrySet found = canReach(needed) ? reaching(needed, position + 1, candidates) : EntrySet.NONE;
    cases[position] = Occurrence.ANY;
    return found;
  }

  private boolean canReach(double needed) {
    return bound(null, 0) >= needed;
  }

  /** The candidates whose texts are short enough for the current cases to reach a score. */
  private EntrySet shortEnough(double needed, EntrySet candidates) {
    EntrySet left = candidates;
    for (FieldReader lengths : lengthFields) {
      int low = (int) lengths.statistics().min();
      int high = (int) lengths.statistics().max();
      if (!left.isEmpty() && bound(lengths, high) < needed) {
        while (high - low > 1) {
          int middle = (low + high) >>> 1;
          if (bound(lengths, middle) < needed) {
            high = middle;
          } else {
            low = middle;
          }
        }
        left = lengths.within(ValueSet.ofCodes(0, low, false), left);
      }
    }
    return left;
  }

  /** The most that the current cases score, if the text of one column has at least some length. */
  private double bound(@Nullable FieldReader column, int length) {
    double sum = 0;
    for (int position = 0; position < cases.length; position++) {
      Term term = terms.get(position);
      sum += term.bound(cases[position], term.lengths().equals(column) ? length : term.shortest());
    }
    return sum;
  }
}
