package dev.halite.stores.search.queries;

import dev.halite.plan.expressions.Expression;
import dev.halite.plan.partition.TextStatistics;
import dev.halite.stores.search.segments.SearchSchema;
import dev.halite.stores.search.segments.TextTotals;
import dev.halite.stores.search.sets.EntrySet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Counts what BM25 needs to know. It leaves out deleted and expired entries, so that a score
 * depends on the rows alone, and never on which blocks have been merged.
 */
final class TextStatisticsReader {
  private TextStatisticsReader() {}

  static TextStatistics of(Expression.Match match, TextMatcher matcher, List<SegmentScan> scans) {
    SearchSchema.Column column = matcher.column();
    List<String> terms =
        matcher.wanted().stream()
            .flatMap(clause -> TextMatcher.termsOf(clause).stream())
            .distinct()
            .toList();
    long[] counts = new long[terms.size()];
    long texts = 0;
    long words = 0;
    for (SegmentScan scan : scans) {
      matcher.deadline().check();
      EntrySet counted = scan.unexpired(column, scan.visible());
      TextTotals totals = scan.view().textTotals(column.lengths(), counted, scan.stored());
      texts += totals.texts();
      words += totals.words();
      for (int term = 0; term < counts.length; term++) {
        counts[term] += scan.count(column, terms.get(term), counted);
      }
      scan.release();
    }
    Map<String, Long> frequencies = new HashMap<>();
    for (int term = 0; term < counts.length; term++) {
      frequencies.put(terms.get(term), counts[term]);
    }
    return new TextStatistics(match, texts, words, frequencies);
  }
}
