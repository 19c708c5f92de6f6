package dev.halite.plan.expressions;

import dev.halite.config.values.Values;
import dev.halite.plan.expressions.Expression.Call;
import org.jspecify.annotations.Nullable;

/**
 * AND, OR, NOT and the conditional operators. They read their arguments in order, and stop once the
 * result is known.
 */
final class Logic {
  private Logic() {}

  static ValueReader compile(Call call, ValueReader[] arguments) {
    return switch (call.operator()) {
      case AND -> () -> connect(arguments, false);
      case OR -> () -> connect(arguments, true);
      case NOT -> () -> arguments[0].read() instanceof Boolean truth ? !truth : null;
      case CASE -> () -> choose(arguments);
      case COALESCE -> () -> firstPresent(arguments);
      case NULLIF ->
          () -> {
            Object value = arguments[0].read();
            return Values.compare(value, arguments[1].read()) == 0 ? null : value;
          };
      default -> throw new IllegalArgumentException(call.operator().name());
    };
  }

  private static @Nullable Boolean connect(ValueReader[] terms, boolean decisive) {
    boolean unknown = false;
    for (ValueReader term : terms) {
      if (!(term.read() instanceof Boolean truth)) {
        unknown = true;
      } else if (truth == decisive) {
        return truth;
      }
    }
    return unknown ? null : !decisive;
  }

  private static @Nullable Object choose(ValueReader[] arguments) {
    int otherwise = arguments.length - 1;
    for (int i = 0; i < otherwise; i += 2) {
      if (arguments[i].read() instanceof Boolean holds && holds) {
        return arguments[i + 1].read();
      }
    }
    return arguments[otherwise].read();
  }

  private static @Nullable Object firstPresent(ValueReader[] arguments) {
    for (ValueReader argument : arguments) {
      Object value = argument.read();
      if (value != null) {
        return value;
      }
    }
    return null;
  }
}
