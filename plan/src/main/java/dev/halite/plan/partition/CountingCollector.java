package dev.halite.plan.partition;

import dev.halite.config.limits.Budget;
import dev.halite.plan.expressions.Evaluator;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Inputs;
import dev.halite.plan.expressions.ValueReader;
import java.util.List;

/** Keeps the first rows, and goes on to the end of the scan to count them all. */
final class CountingCollector implements Collector {
  private final Collector rows;
  private final ValueReader[] facets;
  private final FacetTable counts;
  private boolean wantsRows = true;

  CountingCollector(
      Collector rows, List<Expression> facets, MemoryReservation reservation, Inputs inputs) {
    this.rows = rows;
    this.facets =
        facets.stream()
            .map(facet -> Evaluator.compile(facet, inputs, rows.budget()))
            .toArray(ValueReader[]::new);
    this.counts = new FacetTable(facets.size(), reservation);
  }

  @Override
  public Budget budget() {
    return rows.budget();
  }

  @Override
  public boolean collect() {
    wantsRows = wantsRows && rows.collect();
    counts.addToTotal(1);
    for (int facet = 0; facet < facets.length; facet++) {
      counts.add(facet, facets[facet].read(), 1);
    }
    budget().releaseTo(0);
    return true;
  }

  @Override
  public PartitionResult result(long rowsRead) {
    return rows.result(rowsRead).with(counts.all());
  }
}
