package dev.halite.sql.binding;

import static dev.halite.config.errors.ErrorCode.INVALID_QUERY;
import static dev.halite.sql.binding.Conversions.is;
import static java.time.ZoneOffset.UTC;

import dev.halite.config.limits.Budget;
import dev.halite.config.values.Type;
import dev.halite.config.values.Type.Kind;
import dev.halite.plan.expressions.Evaluator;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Call;
import dev.halite.plan.expressions.Expression.Literal;
import dev.halite.plan.expressions.Metering;
import dev.halite.plan.expressions.Operator;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;

/** Builds typed calls, and folds a call whose arguments are all constants into its value. */
final class CallBuilder {
  /** A constant is copied again into ranges, keys, mutations and calls to other nodes. */
  private static final long CONSTANT_COPIES = 4;

  private final Budget budget;

  /** Computed constants stay claimed in the budget for as long as the statement runs. */
  CallBuilder(Budget budget) {
    this.budget = budget;
  }

  Expression apply(Operator operator, Expression... arguments) {
    return apply(operator, List.of(arguments));
  }

  /** A call of an operator that {@link Signatures} covers. */
  Expression apply(Operator operator, List<Expression> arguments) {
    return folded(Signatures.apply(operator, arguments));
  }

  Expression call(Operator operator, Type type, Expression... arguments) {
    return call(operator, type, List.of(arguments));
  }

  Expression call(Operator operator, Type type, List<Expression> arguments) {
    return folded(new Call(operator, List.copyOf(arguments), type));
  }

  private Expression folded(Call call) {
    if (!call.arguments().stream().allMatch(Literal.class::isInstance)) {
      ConstantArguments.check(call, budget);
      return call;
    }
    Object value = Evaluator.constant(call, budget);
    budget.keep(CONSTANT_COPIES * Metering.bytesOf(value));
    return new Literal(value, call.type());
  }

  Expression compare(Operator operator, Expression first, Expression second) {
    if (first instanceof Literal && !(second instanceof Literal)) {
      return compare(operator.mirrored(), second, first);
    }
    List<Expression> operands = Conversions.comparable(List.of(first, second));
    if (operands.get(1) instanceof Literal bound && operator != Operator.IS_DISTINCT) {
      if (bound.value() == null) {
        return new Literal(null, Type.BOOLEAN);
      } else if (is(first, Kind.DATE) && bound.value() instanceof Instant time) {
        return compareWithinDay(operator, first, time, operands);
      } else if (Conversions.isScore(first)
          && operator == Operator.GREATER
          && bound.value().equals(0.0)) {
        return Conversions.matchOf(first);
      }
    }
    return call(operator, Type.BOOLEAN, operands);
  }

  /** Compares a DATE with a timestamp's day where that is equivalent, so an index can be used. */
  private Expression compareWithinDay(
      Operator operator, Expression date, Instant time, List<Expression> asTimestamps) {
    Literal day = new Literal(LocalDate.ofInstant(time, UTC), Type.DATE);
    return switch (operator) {
      case LESS, LESS_OR_EQUAL -> call(Operator.LESS_OR_EQUAL, Type.BOOLEAN, date, day);
      case GREATER, GREATER_OR_EQUAL -> call(Operator.GREATER, Type.BOOLEAN, date, day);
      default -> call(operator, Type.BOOLEAN, asTimestamps);
    };
  }

  /** Builds an IN. The first operand is the tested value, and the rest are the list. */
  Expression in(List<Expression> operands) {
    return operands.size() == 1
        ? new Literal(false, Type.BOOLEAN)
        : call(Operator.IN, Type.BOOLEAN, Conversions.comparable(operands));
  }

  /** Arithmetic on numbers, times and intervals. */
  Expression arithmetic(Operator operator, Expression left, Expression right) {
    return TimeArithmetic.applies(operator, left, right)
        ? new TimeArithmetic(this).apply(operator, left, right)
        : apply(operator, left, right);
  }

  /** A CASE, with one result more than it has conditions. */
  Expression choice(List<Expression> conditions, List<Expression> results) {
    List<Expression> unified = Conversions.unified(results);
    List<Expression> arguments = new ArrayList<>();
    for (int i = 0; i < conditions.size(); i++) {
      arguments.add(Conversions.condition(conditions.get(i)));
      arguments.add(unified.get(i));
    }
    arguments.add(unified.get(conditions.size()));
    return call(Operator.CASE, Conversions.commonType(unified), arguments);
  }

  Expression cast(Operator operator, Expression value, Type type) {
    if (value.type().equals(type)) {
      return value;
    } else if (!isCastable(value.type(), type)) {
      throw INVALID_QUERY.error("There is no cast from %s to %s.", value.type(), type);
    }
    return call(operator, type, value);
  }

  private static boolean isCastable(Type from, Type to) {
    if (to.kind() == Kind.VARCHAR || to.kind() == Kind.JSON) {
      return true;
    }
    return switch (from.kind()) {
      case UNKNOWN, VARCHAR, JSON -> true;
      case BOOLEAN -> to.isNumeric();
      case TINYINT, SMALLINT, INT, BIGINT, FLOAT, DOUBLE, DECIMAL ->
          to.isNumeric() || to.kind() == Kind.BOOLEAN || to.kind() == Kind.TIMESTAMP;
      case DATE -> to.kind() == Kind.TIMESTAMP;
      case TIMESTAMP -> Conversions.isTime(to) || to.kind() == Kind.BIGINT;
      case TIME -> to.kind() == Kind.INTERVAL;
      case VARBINARY, INTERVAL -> false;
    };
  }
}
