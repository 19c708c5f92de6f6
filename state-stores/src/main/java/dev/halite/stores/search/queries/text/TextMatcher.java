package dev.halite.stores.search.queries.text;

import static java.util.Objects.requireNonNull;

import dev.halite.config.limits.Budget;
import dev.halite.config.limits.Deadline;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.text.Clause;
import dev.halite.plan.text.TextSearch;
import dev.halite.plan.text.Typo;
import dev.halite.plan.text.TypoMatcher;
import dev.halite.plan.text.WordPattern;
import dev.halite.stores.search.queries.views.SegmentScan;
import dev.halite.stores.search.segments.SearchSchema;
import dev.halite.stores.search.sets.EntrySet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Finds the entries that match a search. */
public final class TextMatcher {
  private final Expression.Match match;
  private final List<SearchSchema.Text> texts;
  private final Deadline deadline;
  private final List<List<ClauseMatcher>> required;
  private final List<List<ClauseMatcher>> optional;

  /**
   * What decides a match: the {@link #deciding} clauses of each required part, or of all optional
   * parts as one.
   */
  private final List<List<ClauseMatcher>> conditions;

  private final List<ClauseMatcher> excluded;

  /** The search must be {@linkplain #isIndexed indexed}. */
  TextMatcher(Expression.Match match, SearchSchema schema, Deadline deadline, Budget budget) {
    this.match = match;
    this.texts =
        match.columns().stream().map(column -> requireNonNull(schema.textOf(column))).toList();
    this.deadline = deadline;
    Map<Map.Entry<Integer, WordPattern>, WordMatcher> words = new HashMap<>();
    Map<Typo, TypoMatcher> typos = new HashMap<>();
    Function<Clause, ClauseMatcher> matcherOf =
        clause -> {
          SearchSchema.Text text = texts.get(clause.column());
          return new ClauseMatcher(
              clause,
              text,
              clause.words().stream()
                  .map(
                      word ->
                          words.computeIfAbsent(
                              Map.entry(clause.column(), word),
                              added ->
                                  new WordMatcher(
                                      text,
                                      word,
                                      typo ->
                                          typos.computeIfAbsent(
                                              typo, unused -> new TypoMatcher(typo, budget)),
                                      budget)))
                  .toList(),
              deadline,
              budget);
        };
    TextSearch search = match.parse(budget);
    required =
        search.required().stream()
            .map(part -> part.clauses().stream().map(matcherOf).toList())
            .toList();
    optional =
        search.optional().stream()
            .map(part -> part.clauses().stream().map(matcherOf).toList())
            .toList();
    conditions =
        required.isEmpty()
            ? List.of(
                optional.stream()
                    .flatMap(part -> deciding(part).stream())
                    .sorted(Comparator.comparingInt(each -> each.clause().edits()))
                    .toList())
            : required.stream().map(TextMatcher::deciding).toList();
    excluded = search.excluded().stream().map(matcherOf).toList();
  }

  /** Whether the index's postings hold the terms that a search looks for. */
  public static boolean isIndexed(Expression.Match match, SearchSchema schema) {
    return match.columns().stream().allMatch(column -> schema.textOf(column) != null);
  }

  Expression.Match match() {
    return match;
  }

  /** One for each searched column. */
  List<SearchSchema.Text> texts() {
    return texts;
  }

  Deadline deadline() {
    return deadline;
  }

  /** The parts that add to a score, each as its clauses. */
  List<List<ClauseMatcher>> wanted() {
    return Stream.concat(required.stream(), optional.stream()).toList();
  }

  /** How many of the first {@link #wanted} parts every match has. */
  int certainParts() {
    return required.isEmpty() && optional.size() == 1 ? 1 : required.size();
  }

  public EntrySet select(SegmentScan scan, EntrySet candidates) {
    EntrySet matches = candidates;
    for (List<ClauseMatcher> part : conditions) {
      matches = havingAny(part, scan, matches);
    }
    return excluded.isEmpty() ? matches : matches.andNot(havingAny(excluded, scan, matches));
  }

  /** A clause with one edit finds nothing that its column's clause with two does not. */
  private static List<ClauseMatcher> deciding(List<ClauseMatcher> part) {
    return part.stream()
        .filter(
            each ->
                each.clause().edits() != 1
                    || part.stream()
                        .noneMatch(
                            other ->
                                other.clause().edits() == 2
                                    && other.clause().column() == each.clause().column()))
        .toList();
  }

  private static EntrySet havingAny(
      List<ClauseMatcher> clauses, SegmentScan scan, EntrySet candidates) {
    EntrySet found = EntrySet.NONE;
    for (ClauseMatcher clause : clauses) {
      if (found.count() < candidates.count()) {
        Clause sought = clause.clause();
        // A plain word is looked up faster than the entries already found are taken out.
        boolean isCostly = sought.isPhrase() || !sought.words().get(0).isExact();
        found = found.or(clause.among(scan, isCostly ? candidates.andNot(found) : candidates));
      }
    }
    return found;
  }
}
