package dev.halite.stores.search.queries.text;

import dev.halite.config.limits.Budget;
import dev.halite.config.limits.Deadline;
import dev.halite.plan.text.Clause;
import dev.halite.plan.text.ClauseFinder;
import dev.halite.plan.text.Phrases;
import dev.halite.stores.search.queries.views.SegmentScan;
import dev.halite.stores.search.segments.FieldReader;
import dev.halite.stores.search.segments.SearchSchema;
import dev.halite.stores.search.sets.EntrySet;
import it.unimi.dsi.fastutil.chars.CharArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the entries that have a word or a phrase in one column. */
final class ClauseMatcher {
  private final Clause clause;
  private final SearchSchema.Text text;
  private final List<WordMatcher> words;
  private final Deadline deadline;
  private final Budget budget;

  /** The words without repeats, those that are cheap to look up first. */
  private final List<WordMatcher> distinct;

  private @Nullable ClauseFinder finder;

  ClauseMatcher(
      Clause clause,
      SearchSchema.Text text,
      List<WordMatcher> words,
      Deadline deadline,
      Budget budget) {
    this.clause = clause;
    this.text = text;
    this.words = words;
    this.deadline = deadline;
    this.budget = budget;
    this.distinct =
        words.size() == 1
            ? words
            : words.stream()
                .distinct()
                .sorted(Comparator.comparing(word -> !word.pattern().isExact()))
                .toList();
  }

  Clause clause() {
    return clause;
  }

  SearchSchema.Text text() {
    return text;
  }

  /** The candidates that have the clause. */
  EntrySet among(SegmentScan scan, EntrySet candidates) {
    deadline.check();
    EntrySet found = candidates;
    for (WordMatcher word : distinct) {
      found = found.isEmpty() ? found : word.among(scan, found);
    }
    found = found.isEmpty() ? found : scan.unexpired(text.column(), found);
    if (found.isEmpty() || !clause.isPhrase()) {
      return found;
    }
    long held = budget.held();
    found =
        text.hasPositions() ? byPositions(scan, found) : byTexts(scan.values(text.column()), found);
    budget.releaseTo(held);
    return found;
  }

  private EntrySet byPositions(SegmentScan scan, EntrySet candidates) {
    EntrySet entries = EntrySet.ofSorted(candidates.sorted(), candidates.count());
    Map<WordMatcher, long[]> known = new HashMap<>();
    long[][] positions = new long[words.size()][];
    Arrays.setAll(
        positions,
        at -> known.computeIfAbsent(words.get(at), word -> word.positionsIn(scan, entries)));
    CharArrayList found = new CharArrayList();
    Phrases.find(
        clause,
        positions,
        budget,
        match -> {
          long entry = match[0] >>> Integer.SIZE;
          found.add((char) entry);
          // Halfway to the next entry's positions, which is further than any offset.
          return (entry << Integer.SIZE) + Integer.MAX_VALUE;
        });
    return EntrySet.ofSorted(found.elements(), found.size());
  }

  /** Analyses each distinct text once, in the order in which the texts are stored. */
  private EntrySet byTexts(FieldReader texts, EntrySet candidates) {
    if (finder == null) {
      finder = new ClauseFinder(List.of(clause), text.analyzer(), budget);
    }
    long held = budget.held();
    char[] entries = candidates.sorted();
    char[] ids = new char[candidates.count()];
    texts.idsOf(entries, ids.length, ids);
    long[] byText = new long[ids.length];
    Arrays.setAll(byText, at -> ((long) ids[at] << Character.SIZE) | entries[at]);
    Arrays.sort(byText);
    long[] bits = new long[EntrySet.wordsFor(entries[ids.length - 1] + 1)];
    boolean found = false;
    for (int at = 0; at < byText.length; at++) {
      int entry = (char) byText[at];
      if (at == 0 || byText[at] >>> Character.SIZE != byText[at - 1] >>> Character.SIZE) {
        deadline.check();
        finder.read(text.reader().apply(texts.value(entry)));
        found = finder.has(clause);
        budget.releaseTo(held);
      }
      bits[entry >>> 6] |= found ? 1L << entry : 0;
    }
    return EntrySet.ofWords(bits);
  }
}
