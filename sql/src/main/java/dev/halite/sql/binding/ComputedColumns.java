package dev.halite.sql.binding;

import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Variable;
import dev.halite.sql.relational.PlanNode;
import dev.halite.sql.relational.PlanNode.Compute;
import dev.halite.sql.relational.Variables;
import java.util.ArrayList;
import java.util.List;

/** Collects the values of one {@link Compute} node. */
final class ComputedColumns {
  private final StatementContext context;
  private final List<Expression> values = new ArrayList<>();
  private int source;

  ComputedColumns(StatementContext context) {
    this.context = context;
  }

  /** Returns the variable that will hold a value. */
  Variable add(Expression value) {
    if (values.isEmpty()) {
      source = context.newSource();
    }
    values.add(value);
    return Variables.slot(source, values.size() - 1, value.type());
  }

  PlanNode over(PlanNode rows) {
    return values.isEmpty() ? rows : new Compute(source, rows, List.copyOf(values));
  }
}
