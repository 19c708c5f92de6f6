package dev.halite.plan.expressions;

import dev.halite.config.limits.Budget;
import dev.halite.config.values.Binary;
import dev.halite.config.values.JsonText;
import dev.halite.config.values.Type;
import dev.halite.plan.expressions.Expression.Call;
import dev.halite.plan.expressions.Expression.Literal;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * Charges a budget for the values of unbounded size that pass through an expression: text, bytes
 * and JSON. A value stays claimed until the call that reads it has its result. A decimal result is
 * charged by its digits, and other types are not metered.
 */
public final class Metering {
  /** What the JVM takes for a character outside Latin-1. */
  static final long CHARACTER_BYTES = 2;

  private static final long CALL_STEPS = 16;
  private static final long DIGIT_STEPS = 16;

  private Metering() {}

  /** The memory of a text, of bytes or of JSON, and 0 for any other value. */
  public static long bytesOf(@Nullable Object value) {
    return value instanceof Binary ? lengthOf(value) : CHARACTER_BYTES * lengthOf(value);
  }

  private static long lengthOf(@Nullable Object value) {
    if (value instanceof String text) {
      return text.length();
    } else if (value instanceof JsonText json) {
      return json.text().length();
    }
    return value instanceof Binary binary ? binary.bytes().length : 0;
  }

  /** A store decodes a new copy of a field for each read, so each read is charged. */
  static ValueReader input(Expression input, ValueReader reader, Budget budget) {
    return isUnbounded(input) ? () -> charged(reader.read(), budget) : reader;
  }

  static ValueReader call(Call call, ValueReader reader, Budget budget) {
    if (isUnbounded(call) || call.arguments().stream().anyMatch(Metering::isUnbounded)) {
      return releasing(reader, CALL_STEPS + literalSteps(call), budget);
    } else if (call.type().kind() != Type.Kind.DECIMAL) {
      return reader;
    }
    return () -> {
      Object result = reader.read();
      budget.spend(result instanceof BigDecimal number ? DIGIT_STEPS * number.precision() : 0);
      return result;
    };
  }

  /** Wraps a reader so that each read releases all that it claimed, except for its result. */
  static ValueReader releasing(ValueReader reader, long steps, Budget budget) {
    return () -> {
      long before = budget.held();
      budget.spend(steps);
      Object result = reader.read();
      budget.releaseTo(before);
      return charged(result, budget);
    };
  }

  /** Wraps a function so that it first claims memory for some copies of its first argument. */
  static StrictFunction copying(int copies, StrictFunction function, Budget budget) {
    return values -> {
      budget.claim(copies * bytesOf(values[0]));
      return function.apply(values);
    };
  }

  private static @Nullable Object charged(@Nullable Object value, Budget budget) {
    long bytes = bytesOf(value);
    budget.claim(bytes);
    budget.spend(bytes / CHARACTER_BYTES);
    return value;
  }

  /**
   * The cost of reading a call's literals. IN has none, since it looks its constants up in a set.
   */
  private static long literalSteps(Call call) {
    long steps = 0;
    for (Expression argument : call.arguments()) {
      steps += argument instanceof Literal literal ? lengthOf(literal.value()) : 0;
    }
    return call.operator() == Operator.IN ? 0 : steps;
  }

  private static boolean isUnbounded(Expression expression) {
    Type.Kind kind = expression.type().kind();
    return kind == Type.Kind.VARCHAR || kind == Type.Kind.VARBINARY || kind == Type.Kind.JSON;
  }
}
