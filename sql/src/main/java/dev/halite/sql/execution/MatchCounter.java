package dev.halite.sql.execution;

import static java.util.Objects.requireNonNull;

import dev.halite.config.limits.Budget;
import dev.halite.plan.backend.Partitions;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.partition.FacetTable;
import dev.halite.plan.partition.Output;
import dev.halite.sql.planning.AccessPath;
import dev.halite.sql.planning.Plan;
import dev.halite.sql.planning.Planner;
import dev.halite.sql.requests.StatementRequest;
import dev.halite.sql.requests.StatementResult;
import dev.halite.sql.select.Select;
import java.util.List;
import java.util.Objects;

/**
 * Counts the matches of a query on one table. The counts take the path that suits them, since they
 * need all matches but few columns. Where that is the page's path too, they come with its first
 * scan.
 */
final class MatchCounter {
  private final List<Expression> facets;
  private final StatementRequest request;
  private final Plan plan;
  private final PartitionReads reads;
  private final PartitionReads pageReads;

  /** {@code counted} has the page's WHERE, and the facets as its columns. */
  MatchCounter(
      Partitions partitions,
      Select counted,
      PartitionReads pageReads,
      StatementRequest request,
      long now) {
    AccessPath page = pageReads.path();
    Budget budget = Budget.of(request.deadline());
    Plan best = Planner.planBulk(counted, request.scope(), /* dense= */ false, now, budget);

    this.request = request;
    this.pageReads = pageReads;
    // An index with a TTL may lack rows, and the counts must be of the rows that the pages show.
    this.plan =
        page.missesOldRows() || best.path().missesOldRows()
            ? Planner.plan(counted, request.scope(), new Select.Forced(page.index()), now, budget)
            : best;
    this.facets = plan.path().requirements().select().expressions();
    this.reads = new PartitionReads(partitions, plan.path(), request, now);
  }

  /**
   * Asks for the counts with the page's first scan, if that reads all matches and the facets'
   * columns.
   */
  void joinFirstScan() {
    AccessPath page = pageReads.path();
    AccessPath own = plan.path();
    if (request.cursor() == null && Objects.equals(page.index(), own.index()) && !own.fetches()) {
      pageReads.countWithNextScan(facets);
    }
  }

  StatementResult addTo(StatementResult page) {
    FacetTable joined = pageReads.counts();
    return joined != null
        ? CountedPage.of(
            page, request.counts(), facets, joined, List.of(), StatementResult.Stats.NONE)
        : CountedPage.of(
            page,
            request.counts(),
            facets,
            reads.readPage(this::count),
            SelectRunner.warningsOf(plan, reads),
            reads.stats());
  }

  private FacetTable count() {
    FacetTable table = new FacetTable(facets.size(), reads.newReservation());
    reads.readAll(
        Output.Counted.withoutRows(facets), result -> table.merge(requireNonNull(result.counts())));
    return table;
  }
}
