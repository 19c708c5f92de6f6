package dev.halite.stores.search.queries.text;

import com.google.common.collect.Iterables;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.limits.Budget;
import dev.halite.config.limits.Deadline;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.partition.Access;
import dev.halite.plan.partition.PartitionQuery;
import dev.halite.plan.partition.TextStatistics;
import dev.halite.stores.search.queries.views.EntryVisibility;
import dev.halite.stores.search.queries.views.StoreView;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The matchers and scorers of one query, each made once. */
public final class TextSearches {
  private final StoreView view;
  private final PartitionQuery query;
  private final Deadline deadline;
  private final Budget budget;
  private final Map<Expression.Match, Scorer> scorers = new HashMap<>();
  private final Map<Expression.Match, TextMatcher> matchers = new HashMap<>();
  private final List<TextStatistics> ownStatistics = new ArrayList<>();

  public TextSearches(StoreView view, PartitionQuery query, Deadline deadline, Budget budget) {
    this.view = view;
    this.query = query;
    this.deadline = deadline;
    this.budget = budget;
  }

  /** The statistics that were counted here because the query came without them. */
  public List<TextStatistics> ownStatistics() {
    return ownStatistics;
  }

  /** Scores by the totals that came with the query or, without any, by this partition's own. */
  public Scorer scorerOf(Expression.Match match) {
    return scorers.computeIfAbsent(
        match,
        unused ->
            new Scorer(
                matcherOf(match),
                query.statistics().stream()
                    .filter(statistics -> statistics.search().equals(match))
                    .findFirst()
                    .orElseGet(
                        () -> {
                          ownStatistics.add(statisticsOf(match));
                          return Iterables.getLast(ownStatistics);
                        })));
  }

  public TextStatistics statisticsOf(Expression.Match match) {
    EntryVisibility everything =
        new EntryVisibility(view.schema(), Access.Search.EVERYTHING, query.now());
    return TextStatisticsReader.of(matcherOf(match), view.scans(everything));
  }

  public TextMatcher matcherOf(Expression.Match match) {
    if (!TextMatcher.isIndexed(match, view.schema())) {
      throw ErrorCode.INVALID_QUERY.error(
          "The index cannot score this MATCH: it does not hold each column as type=text with the"
              + " same analyzer. Use an index that does.");
    }
    return matchers.computeIfAbsent(
        match, unused -> new TextMatcher(match, view.schema(), deadline, budget));
  }
}
