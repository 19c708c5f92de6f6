package dev.halite.stores.search.queries;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.halite.config.limits.Budget;
import dev.halite.config.limits.Deadline;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.text.Clause;
import dev.halite.plan.text.ClauseFinder;
import dev.halite.plan.text.TextAnalyzer;
import dev.halite.plan.text.TextSearch;
import dev.halite.stores.search.segments.FieldReader;
import dev.halite.stores.search.segments.SearchSchema;
import dev.halite.stores.search.sets.EntrySet;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * Finds the entries that match a search. Postings hold no positions, which keeps them small: a
 * phrase is looked for in the texts of the entries that have all of its words.
 */
record TextMatcher(
    SearchSchema.Column column, TextSearch search, Deadline deadline, Budget budget) {
  static TextMatcher of(
      Expression.Match match, SearchSchema schema, Deadline deadline, Budget budget) {
    return new TextMatcher(
        schema.column(match.field()),
        TextSearch.of(match.analyzer(), match.search(), budget),
        deadline,
        budget);
  }

  /** Whether the column's postings hold the terms that a search looks for. */
  static boolean isIndexed(Expression.Match match, SearchSchema schema) {
    TextAnalyzer analyzer = schema.column(match.field()).analyzer();
    return analyzer != null && analyzer.name().equalsIgnoreCase(match.analyzer());
  }

  /** The clauses that add to a score. */
  List<Clause> wanted() {
    return Stream.concat(search.required().stream(), search.optional().stream()).toList();
  }

  /** The whole terms of a clause; a prefix has none. */
  static List<String> termsOf(Clause clause) {
    if (clause instanceof Clause.Word word) {
      return List.of(word.term());
    }
    return clause instanceof Clause.Phrase phrase ? phrase.terms() : List.of();
  }

  EntrySet select(SegmentScan scan, EntrySet candidates) {
    EntrySet matches = scan.unexpired(column, candidates);
    if (search.required().isEmpty()) {
      matches = havingAny(search.optional(), scan, matches);
    }
    for (Clause clause : search.required()) {
      matches = having(clause, scan, matches);
    }
    return search.excluded().isEmpty()
        ? matches
        : matches.andNot(havingAny(search.excluded(), scan, matches));
  }

  /** The candidates that have a clause. Their texts must not have expired. */
  EntrySet having(Clause clause, SegmentScan scan, EntrySet candidates) {
    deadline.check();
    EntrySet found = candidates;
    for (String term : termsOf(clause)) {
      found = found.isEmpty() ? found : scan.postings(column, term).among(found);
    }
    if (found.isEmpty() || clause instanceof Clause.Word) {
      return found;
    }
    return clause instanceof Clause.Prefix prefix
        ? found.and(starting(prefix, scan))
        : inOrder(clause, scan.values(column), found);
  }

  private EntrySet havingAny(List<Clause> clauses, SegmentScan scan, EntrySet candidates) {
    EntrySet found = EntrySet.NONE;
    for (Clause clause : clauses) {
      found = found.or(having(clause, scan, candidates));
    }
    return found;
  }

  private EntrySet starting(Clause.Prefix prefix, SegmentScan scan) {
    long[] words = new long[EntrySet.wordsFor(scan.view().size())];
    byte[] start = prefix.start().getBytes(UTF_8);
    scan.stored().forEachWord(column.words(), start, postings -> postings.entries().addTo(words));
    scan.postings(column, prefix.stem()).entries().addTo(words);
    return EntrySet.ofWords(words);
  }

  /** Analyses each distinct text once, in the order in which the texts are stored. */
  private EntrySet inOrder(Clause phrase, FieldReader texts, EntrySet candidates) {
    char[] entries = candidates.sorted();
    char[] ids = new char[candidates.count()];
    texts.idsOf(entries, ids.length, ids);
    long[] byText = new long[ids.length];
    Arrays.setAll(byText, at -> ((long) ids[at] << Character.SIZE) | entries[at]);
    Arrays.sort(byText);
    long[] words = new long[EntrySet.wordsFor(entries[ids.length - 1] + 1)];
    boolean found = false;
    for (int at = 0; at < byText.length; at++) {
      int entry = (char) byText[at];
      if (at == 0 || byText[at] >>> Character.SIZE != byText[at - 1] >>> Character.SIZE) {
        deadline.check();
        String text = String.valueOf(texts.value(entry));
        found = ClauseFinder.find(List.of(phrase), search.analyzer(), text, budget)[0];
      }
      words[entry >>> 6] |= found ? 1L << entry : 0;
    }
    return EntrySet.ofWords(words);
  }
}
