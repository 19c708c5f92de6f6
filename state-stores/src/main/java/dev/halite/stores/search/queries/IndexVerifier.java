package dev.halite.stores.search.queries;

import dev.halite.config.indexes.TimePartitioning;
import dev.halite.config.limits.Deadline;
import dev.halite.config.values.JsonText;
import dev.halite.plan.text.TextAnalyzer;
import dev.halite.stores.search.queries.views.SegmentScan;
import dev.halite.stores.search.segments.FieldReader;
import dev.halite.stores.search.segments.PathTerms;
import dev.halite.stores.search.segments.SearchSchema;
import dev.halite.stores.search.segments.TermCursor;
import dev.halite.stores.search.sets.EntrySet;
import dev.halite.stores.search.sets.Postings;
import dev.halite.stores.search.sets.TermTable;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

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
      if (column.paths() != SearchSchema.NO_FIELD) {
        consistent = withTheirPaths(consistent, column, scan, deadline);
      }
    }
    for (SearchSchema.Text text : schema.texts()) {
      consistent = withTheirWords(consistent, text, scan, deadline);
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

  /** The entries whose postings and positions agree with their text. */
  private static EntrySet withTheirWords(
      EntrySet entries, SearchSchema.Text text, SegmentScan scan, Deadline deadline) {
    long[] sums = storedSums(scan, text.words(), text.hasPositions() ? text : null);
    FieldReader values = scan.stored().field(text.column().values());
    FieldReader lengths = scan.stored().field(text.lengths());
    return entries.filter(
        entry -> {
          deadline.check();
          String content = text.reader().apply(values.value(entry));
          TermSum expected = new TermSum(text.hasPositions());
          Long length =
              content == null ? null : (long) text.analyzer().forEachTerm(content, expected);
          return sums[entry] == expected.sum && Objects.equals(length, lengths.value(entry));
        });
  }

  private static EntrySet withTheirPaths(
      EntrySet entries, SearchSchema.Column column, SegmentScan scan, Deadline deadline) {
    long[] sums = storedSums(scan, column.paths(), null);
    FieldReader values = scan.stored().field(column.values());
    return entries.filter(
        entry -> {
          deadline.check();
          TermSum expected = new TermSum(false);
          if (values.value(entry) instanceof JsonText json) {
            PathTerms.split(json, term -> expected.accept(term, 0, term.length, 0));
          }
          return sums[entry] == expected.sum;
        });
  }

  /** For each entry, the {@link TermSum} of what a field holds for it. */
  private static long[] storedSums(
      SegmentScan scan, int field, SearchSchema.@Nullable Text positioned) {
    long[] sums = new long[scan.view().size()];
    for (TermCursor words = scan.stored().terms(field); words.next(); ) {
      long hash = TermTable.hashOf(words.term());
      Postings postings = words.postings();
      postings.entries().forEach(entry -> sums[entry] += hash);
      char[] repeating = postings.repeating().sorted();
      for (int place = 0; place < postings.repeating().count(); place++) {
        sums[repeating[place]] += hash * (postings.frequencyAt(place) - 1);
      }
      if (positioned != null) {
        scan.stored()
            .positions(positioned, words.term())
            .forEach(
                postings,
                postings.entries(),
                (entry, position) -> sums[entry] += TermSum.ofPosition(hash, position));
      }
    }
    return sums;
  }

  /**
   * Adds up the hashes of one entry's terms, as often as postings count them, and their positions.
   */
  private static final class TermSum implements TextAnalyzer.TermSink {
    private final boolean withPositions;
    private final Map<Long, Integer> frequencies = new HashMap<>();
    private long sum;

    TermSum(boolean withPositions) {
      this.withPositions = withPositions;
    }

    static long ofPosition(long hash, int position) {
      return Long.reverse(hash) * (position + 1);
    }

    @Override
    public void accept(byte[] bytes, int from, int length, int position) {
      long hash = TermTable.hashOf(Arrays.copyOfRange(bytes, from, from + length));
      sum += frequencies.merge(hash, 1, Integer::sum) <= Postings.HIGHEST_FREQUENCY ? hash : 0;
      sum += withPositions ? ofPosition(hash, position) : 0;
    }
  }
}
