package dev.halite.stores.search.queries.text;

import dev.halite.plan.partition.TextStatistics;
import dev.halite.plan.text.Clause;
import dev.halite.plan.text.TextColumn;
import dev.halite.plan.text.WordPattern;
import dev.halite.stores.search.queries.views.SegmentScan;
import dev.halite.stores.search.sets.EntrySet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Scores one word or phrase of a search. An entry gets the best BM25 among the part's clauses, a
 * share of the others', and the highest of their constants. A prefix has the constant 1 times its
 * boost. Where typos are allowed, a clause without one has 1 more, and a clause with one stays
 * below 1, so that no boost puts it above an exact match.
 */
final class PartScorer {
  private static final double SHARE_OF_OTHERS = 0.25;

  private final List<ClauseScorer> withWords;

  /** The clauses that have only a constant, the highest first. */
  private final List<ClauseScorer> constants;

  private final boolean isCertain;

  /** With {@code isCertain}, every entry that is scored has one of the clauses. */
  PartScorer(
      List<ClauseMatcher> clauses,
      boolean isCertain,
      List<Bm25> columns,
      TextStatistics statistics) {
    List<TextColumn> searched = statistics.search().columns();
    double highestBoost = searched.stream().mapToDouble(TextColumn::boost).max().orElseThrow();
    double forNoTypo = clauses.stream().anyMatch(each -> each.clause().edits() > 0) ? 1 : 0;
    List<ClauseScorer> scorers = new ArrayList<>();
    for (ClauseMatcher matcher : clauses) {
      Clause clause = matcher.clause();
      double boost = searched.get(clause.column()).boost();
      List<WordPattern> words = ClauseScorer.scoredWords(clause);
      double constant =
          clause.edits() > 0
              ? (1 + boost / highestBoost) / (2 << clause.edits())
              : forNoTypo + boost * (clause.words().size() - words.size());
      scorers.add(
          new ClauseScorer(
              matcher,
              columns.get(clause.column()),
              words,
              words.stream().mapToDouble(word -> boost * Bm25.idfOf(word, statistics)).toArray(),
              constant));
    }
    this.withWords = scorers.stream().filter(each -> !each.words().isEmpty()).toList();
    this.constants =
        scorers.stream()
            .filter(each -> each.words().isEmpty())
            .sorted(Comparator.comparingDouble(ClauseScorer::constant).reversed())
            .toList();
    this.isCertain = isCertain;
  }

  /** Adds the part's score to that of each match. The matches must be in the form of an array. */
  void addTo(double[] scores, SegmentScan scan, EntrySet matches) {
    boolean isAlone = withWords.size() == 1 && constants.isEmpty();
    double[] best = new double[isAlone ? 0 : scores.length];
    double[] highest = new double[best.length];
    for (ClauseScorer clause : withWords) {
      EntrySet having = isAlone && isCertain ? matches : clause.matcher().among(scan, matches);
      if (having.isEmpty()) {
        continue;
      }
      char[] entries = having.sorted();
      double[] gains = clause.gains(scan, entries, having.count());
      for (int at = 0, place = 0; at < gains.length; at++) {
        place = placeOf(entries[at], matches.sorted(), place);
        if (isAlone) {
          scores[place] += gains[at];
        } else {
          scores[place] += SHARE_OF_OTHERS * gains[at];
          best[place] = Math.max(best[place], gains[at]);
          highest[place] = Math.max(highest[place], clause.constant());
        }
      }
    }
    raiseToConstants(highest, scan, matches);
    for (int place = 0; place < best.length; place++) {
      scores[place] += (1 - SHARE_OF_OTHERS) * best[place] + highest[place];
    }
  }

  /** Adds the bounds of the part's terms, and returns what an entry can get without any of them. */
  double addUpperBounds(SegmentScan scan, List<ScoreUpperBounds.Term> bounds) {
    double besides = constants.isEmpty() ? 0 : constants.get(0).constant();
    withWords.forEach(
        clause -> clause.addUpperBounds(scan, Math.max(0, clause.constant() - besides), bounds));
    return besides;
  }

  /** Looks for a clause only in the entries that it could raise, so typos are seldom expanded. */
  private void raiseToConstants(double[] highest, SegmentScan scan, EntrySet matches) {
    char[] all = matches.sorted();
    for (ClauseScorer clause : constants) {
      char[] open = new char[highest.length];
      int count = 0;
      for (int place = 0; place < highest.length; place++) {
        open[count] = all[place];
        count += highest[place] < clause.constant() ? 1 : 0;
      }
      EntrySet having = clause.matcher().among(scan, EntrySet.ofSorted(open, count));
      char[] entries = having.sorted();
      for (int at = 0, place = 0; at < having.count(); at++) {
        place = placeOf(entries[at], all, place);
        highest[place] = clause.constant();
      }
    }
  }

  private static int placeOf(char entry, char[] all, int from) {
    int place = from;
    while (all[place] != entry) {
      place++;
    }
    return place;
  }
}
