package dev.halite.stores.search.queries.text;

import dev.halite.plan.partition.TextStatistics;
import dev.halite.plan.text.WordPattern;
import java.util.Arrays;

/**
 * BM25 in one column, with the usual k1 = 1.2 and b = 0.75. A word adds {@code idf * f / (f + k1 *
 * (1 - b + b * length / average))}, where {@code idf = ln(1 + (texts - n + 0.5) / (n + 0.5))}.
 */
final class Bm25 {
  private static final double K1 = 1.2;
  private static final double B = 0.75;
  private static final int KNOWN_LENGTHS = 64;

  private final double averageLength;
  private final double[] norms = new double[KNOWN_LENGTHS];

  Bm25(TextStatistics.OfColumn column) {
    averageLength = (double) Math.max(1, column.totalLength()) / Math.max(1, column.documents());
    Arrays.setAll(norms, this::computeNorm);
  }

  /**
   * A word is as common as its commonest term in any column. Otherwise a rare synonym, or a column
   * where the word is rare, would outweigh the word itself and any boost.
   */
  static double idfOf(WordPattern word, TextStatistics statistics) {
    double texts = 0;
    double having = 0;
    for (TextStatistics.OfColumn column : statistics.columns()) {
      texts = Math.max(texts, (double) column.documents());
      for (String term : word.terms()) {
        having =
            Math.max(having, column.documentFrequencies().getOrDefault(term, 0L).doubleValue());
      }
    }
    return StrictMath.log(1 + (texts - having + 0.5) / (having + 0.5));
  }

  double gain(double weight, int frequency, int length) {
    double norm = length < KNOWN_LENGTHS ? norms[length] : computeNorm(length);
    return weight * frequency / (frequency + norm);
  }

  private double computeNorm(int length) {
    return K1 * (1 - B + B * length / averageLength);
  }
}
