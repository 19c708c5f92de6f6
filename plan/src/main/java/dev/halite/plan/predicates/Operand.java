package dev.halite.plan.predicates;

import dev.halite.config.values.Values;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Reference;
import dev.halite.plan.expressions.Operator;
import org.jspecify.annotations.Nullable;

/**
 * One side of a comparison that a bound on a column decides: the column itself, or a function of it
 * that {@link TimeBounds} can invert.
 */
record Operand(Reference column, Expression expression) {
  /** Null for any other expression. */
  static @Nullable Operand of(Expression expression) {
    Reference column =
        expression instanceof Reference bare ? bare : TimeBounds.columnOf(expression);
    return column == null ? null : new Operand(column, expression);
  }

  /** The column's values for which {@code operand operator constant} is true. */
  Domain compared(Operator operator, Object constant) {
    return switch (operator) {
      case LESS -> below(constant, false);
      case LESS_OR_EQUAL -> below(constant, true);
      case GREATER_OR_EQUAL -> others(below(constant, false));
      case GREATER -> others(below(constant, true));
      case EQUAL -> below(constant, true).intersect(others(below(constant, false)));
      case NOT_EQUAL -> others(compared(Operator.EQUAL, constant));
      default -> throw new IllegalArgumentException(operator.name());
    };
  }

  private Domain below(Object constant, boolean included) {
    if (!(expression instanceof Reference)) {
      return TimeBounds.below(expression, column, constant, included);
    }
    Object floor =
        constant instanceof Number number ? BoundRounding.of(column.type(), number) : constant;
    return floor == null
        ? Domain.NONE
        : Domain.of(Range.below(floor, included || Values.compare(floor, constant) != 0));
  }

  private static Domain others(Domain domain) {
    return domain.complement().withNull(false);
  }
}
