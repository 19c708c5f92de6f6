package dev.halite.plan.predicates;

import dev.halite.config.values.Times;
import dev.halite.config.values.Type;
import dev.halite.config.values.Values;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Call;
import dev.halite.plan.expressions.Expression.Reference;
import dev.halite.plan.expressions.Operator;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/**
 * A column as one side of a comparison: bare, or cast between DATE and TIMESTAMP. Those casts keep
 * the order, so a bound on the cast is a bound on the column.
 */
record Operand(Reference column, boolean cast) {
  /** Null for any other expression. */
  static @Nullable Operand of(Expression expression) {
    if (expression instanceof Reference column) {
      return new Operand(column, false);
    }
    return expression instanceof Call call
            && call.operator() == Operator.CAST
            && call.arguments().get(0) instanceof Reference column
            && isDateAndTimestamp(column.type(), call.type())
        ? new Operand(column, true)
        : null;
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
    if (cast && constant instanceof LocalDate day && Times.isInfinite(day)) {
      return Domain.of(Range.below(startOf(day), included));
    } else if (cast && constant instanceof LocalDate day) {
      return Domain.of(Range.below(startOf(included ? day.plusDays(1) : day), false));
    } else if (cast) {
      LocalDate day = LocalDate.ofInstant((Instant) constant, ZoneOffset.UTC);
      return Domain.of(Range.below(day, included || !startOf(day).equals(constant)));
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

  private static Instant startOf(LocalDate day) {
    return day.atStartOfDay(ZoneOffset.UTC).toInstant();
  }

  private static boolean isDateAndTimestamp(Type one, Type other) {
    return (one.equals(Type.DATE) && other.equals(Type.TIMESTAMP))
        || (one.equals(Type.TIMESTAMP) && other.equals(Type.DATE));
  }
}
