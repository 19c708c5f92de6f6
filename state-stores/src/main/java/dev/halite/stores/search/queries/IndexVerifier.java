package dev.halite.stores.search.queries;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.halite.config.indexes.TimePartitioning;
import dev.halite.config.limits.Deadline;
import dev.halite.plan.text.TextAnalyzer;
import dev.halite.stores.search.segments.FieldReader;
import dev.halite.stores.search.segments.SearchSchema;
import dev.halite.stores.search.segments.TermCursor;
import dev.halite.stores.search.sets.EntrySet;
import dev.halite.stores.search.sets.Postings;
import dev.halite.stores.search.sets.TermTable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds the entries that a search would treat wrongly although their values read correctly, because
 * their time slot, posting lists or words disagree with those values.
 */
final class IndexVerifier {
  private IndexVerifier() {}

  static EntrySet consistentAmong(
      EntrySet entries, SearchSchema schema, SegmentScan scan, Deadline deadline) {
    EntrySet consistent = inTheirSlots(entries, schema, scan);
    for (SearchSchema.Column column : schema.columns()) {
      deadline.check();
      consistent = scan.stored().field(column.values()).correctlyListed(consistent);
      TextAnalyzer analyzer = column.analyzer();
      if (analyzer != null) {
        consistent = withTheirWords(consistent, column, analyzer, scan, deadline);
      }
    }
    return consistent;
  }

  private static EntrySet inTheirSlots(EntrySet entries, SearchSchema schema, SegmentScan scan) {
    TimePartitioning time = schema.time();
    if (time == null) {
      return entries;
    }
    FieldReader times = scan.stored().field(schema.column(time.field()).values());
    FieldReader slots = scan.stored().field(SearchSchema.SLOT);
    return entries.filter(
        entry ->
            time.slotOf(times.value(entry))
                == (slots.value(entry) instanceof Long slot ? slot : scan.view().slot()));
  }

  /** The entries whose postings agree with their text. Compares sums of the words' hashes. */
  private static EntrySet withTheirWords(
      EntrySet entries,
      SearchSchema.Column column,
      TextAnalyzer analyzer,
      SegmentScan scan,
      Deadline deadline) {
    long[] sums = new long[scan.view().size()];
    for (TermCursor words = scan.stored().terms(column.words()); words.next(); ) {
      long hash = TermTable.hashOf(words.term());
      Postings postings = words.postings();
      postings.entries().forEach(entry -> sums[entry] += hash);
      char[] repeating = postings.repeating().sorted();
      for (int place = 0; place < postings.repeating().count(); place++) {
        sums[repeating[place]] += hash * (postings.frequencyAt(place) - 1);
      }
    }
    FieldReader texts = scan.stored().field(column.values());
    FieldReader lengths = scan.stored().field(column.lengths());
    return entries.filter(
        entry -> {
          deadline.check();
          Object text = texts.value(entry);
          if (text == null) {
            return sums[entry] == 0;
          }
          List<TextAnalyzer.Token> tokens = analyzer.tokens(text.toString());
          return sums[entry] == sumOf(tokens)
              && Long.valueOf(tokens.size()).equals(lengths.value(entry));
        });
  }

  private static long sumOf(List<TextAnalyzer.Token> tokens) {
    Map<String, Integer> frequencies = new HashMap<>();
    long sum = 0;
    for (TextAnalyzer.Token token : tokens) {
      if (frequencies.merge(token.term(), 1, Integer::sum) <= Postings.HIGHEST_FREQUENCY) {
        sum += TermTable.hashOf(token.term().getBytes(UTF_8));
      }
    }
    return sum;
  }
}
