package dev.halite.plan.expressions;

import dev.halite.config.values.Values;
import dev.halite.plan.expressions.Expression.Call;
import dev.halite.plan.expressions.Expression.Literal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** The operators that compare values. */
final class Comparisons {
  private Comparisons() {}

  static ValueReader compile(Call call, ValueReader[] arguments) {
    return switch (call.operator()) {
      case EQUAL -> comparing(arguments, order -> order == 0);
      case NOT_EQUAL -> comparing(arguments, order -> order != 0);
      case LESS -> comparing(arguments, order -> order < 0);
      case LESS_OR_EQUAL -> comparing(arguments, order -> order <= 0);
      case GREATER -> comparing(arguments, order -> order > 0);
      case GREATER_OR_EQUAL -> comparing(arguments, order -> order >= 0);
      case IN -> among(call, arguments);
      case IS_NULL -> () -> arguments[0].read() == null;
      case IS_DISTINCT -> () -> Values.compare(arguments[0].read(), arguments[1].read()) != 0;
      case GREATEST -> () -> extreme(arguments, 1);
      case LEAST -> () -> extreme(arguments, -1);

      default -> throw new IllegalArgumentException(call.operator().name());
    };
  }

  private static ValueReader comparing(ValueReader[] arguments, IntPredicate holds) {
    ValueReader first = arguments[0];
    ValueReader second = arguments[1];
    return () -> {
      Object left = first.read();
      Object right = left == null ? null : second.read();
      return right == null ? null : holds.test(Values.compare(left, right));
    };
  }

  private static ValueReader among(Call call, ValueReader[] arguments) {
    Set<Object> constants = new TreeSet<>(Values::compare);
    List<ValueReader> others = new ArrayList<>();
    for (int i = 1; i < arguments.length; i++) {
      if (call.arguments().get(i) instanceof Literal literal && literal.value() != null) {
        constants.add(literal.value());
      } else {
        others.add(arguments[i]);
      }
    }
    return () -> {
      Object value = arguments[0].read();
      if (value == null) {
        return null;
      }
      return constants.contains(value) ? Boolean.TRUE : equalsAny(value, others);
    };
  }

  private static @Nullable Boolean equalsAny(Object value, List<ValueReader> candidates) {
    boolean unknown = false;
    for (ValueReader reader : candidates) {
      Object candidate = reader.read();
      if (Values.compare(value, candidate) == 0) {
        return true;
      }
      unknown |= candidate == null;
    }
    return unknown ? null : false;
  }

  private static @Nullable Object extreme(ValueReader[] arguments, int direction) {
    return Arrays.stream(arguments)
        .map(ValueReader::read)
        .filter(Objects::nonNull)
        .max((left, right) -> direction * Values.compare(left, right))
        .orElse(null);
  }
}
