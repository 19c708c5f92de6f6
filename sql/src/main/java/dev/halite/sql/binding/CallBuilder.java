package dev.halite.sql.binding;

import static dev.halite.config.errors.ErrorCode.INVALID_QUERY;
import static dev.halite.sql.binding.Conversions.is;
import static java.time.ZoneOffset.UTC;

import com.google.common.collect.Iterables;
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
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Builds typed calls, and folds a call whose arguments are all constants into its value. */
final class CallBuilder {
  /** A constant is copied again into ranges, keys, mutations and calls to other nodes. */
  private static final long CONSTANT_COPIES = 4;

  private final Budget budget;
  private final ParameterTypes parameters = new ParameterTypes();
  private final SessionZone zone;

  /** Computed constants stay claimed in the budget for as long as the statement runs. */
  CallBuilder(Budget budget, Supplier<ZoneId> zone, UnaryOperator<Expression> repeat) {
    this.budget = budget;
    this.zone = new SessionZone(zone, repeat, this);
  }

  /** For calls that no session affects. */
  CallBuilder(Budget budget) {
    this(budget, () -> UTC, UnaryOperator.identity());
  }

  ParameterTypes parameters() {
    return parameters;
  }

  SessionZone zone() {
    return zone;
  }

  /** Prepares values for being compared, or for being converted to one type. */
  List<Expression> alike(List<Expression> operands) {
    parameters.expectAlike(operands);
    return zone.alike(operands);
  }

  /** Prepares a value for being converted to a type. */
  Expression towards(Type type, Expression value) {
    parameters.expect(value, type);
    return zone.towards(type, value);
  }

  Expression apply(Operator operator, Expression... arguments) {
    return apply(operator, List.of(arguments));
  }

  /** A call of an operator that {@link Signatures} covers. */
  Expression apply(Operator operator, List<Expression> arguments) {
    for (int i = 0; i < arguments.size() && !parameters.isEmpty(); i++) {
      parameters.expect(
          arguments.get(i), Signatures.parameterOf(operator, arguments.size(), i).usualType());
    }
    Expression zoned = zone.apply(operator, arguments);
    return zoned != null ? zoned : folded(Signatures.apply(operator, arguments));
  }

  Expression call(Operator operator, Type type, Expression... arguments) {
    return call(operator, type, List.of(arguments));
  }

  Expression call(Operator operator, Type type, List<Expression> arguments) {
    return folded(new Call(operator, List.copyOf(arguments), type));
  }

  private Expression folded(Call call) {
    if (!Iterables.all(call.arguments(), Literal.class::isInstance)) {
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
    List<Expression> operands = Conversions.comparable(alike(List.of(first, second)));
    if (operands.get(1) instanceof Literal bound && operator != Operator.IS_DISTINCT) {
      if (bound.value() == null) {
        return new Literal(null, Type.BOOLEAN);
      } else if (is(first, Kind.DATE)
          && !zone.affects(Type.DATE)
          && bound.value() instanceof Instant time) {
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
        : call(Operator.IN, Type.BOOLEAN, Conversions.comparable(alike(operands)));
  }

  /** Arithmetic on numbers, times and intervals. */
  Expression arithmetic(Operator operator, Expression left, Expression right) {
    parameters.expectOperands(operator, left, right);
    if (operator == Operator.SUBTRACT
        && Conversions.hasDate(left.type())
        && Conversions.hasDate(right.type())) {
      List<Expression> times = zone.alike(List.of(left, right));
      return new TimeArithmetic(this).apply(operator, times.get(0), times.get(1));
    }
    return TimeArithmetic.applies(operator, left, right)
        ? new TimeArithmetic(this).apply(operator, left, right)
        : apply(operator, left, right);
  }

  /** A CASE, with one result more than it has conditions. */
  Expression choice(List<Expression> conditions, List<Expression> results) {
    List<Expression> unified = Conversions.unified(alike(results));
    List<Expression> arguments = new ArrayList<>();
    for (int i = 0; i < conditions.size(); i++) {
      arguments.add(Conversions.condition(conditions.get(i)));
      arguments.add(unified.get(i));
    }
    arguments.add(unified.get(conditions.size()));
    return call(Operator.CASE, Conversions.commonType(unified), arguments);
  }

  Expression cast(Operator operator, Expression written, Type type) {
    Expression value =
        operator == Operator.TRY_CAST ? zone.tryTowards(type, written) : towards(type, written);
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
