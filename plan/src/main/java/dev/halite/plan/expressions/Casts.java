package dev.halite.plan.expressions;

import static java.time.ZoneOffset.UTC;
import static java.util.Objects.requireNonNull;

import dev.halite.config.errors.HaliteException;
import dev.halite.config.limits.Budget;
import dev.halite.config.values.Binary;
import dev.halite.config.values.Coercion;
import dev.halite.config.values.JsonText;
import dev.halite.config.values.Times;
import dev.halite.config.values.Type;
import dev.halite.config.values.ValueJson;
import dev.halite.config.values.ValueText;
import dev.halite.config.values.Values;
import dev.halite.plan.expressions.Expression.Call;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import org.jspecify.annotations.Nullable;

/**
 * CAST. Unlike a write, a cast drops the detail that the type cannot hold: a fraction, a time of
 * day, the end of a text. A value out of the type's range is still refused. An infinite TIMESTAMP
 * has no time of day, so a cast of it to TIME is NULL.
 */
final class Casts {
  private Casts() {}

  static StrictFunction function(Call call, Budget budget) {
    StrictFunction cast = unmetered(call);
    return values -> {
      // Base64 turns three bytes into four characters, so a binary value grows more than text.
      budget.claim((values[0] instanceof Binary ? 6 : 2) * Metering.bytesOf(values[0]));
      return cast.apply(values);
    };
  }

  private static StrictFunction unmetered(Call call) {
    Type type = call.type();
    if (call.operator() == Operator.CAST) {
      return values -> cast(values[0], type);
    }
    return values -> {
      try {
        return cast(values[0], type);
      } catch (HaliteException invalid) {
        return null;
      }
    };
  }

  private static @Nullable Object cast(Object value, Type type) {
    boolean unwraps = value instanceof JsonText && type.kind() != Type.Kind.JSON;
    Object content = unwraps ? ValueJson.unwrap((JsonText) value) : value;
    if (content instanceof Instant && type.kind() == Type.Kind.TIME && Times.isInfinite(content)) {
      return null;
    }
    return content == null ? null : Coercion.toType(coarsen(content, type), type);
  }

  private static Object coarsen(Object value, Type type) {
    return switch (type.kind()) {
      case BOOLEAN -> value instanceof Number number ? Values.compare(number, 0L) != 0 : value;
      case TINYINT, SMALLINT, INT, BIGINT ->
          value instanceof Long ? value : rounded(value, 0, RoundingMode.DOWN);
      case FLOAT, DOUBLE -> asNumber(value);
      case DECIMAL ->
          type.precision() == 0
              ? asNumber(value)
              : rounded(value, type.scale(), RoundingMode.HALF_UP);
      case VARCHAR ->
          type.precision() == 0 || type.equals(Type.UUID)
              ? value
              : TextFunctions.left(ValueText.of(value), type.precision());
      case DATE -> value instanceof LocalDate ? value : LocalDate.ofInstant(instant(value), UTC);
      case TIME -> value instanceof Instant time ? LocalTime.ofInstant(time, UTC) : value;
      case UNKNOWN, VARBINARY, TIMESTAMP, JSON, INTERVAL -> value;
    };
  }

  private static Instant instant(Object value) {
    return (Instant) requireNonNull(Coercion.toType(value, Type.TIMESTAMP));
  }

  private static Object asNumber(Object value) {
    if (value instanceof Boolean truth) {
      return truth ? 1L : 0L;
    }
    return value instanceof Instant time ? TimeFunctions.epochMillis(time) : value;
  }

  private static BigDecimal rounded(Object value, int scale, RoundingMode mode) {
    return Arithmetic.bounded(asNumber(value)).setScale(scale, mode);
  }
}
