package dev.halite.sql.execution;

import dev.halite.plan.expressions.Expression;
import dev.halite.plan.partition.FacetTable;
import dev.halite.plan.partition.MatchCounts;
import dev.halite.sql.requests.CountRequest;
import dev.halite.sql.requests.StatementResult;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Adds a total and facets to a page of rows. */
public final class CountedPage {
  private CountedPage() {}

  /**
   * The page with the counts that its request wants.
   *
   * @param warnings those of counting, which may repeat the page's
   * @param stats those of counting, if that took a read of its own
   */
  public static StatementResult of(
      StatementResult page,
      CountRequest wanted,
      List<Expression> facets,
      FacetTable table,
      List<StatementResult.Warning> warnings,
      StatementResult.Stats stats) {
    MatchCounts counts = table.top(wanted.facetSize());
    List<StatementResult.Facet> found = new ArrayList<>();
    for (int facet = 0; facet < facets.size(); facet++) {
      found.add(
          new StatementResult.Facet(
              wanted.facets().get(facet), facets.get(facet).type(), counts.facets().get(facet)));
    }
    StatementResult.Stats read =
        page.stats().partitionsRead() > 0 || stats.partitionsRead() == 0 ? page.stats() : stats;
    return new StatementResult(
        page.columns(),
        page.rows(),
        page.cursor(),
        page.affected(),
        Stream.concat(page.warnings().stream(), warnings.stream()).distinct().toList(),
        read.withRowsRead(page.stats().rowsRead() + stats.rowsRead()),
        wanted.total() ? counts.total() : null,
        found);
  }
}
