package dev.halite.plan.partition;

import dev.halite.plan.expressions.Expression;
import java.util.HashMap;
import java.util.Map;

/**
 * What BM25 needs to know about one search.
 *
 * @param documents the entries that have a text in the searched column
 * @param totalLength the terms in all of those texts
 * @param documentFrequencies for each term of the search, the entries that contain it
 */
public record TextStatistics(
    Expression.Match search,
    long documents,
    long totalLength,
    Map<String, Long> documentFrequencies) {
  public TextStatistics plus(TextStatistics other) {
    Map<String, Long> frequencies = new HashMap<>(documentFrequencies);
    other.documentFrequencies.forEach((term, count) -> frequencies.merge(term, count, Long::sum));
    return new TextStatistics(
        search, documents + other.documents, totalLength + other.totalLength, frequencies);
  }
}
