package dev.halite.sql.binding;

import dev.halite.plan.expressions.SortKey;
import dev.halite.sql.relational.PlanNode;
import java.util.List;

/**
 * A FROM, or a part of one.
 *
 * @param order and {@code sorted} as in {@link BoundQuery}
 */
record BoundFrom(PlanNode rows, Namespace names, List<SortKey> order, boolean sorted) {
  static final BoundFrom NONE = new BoundFrom(PlanNode.Values.ONE_ROW, Namespace.EMPTY);

  BoundFrom(PlanNode rows, Namespace names) {
    this(rows, names, List.of(), false);
  }
}
