package dev.halite.stores.search.queries.text;

import dev.halite.plan.text.Clause;
import dev.halite.plan.text.WordPattern;
import dev.halite.stores.search.queries.views.SegmentScan;
import dev.halite.stores.search.sets.Postings;
import java.util.Arrays;
import java.util.List;

/**
 * What one clause is worth to an entry that has it: the BM25 of its whole words, and a constant.
 *
 * @param weights for each of the words, its idf times the column's boost
 */
record ClauseScorer(
    ClauseMatcher matcher, Bm25 bm25, List<WordPattern> words, double[] weights, double constant) {
  /** The words of a clause that have a BM25 score. With a typo none has, so that it ranks low. */
  static List<WordPattern> scoredWords(Clause clause) {
    return clause.edits() > 0
        ? List.of()
        : clause.words().stream().filter(WordPattern::isExact).toList();
  }

  /** The BM25 of each of some entries, which have the clause. */
  double[] gains(SegmentScan scan, char[] entries, int count) {
    double[] gains = new double[count];
    long[] lengths = new long[count];
    scan.lengths(matcher.text()).codesOf(entries, count, lengths);
    int[] frequencies = new int[count];
    for (int word = 0; word < weights.length; word++) {
      Arrays.fill(frequencies, 1);
      for (String term : words.get(word).terms()) {
        Postings postings = scan.postings(matcher.text(), term);
        int[] repeats = postings.repeating().placesOf(entries, count);
        for (int at = 0; at < count; at++) {
          if (repeats[at] >= 0) {
            frequencies[at] = Math.max(frequencies[at], postings.frequencyAt(repeats[at]));
          }
        }
      }
      for (int at = 0; at < count; at++) {
        gains[at] += bm25.gain(weights[word], frequencies[at], (int) lengths[at]);
      }
    }
    return gains;
  }

  /** Adds a bound for each term, those of the first word raised by {@code extra}. */
  void addUpperBounds(SegmentScan scan, double extra, List<ScoreUpperBounds.Term> bounds) {
    for (int word = 0; word < weights.length; word++) {
      for (String term : words.get(word).terms()) {
        Postings postings = scan.postings(matcher.text(), term);
        if (postings.count() > 0) {
          bounds.add(
              new ScoreUpperBounds.Term(
                  postings,
                  scan.lengths(matcher.text()),
                  bm25,
                  weights[word],
                  word == 0 ? extra : 0));
        }
      }
    }
  }
}
