package dev.halite.stores.search.queries;

import dev.halite.plan.partition.TextStatistics;
import dev.halite.plan.text.Clause;
import dev.halite.stores.search.sets.EntrySet;
import dev.halite.stores.search.sets.Postings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * BM25, with the usual k1 = 1.2 and b = 0.75. A word adds {@code idf * f / (f + k1 * (1 - b + b *
 * length / average))}, where {@code idf = ln(1 + (texts - n + 0.5) / (n + 0.5))}. A phrase that is
 * there adds what its words do, and a prefix adds 1.
 */
final class Scorer {
  private static final double K1 = 1.2;
  private static final double B = 0.75;
  private static final double PREFIX_SCORE = 1;
  private static final int KNOWN_LENGTHS = 64;

  private final TextMatcher matcher;
  private final List<Weighted> clauses = new ArrayList<>();
  private final double averageLength;
  private final double[] norms = new double[KNOWN_LENGTHS];
  private @Nullable Scores whole;
  private @Nullable Scores offered;

  private record Weighted(Clause clause, List<String> terms, double[] weights) {}

  /** The scores of some entries of a segment, in the entries' order. */
  record Scores(SegmentScan scan, EntrySet entries, double[] scores) {}

  Scorer(TextMatcher matcher, TextStatistics statistics) {
    this.matcher = matcher;
    averageLength =
        (double) Math.max(1, statistics.totalLength()) / Math.max(1, statistics.documents());
    Arrays.setAll(norms, this::computeNorm);
    for (Clause clause : matcher.wanted()) {
      List<String> terms = TextMatcher.termsOf(clause);
      double[] weights = terms.stream().mapToDouble(term -> weightOf(term, statistics)).toArray();
      clauses.add(new Weighted(clause, terms, weights));
    }
  }

  /** The score of a visible entry. Outside {@link #withScores}, its whole segment is scored. */
  double score(SegmentScan scan, int entry) {
    Scores known = offered;
    if (known == null) {
      if (whole == null || !whole.scan().equals(scan)) {
        whole = of(scan, matcher.select(scan, scan.visible()), true);
      }
      known = whole;
    }
    EntrySet entries = known.entries();
    int place = Arrays.binarySearch(entries.sorted(), 0, entries.count(), (char) entry);
    return place < 0 ? 0 : known.scores()[place];
  }

  /** Runs a task in which {@link #score} reads only these precomputed scores. */
  void withScores(Scores scores, Runnable task) {
    offered = scores;
    task.run();
    offered = null;
  }

  /**
   * Scores some entries, a term at a time.
   *
   * @param allMatch whether every entry is known to match; an entry that does not match scores 0
   */
  Scores of(SegmentScan scan, EntrySet entries, boolean allMatch) {
    EntrySet matches = allMatch ? entries : matcher.select(scan, entries);
    char[] sorted = matches.sorted();
    matches = EntrySet.ofSorted(sorted, matches.count());
    double[] scores = new double[matches.count()];
    long[] lengths = new long[scores.length];
    scan.stored().field(matcher.column().lengths()).codesOf(sorted, lengths.length, lengths);
    for (Weighted weighted : matches.isEmpty() ? List.<Weighted>of() : clauses) {
      Clause clause = weighted.clause();
      int[] places = matcher.having(clause, scan, matches).placesOf(sorted, scores.length);
      for (int term = 0; term < weighted.terms().size(); term++) {
        Postings postings = scan.postings(matcher.column(), weighted.terms().get(term));
        int[] repeats = postings.repeating().placesOf(sorted, scores.length);
        for (int at = 0; at < scores.length; at++) {
          if (places[at] >= 0) {
            int frequency = repeats[at] < 0 ? 1 : postings.frequencyAt(repeats[at]);
            scores[at] += gain(weighted.weights()[term], frequency, (int) lengths[at]);
          }
        }
      }
      for (int at = 0; clause instanceof Clause.Prefix && at < scores.length; at++) {
        scores[at] += places[at] < 0 ? 0 : PREFIX_SCORE;
      }
    }
    Scores matched = new Scores(scan, matches, scores);
    return scores.length == entries.count() ? matched : widened(matched, entries);
  }

  /** Upper bounds of what the search's terms add to the scores of a segment's entries. */
  ScoreUpperBounds upperBoundsIn(SegmentScan scan) {
    int shortestText = (int) scan.stored().field(matcher.column().lengths()).statistics().min();
    List<ScoreUpperBounds.Term> terms = new ArrayList<>();
    double prefixes = 0;
    for (Weighted weighted : clauses) {
      prefixes += weighted.clause() instanceof Clause.Prefix ? PREFIX_SCORE : 0;
      for (int term = 0; term < weighted.terms().size(); term++) {
        Postings postings = scan.postings(matcher.column(), weighted.terms().get(term));
        if (postings.count() > 0) {
          Postings.Impact impact = postings.impact();
          double weight = weighted.weights()[term];
          double once = gain(weight, 1, Math.max(shortestText, impact.shortest()));
          int shortestRepeating = Math.max(shortestText, impact.shortestRepeating());
          int highest = impact.highestFrequency();
          double repeated = highest > 1 ? gain(weight, highest, shortestRepeating) : 0;
          terms.add(new ScoreUpperBounds.Term(postings, once, Math.max(once, repeated)));
        }
      }
    }
    return new ScoreUpperBounds(terms, prefixes);
  }

  private static Scores widened(Scores some, EntrySet all) {
    char[] sorted = all.sorted();
    int[] places = some.entries().placesOf(sorted, all.count());
    double[] scores = new double[places.length];
    Arrays.setAll(scores, at -> places[at] < 0 ? 0 : some.scores()[places[at]]);
    return new Scores(some.scan(), EntrySet.ofSorted(sorted, scores.length), scores);
  }

  private double gain(double weight, int frequency, int length) {
    double norm = length < KNOWN_LENGTHS ? norms[length] : computeNorm(length);
    return weight * frequency / (frequency + norm);
  }

  private double computeNorm(int length) {
    return K1 * (1 - B + B * length / averageLength);
  }

  private static double weightOf(String term, TextStatistics statistics) {
    double texts = statistics.documentFrequencies().getOrDefault(term, 0L);
    return StrictMath.log(1 + (statistics.documents() - texts + 0.5) / (texts + 0.5));
  }
}
