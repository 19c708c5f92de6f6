package dev.halite.sql.relational;

import static java.util.Objects.requireNonNull;

import dev.halite.plan.expressions.Expression.Subquery;
import dev.halite.sql.relational.PlanNode.Scan;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Numbers the row sources of one statement, and holds its tables and subqueries by number. For one
 * thread.
 */
public final class RowSources {
  private final Map<Integer, Scan> scans = new LinkedHashMap<>();
  private final Map<Integer, SubqueryPlan> subqueries = new HashMap<>();
  private int last;

  public int next() {
    return ++last;
  }

  public void add(Scan scan) {
    scans.put(scan.source(), scan);
  }

  public void add(int id, SubqueryPlan subquery) {
    subqueries.put(id, subquery);
  }

  /** Null if the source is not a stored table. */
  public @Nullable Scan scan(int source) {
    return scans.get(source);
  }

  public Collection<Scan> scans() {
    return scans.values();
  }

  public SubqueryPlan planOf(Subquery call) {
    return requireNonNull(subqueries.get(call.id()));
  }

  public boolean hasSubqueries() {
    return !subqueries.isEmpty();
  }
}
