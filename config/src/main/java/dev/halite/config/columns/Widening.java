package dev.halite.config.columns;

import static java.util.Objects.requireNonNull;

import dev.halite.config.values.Coercion;
import dev.halite.config.values.Type;
import dev.halite.config.values.ValueJson;

/** The changes of a column's type that keep every value, and so rewrite no row. */
public final class Widening {

  private Widening() {}

  public static boolean isLossless(Type from, Type to) {
    if (from.kind() == Type.Kind.JSON) {
      return false;
    } else if (to.equals(Type.JSON) || to.equals(Type.VARCHAR)) {
      return true;
    } else if (from.isInteger() && to.isInteger()) {
      return wholeDigits(to) > wholeDigits(from);
    } else if (to.kind() == Type.Kind.DECIMAL) {
      return (from.isInteger() || from.kind() == Type.Kind.DECIMAL)
          && to.scale() >= from.scale()
          && wholeDigits(to) >= wholeDigits(from);
    } else if (from.kind() == Type.Kind.VARCHAR) {
      return to.kind() == from.kind()
          && from.precision() > 0
          && !to.equals(Type.UUID)
          && to.precision() > from.precision();
    }
    return (from.equals(Type.FLOAT) && to.equals(Type.DOUBLE))
        || (from.equals(Type.DATE) && to.equals(Type.TIMESTAMP));
  }

  /** Converts a value that was written before its column was widened to the new type. */
  public static Object widen(Object value, Type to) {
    return to.equals(Type.JSON) ? ValueJson.of(value) : requireNonNull(Coercion.toType(value, to));
  }

  /** The digits before the point that an integer or a DECIMAL can have. */
  public static int wholeDigits(Type type) {
    return switch (type.kind()) {
      case TINYINT -> 3;
      case SMALLINT -> 5;
      case INT -> 10;
      case BIGINT -> 19;
      default -> type.precision() - type.scale();
    };
  }
}
