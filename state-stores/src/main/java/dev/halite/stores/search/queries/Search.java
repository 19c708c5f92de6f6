package dev.halite.stores.search.queries;

import dev.halite.config.errors.ErrorCode;
import dev.halite.config.limits.Budget;
import dev.halite.config.limits.Deadline;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.SortKey;
import dev.halite.plan.partition.Access;
import dev.halite.plan.partition.Collector;
import dev.halite.plan.partition.MemoryReservation;
import dev.halite.plan.partition.Output;
import dev.halite.plan.partition.PartitionQuery;
import dev.halite.plan.partition.PartitionResult;
import dev.halite.plan.predicates.Condition;
import dev.halite.stores.rocks.PageCache;
import dev.halite.stores.search.queries.groups.FacetsByIds;
import dev.halite.stores.search.queries.groups.GlobalOrdinals;
import dev.halite.stores.search.queries.text.TextSearches;
import dev.halite.stores.search.queries.views.EntryVisibility;
import dev.halite.stores.search.queries.views.SegmentScan;
import dev.halite.stores.search.queries.views.StoreView;
import dev.halite.stores.search.segments.SearchSchema;
import dev.halite.stores.search.sets.EntrySet;
import java.util.List;
import java.util.function.UnaryOperator;

/** One run of a query. */
public final class Search {
  private final StoreView view;
  private final PageCache.PageTable<GlobalOrdinals> ordinals;
  private final SearchSchema schema;
  private final PartitionQuery query;
  private final Deadline deadline;
  private final Budget budget;

  private final TextSearches texts;

  /** The query's output, without any counts. */
  private final Output output;

  /** {@code ordinals} is the store's, with a place for each field. */
  public Search(
      StoreView view,
      PageCache.PageTable<GlobalOrdinals> ordinals,
      PartitionQuery query,
      Deadline deadline) {
    this.view = view;
    this.ordinals = ordinals;
    this.schema = view.schema();
    this.query = query;
    this.output = query.output().withoutCounts();
    this.deadline = deadline;
    this.budget = Budget.of(deadline);
    this.texts = new TextSearches(view, query, deadline, budget);
  }

  public PartitionResult run() {
    PartitionResult result = answer();
    budget.releaseAll();
    return result;
  }

  private PartitionResult answer() {
    if (!(query.access() instanceof Access.Search access) || query.asOf() != null) {
      throw ErrorCode.INTERNAL.error("A search index can only be searched, and as it is now.");
    }
    if (query.output() instanceof Output.Statistics wanted) {
      return new PartitionResult(
          List.of(), wanted.searches().stream().map(texts::statisticsOf).toList(), 0);
    }
    CurrentEntry current = new CurrentEntry(schema, texts::scorerOf, deadline);
    Collector collector =
        Collector.of(output, /* ordered= */ false, newReservation(), current, Budget.of(deadline));
    FacetsByIds facets =
        query.output() instanceof Output.Counted counted
            ? new FacetsByIds(
                view, ordinals, counted.facets(), newReservation(), Budget.of(deadline))
            : null;
    FilterEvaluator evaluator =
        new FilterEvaluator(query.filter(), schema, texts::matcherOf, current, deadline, budget);
    CollectionStrategy strategy = strategyFor(collector, current);
    for (SegmentScan scan : strategy.inOrder(scansOf(access))) {
      if (isFinal(collector) && facets == null) {
        break;
      }
      EntrySet consistent =
          access.audited()
              ? IndexVerifier.consistentAmong(scan.visible(), schema, scan, deadline)
              : null;
      UnaryOperator<EntrySet> filter =
          candidates ->
              evaluator.select(scan, consistent == null ? candidates : candidates.and(consistent));
      if (facets != null) {
        // Counts need all matches, so the strategy picks from those and the filter runs once.
        EntrySet matches = filter.apply(scan.visible());
        facets.add(scan, matches);
        filter = matches::and;
      }
      if (!isFinal(collector)) {
        strategy.visit(scan, filter);
      }
      scan.release();
    }
    strategy.finish();
    PartitionResult result =
        new PartitionResult(
            collector.result(0).rows(), texts.ownStatistics(), evaluator.examined());
    return facets == null ? result : result.with(facets.finish());
  }

  private MemoryReservation newReservation() {
    return new MemoryReservation(query.maxBytes(), deadline.memory());
  }

  private boolean isFinal(Collector collector) {
    return collector.isFull()
        && output instanceof Output.Rows rows
        && (rows.order().isEmpty() || rows.limit() == 0);
  }

  private CollectionStrategy strategyFor(Collector collector, CurrentEntry current) {
    if (collector.countsOnly()) {
      return (scan, filter) -> collector.collectCount(filter.apply(scan.visible()).count());
    } else if (output instanceof Output.Groups groups && GroupsByIds.suits(schema, groups)) {
      return new GroupsByIds(schema, groups, collector, current);
    } else if (output instanceof Output.Rows rows && !rows.order().isEmpty()) {
      SortKey first = rows.order().get(0);
      if (first.expression() instanceof Expression.Reference reference
          && schema.column(reference.field()).isInOrder()) {
        return new TopByColumn(schema, schema.column(reference.field()), rows, collector, current);
      } else if (first.expression() instanceof Expression.Score score && first.descending()) {
        Condition matching = new Condition.Matching(score.match(), false);
        boolean allMatch =
            query.filter().equals(matching)
                || (query.filter() instanceof Condition.AllOf all
                    && all.parts().contains(matching));
        return new TopByScore(
            schema, texts.scorerOf(score.match()), allMatch, rows, collector, current);
      }
    }
    return (scan, filter) -> current.offer(scan, filter.apply(scan.visible()), collector);
  }

  private List<SegmentScan> scansOf(Access.Search access) {
    return view.scans(new EntryVisibility(schema, access, query.now()));
  }
}
