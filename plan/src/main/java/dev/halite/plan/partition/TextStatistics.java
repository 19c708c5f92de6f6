package dev.halite.plan.partition;

import dev.halite.plan.expressions.Expression;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * What BM25 needs to know about one search.
 *
 * @param columns one for each of the search's
 */
public record TextStatistics(Expression.Match search, List<OfColumn> columns) {
  /**
   * The figures of one column.
   *
   * @param documents the entries that have a text in it
   * @param totalLength the words in all of those texts
   * @param documentFrequencies for each term of the search, the entries that contain it
   */
  public record OfColumn(long documents, long totalLength, Map<String, Long> documentFrequencies) {
    OfColumn plus(OfColumn other) {
      Map<String, Long> frequencies = new HashMap<>(documentFrequencies);
      other.documentFrequencies.forEach((term, count) -> frequencies.merge(term, count, Long::sum));
      return new OfColumn(
          documents + other.documents, totalLength + other.totalLength, frequencies);
    }
  }

  public TextStatistics plus(TextStatistics other) {
    return new TextStatistics(
        search,
        IntStream.range(0, columns.size())
            .mapToObj(column -> columns.get(column).plus(other.columns.get(column)))
            .toList());
  }
}
