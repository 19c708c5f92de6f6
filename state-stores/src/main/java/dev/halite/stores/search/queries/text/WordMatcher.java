package dev.halite.stores.search.queries.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.halite.config.limits.Budget;
import dev.halite.plan.text.Typo;
import dev.halite.plan.text.TypoMatcher;
import dev.halite.plan.text.WordPattern;
import dev.halite.stores.search.queries.views.SegmentScan;
import dev.halite.stores.search.segments.SearchSchema;
import dev.halite.stores.search.segments.TermCursor;
import dev.halite.stores.search.segments.ValueSet;
import dev.halite.stores.search.sets.EntrySet;
import dev.halite.stores.search.sets.Postings;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Finds the entries that have one word of a search. Prefixes and typos take in every term that
 * fits.
 */
final class WordMatcher {
  private final SearchSchema.Text text;
  private final WordPattern pattern;
  private final Budget budget;
  private final ValueSet prefixes;

  private final List<TypoMatcher> typos;

  WordMatcher(
      SearchSchema.Text text,
      WordPattern pattern,
      Function<Typo, TypoMatcher> matchers,
      Budget budget) {
    this.text = text;
    this.pattern = pattern;
    this.budget = budget;
    this.prefixes =
        ValueSet.ofTerms(
            pattern.prefixes().stream()
                .map(prefix -> ValueSet.TermRange.startingWith(prefix.getBytes(UTF_8)))
                .toList());
    this.typos = pattern.typos().stream().map(matchers).toList();
  }

  WordPattern pattern() {
    return pattern;
  }

  /** The candidates that have the word. */
  EntrySet among(SegmentScan scan, EntrySet candidates) {
    EntrySet found = EntrySet.NONE;
    for (String term : pattern.terms()) {
      found = found.or(scan.postings(text, term).among(candidates));
    }
    return pattern.isExact() || found.count() == candidates.count()
        ? found
        : found.or(scan.remembered(this, () -> expanded(scan)).and(candidates));
  }

  /**
   * Where some entries have the word, ascending, with the entry in the high half of each number.
   * The memory stays claimed in the budget.
   */
  long[] positionsIn(SegmentScan scan, EntrySet entries) {
    LongArrayList found = new LongArrayList(entries.count());
    int sources = 0;
    for (String term : pattern.terms()) {
      sources +=
          addPositions(scan, () -> term.getBytes(UTF_8), scan.postings(text, term), entries, found);
    }
    for (TermCursor words : expansions(scan)) {
      while (words.next()) {
        sources += addPositions(scan, words::term, words.postings(), entries, found);
      }
    }
    long[] positions = found.toLongArray();
    if (sources > 1) {
      Arrays.sort(positions);
    }
    return positions;
  }

  /** Returns 1 if any of the entries has the term, and otherwise 0. */
  private int addPositions(
      SegmentScan scan,
      Supplier<byte[]> term,
      Postings postings,
      EntrySet entries,
      LongArrayList found) {
    EntrySet having = postings.among(entries);
    if (having.isEmpty()) {
      return 0;
    }
    int before = found.size();
    scan.stored()
        .positions(text, term.get())
        .forEach(
            postings,
            having,
            (entry, position) -> found.add(((long) entry << Integer.SIZE) | position));
    budget.claim(2L * Long.BYTES * (found.size() - before));
    return 1;
  }

  private EntrySet expanded(SegmentScan scan) {
    long[] bits = new long[EntrySet.wordsFor(scan.view().size())];
    if (!pattern.prefixes().isEmpty()) {
      scan.stored().addPrefixed(text.words(), prefixes, bits);
    }
    typos.forEach(typo -> scan.stored().words(text.words(), typo).addEntriesTo(bits));
    return EntrySet.ofWords(bits);
  }

  private List<TermCursor> expansions(SegmentScan scan) {
    List<TermCursor> cursors = new ArrayList<>();
    if (!pattern.prefixes().isEmpty()) {
      cursors.add(scan.stored().words(text.words(), prefixes));
    }
    typos.forEach(typo -> cursors.add(scan.stored().words(text.words(), typo)));
    return cursors;
  }
}
