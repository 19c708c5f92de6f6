package dev.halite.sql.relational;

import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Subquery;
import dev.halite.plan.expressions.Operator;
import java.util.List;

/**
 * What a {@link Subquery} runs. Its arguments are first the operands of the comparison, if there is
 * one, and then the values from the enclosing query. The rows read value {@code i} of those as slot
 * {@code i} of the source that has the subquery's id.
 *
 * @param comparison for {@link Kind#ANY}, which compares an operand with each column
 */
public record SubqueryPlan(
    Kind kind, Operator comparison, PlanNode rows, List<Expression> columns) {
  /** {@code x op ALL} is the negation of ANY with the opposite comparison. */
  public enum Kind {
    SCALAR,
    EXISTS,
    ANY
  }

  public List<Expression> operandsOf(Subquery call) {
    return call.arguments().subList(0, operands());
  }

  public List<Expression> parametersOf(Subquery call) {
    return call.arguments().subList(operands(), call.arguments().size());
  }

  private int operands() {
    return kind == Kind.ANY ? columns.size() : 0;
  }
}
