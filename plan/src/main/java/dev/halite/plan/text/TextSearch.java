package dev.halite.plan.text;

import static java.util.stream.Collectors.toSet;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.limits.Budget;
import dev.halite.plan.text.SearchParser.Stretch;
import dev.halite.plan.text.SearchPiece.Sign;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What {@code AGAINST('...')} asks for. A row matches if it has every required part, no excluded
 * clause and, unless something is required, at least one optional part. So a search of exclusions
 * alone, or of nothing, matches no row.
 *
 * @param analyzers one for each searched column
 */
public record TextSearch(
    List<TextAnalyzer> analyzers, List<Part> required, List<Part> optional, List<Clause> excluded) {
  /** The memory of tokens, clauses and their sets in the worst case: one-letter words. */
  private static final long BYTES_FOR_A_CHARACTER = 256;

  private static final int MOST_INEXACT_WORDS = 1024;
  private static final long MOST_REMEMBERED_BYTES = 64 << 10;

  /** Every partition that a query reads needs its search, in each of up to three rounds. */
  private static final Cache<Map.Entry<List<TextAnalyzer>, SearchText>, TextSearch> RECENT =
      CacheBuilder.newBuilder().maximumSize(64).build();

  /**
   * A word or phrase of the search, as the clauses of which any answers it: in any column, and by
   * any synonym or typo. Those without typos come first.
   */
  public record Part(List<Clause> clauses) {}

  /** Parses a search for some columns. Any text is valid syntax. */
  public static TextSearch of(List<TextAnalyzer> analyzers, SearchText search, Budget budget) {
    long bytes =
        BYTES_FOR_A_CHARACTER
            * analyzers.size()
            * (search.text().length() + search.synonyms().length());
    budget.keep(bytes);
    budget.spend(bytes);
    return bytes > MOST_REMEMBERED_BYTES
        ? parse(analyzers, search)
        : RECENT
            .asMap()
            .computeIfAbsent(Map.entry(analyzers, search), unused -> parse(analyzers, search));
  }

  private static TextSearch parse(List<TextAnalyzer> analyzers, SearchText search) {
    List<SearchPiece.Run> runs = SearchPiece.runsOf(search.text());
    List<Stretch> wanted = new ArrayList<>();
    Set<Clause> excluded = new LinkedHashSet<>();
    for (int column = 0; column < analyzers.size(); column++) {
      for (Stretch stretch : SearchParser.parse(search, runs, column, analyzers)) {
        if (stretch.sign() == Sign.EXCLUDED) {
          excluded.addAll(stretch.clauses());
        } else {
          wanted.add(stretch);
        }
      }
    }
    Set<Part> required = new LinkedHashSet<>();
    Set<Part> optional = new LinkedHashSet<>();
    for (List<Stretch> covering : coveringEachShortest(wanted)) {
      Set<SearchParser.Need> needs = covering.stream().map(Stretch::need).collect(toSet());
      boolean isRequired =
          (search.allWords() || covering.get(0).sign() == Sign.REQUIRED)
              && (needs.contains(SearchParser.Need.NEEDED)
                  || !needs.contains(SearchParser.Need.DROPPED));
      Part part =
          new Part(
              covering.stream()
                  .flatMap(
                      stretch ->
                          Stream.concat(
                              stretch.clauses().stream(),
                              isRequired ? stretch.ifRequired().stream() : Stream.of()))
                  .distinct()
                  .sorted(Comparator.comparingInt(Clause::edits))
                  .toList());

      if (!part.clauses().isEmpty()) {
        (isRequired ? required : optional).add(part);
      }
    }
    optional.removeAll(required);
    TextSearch parsed =
        new TextSearch(
            analyzers, List.copyOf(required), List.copyOf(optional), List.copyOf(excluded));
    parsed.checkInexact();
    return parsed;
  }

  /** The parts that add to a score. */
  public List<Part> wanted() {
    return Stream.concat(required.stream(), optional.stream()).toList();
  }

  /** The clauses of one column, wanted or excluded. */
  public List<Clause> clausesOf(int column) {
    return Stream.concat(
            wanted().stream().flatMap(part -> part.clauses().stream()), excluded.stream())
        .filter(clause -> clause.column() == column)
        .toList();
  }

  /** Whether a row matches, given which clauses it has. */
  public boolean matches(Predicate<Clause> has) {
    Predicate<Part> hasPart = part -> part.clauses().stream().anyMatch(has);
    return (required.isEmpty()
            ? optional.stream().anyMatch(hasPart)
            : required.stream().allMatch(hasPart))
        && excluded.stream().noneMatch(has);
  }

  /**
   * Analyzers and synonyms cut a search differently. Each stretch that has no shorter one within it
   * becomes a part, which all the stretches that cover it answer.
   */
  private static List<List<Stretch>> coveringEachShortest(List<Stretch> stretches) {
    NavigableMap<Integer, Integer> shortest = new TreeMap<>();
    int end = Integer.MAX_VALUE;
    for (Stretch stretch :
        stretches.stream()
            .sorted(Comparator.comparingInt(Stretch::from).reversed().thenComparingInt(Stretch::to))
            .toList()) {
      if (stretch.to() < end) {
        end = stretch.to();
        shortest.put(stretch.from(), end);
      }
    }
    Map<Integer, List<Stretch>> covering = new TreeMap<>();
    for (Stretch stretch : stretches) {
      shortest
          .subMap(stretch.from(), true, stretch.to(), true)
          .forEach(
              (from, to) -> {
                if (to <= stretch.to()) {
                  covering.computeIfAbsent(from, added -> new ArrayList<>()).add(stretch);
                }
              });
    }
    return List.copyOf(covering.values());
  }

  private void checkInexact() {
    long inexact =
        clausesOf(0).stream()
            .flatMap(clause -> clause.words().stream())
            .filter(word -> !word.isExact())
            .map(WordPattern::terms)
            .distinct()
            .count();
    if (inexact > MOST_INEXACT_WORDS) {
      throw ErrorCode.LIMIT_EXCEEDED.error(
          "The search has %,d words that are prefixes or may have typos, and the limit is %,d."
              + " Search for fewer words, or without typos.",
          inexact, MOST_INEXACT_WORDS);
    }
  }
}
