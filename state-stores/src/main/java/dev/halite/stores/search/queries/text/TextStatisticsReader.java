package dev.halite.stores.search.queries.text;

import dev.halite.config.limits.Deadline;
import dev.halite.plan.partition.TextStatistics;
import dev.halite.stores.search.queries.views.SegmentScan;
import dev.halite.stores.search.segments.SearchSchema;
import dev.halite.stores.search.segments.TextTotals;
import dev.halite.stores.search.sets.EntrySet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Counts what BM25 needs to know. It leaves out deleted and expired entries, so that a score
 * depends on the rows alone, and never on which blocks have been merged.
 */
final class TextStatisticsReader {
  private TextStatisticsReader() {}

  static TextStatistics of(TextMatcher matcher, List<SegmentScan> scans) {
    List<TextStatistics.OfColumn> columns = new ArrayList<>();
    for (SearchSchema.Text text : matcher.texts()) {
      List<String> terms =
          matcher.wanted().stream()
              .flatMap(List::stream)
              .map(ClauseMatcher::clause)
              .filter(clause -> clause.column() == columns.size())
              .flatMap(clause -> ClauseScorer.scoredWords(clause).stream())
              .flatMap(word -> word.terms().stream())
              .distinct()
              .toList();
      columns.add(of(text, terms, scans, matcher.deadline()));
    }
    return new TextStatistics(matcher.match(), columns);
  }

  private static TextStatistics.OfColumn of(
      SearchSchema.Text text, List<String> terms, List<SegmentScan> scans, Deadline deadline) {
    long[] counts = new long[terms.size()];
    long texts = 0;
    long words = 0;
    for (SegmentScan scan : terms.isEmpty() ? List.<SegmentScan>of() : scans) {
      deadline.check();
      EntrySet counted = scan.unexpired(text.column(), scan.visible());
      TextTotals totals = scan.view().textTotals(text.lengths(), counted, scan.stored());
      texts += totals.texts();
      words += totals.words();
      for (int term = 0; term < counts.length; term++) {
        counts[term] += scan.count(text, terms.get(term), counted);
      }
      scan.release();
    }
    Map<String, Long> frequencies = new HashMap<>();
    for (int term = 0; term < counts.length; term++) {
      frequencies.put(terms.get(term), counts[term]);
    }
    return new TextStatistics.OfColumn(texts, words, frequencies);
  }
}
