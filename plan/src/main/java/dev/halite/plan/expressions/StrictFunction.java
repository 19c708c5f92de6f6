package dev.halite.plan.expressions;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A function that gives NULL if any argument is NULL. Each instance serves one reader. */
@FunctionalInterface
interface StrictFunction {
  /** The caller reuses the array for the next row. */
  @Nullable Object apply(Object[] values);

  default ValueReader over(ValueReader[] arguments) {
    Object[] values = new Object[arguments.length];
    return () -> {
      int read = 0;
      while (read < values.length) {
        Object value = arguments[read].read();
        if (value == null) {
          break;
        }
        values[read++] = value;
      }
      Object result = read == values.length ? apply(values) : null;
      // The budget counts the arguments as released, so the array must not keep them.
      Arrays.fill(values, null);
      return result;
    };
  }
}
