package dev.halite.config.events;

import dev.halite.config.values.Binary;
import dev.halite.config.values.JsonText;
import dev.halite.config.values.Type;
import dev.halite.config.values.ValueJson;
import dev.halite.config.values.ValueText;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;

/** Infers the type of a new column from an event's value that has no schema. */
public final class InferredType {
  private static final int USUAL_DIGITS = 38;

  private InferredType() {}

  /** In a change event, an object of a scale and a value is Debezium's decimal. */
  public static Type of(Object node, boolean changeEvent) {
    Object value = node instanceof LogicalValue logical ? logical.valueFor(Type.JSON) : node;
    if (value instanceof JsonText json) {
      value = ValueJson.unwrap(json);
    }
    if (value instanceof Long) {
      return Type.BIGINT;
    } else if (value instanceof BigDecimal number) {
      return fitsDouble(number) ? Type.DOUBLE : decimalFor(number);
    } else if (value instanceof Number) {
      return Type.DOUBLE;
    } else if (value instanceof String) {
      return Type.VARCHAR;
    } else if (value instanceof Boolean) {
      return Type.BOOLEAN;
    } else if (value instanceof Binary) {
      return Type.VARBINARY;
    } else if (value instanceof Instant) {
      return Type.TIMESTAMP;
    } else if (value instanceof LocalDate) {
      return Type.DATE;
    } else if (value instanceof LocalTime) {
      return Type.TIME;
    }
    return changeEvent && Decimals.isVariableScale(value) ? Decimals.OF_ANY_SCALE : Type.JSON;
  }

  /** As {@link #of}, but text in ISO 8601 gives a DATE or a TIMESTAMP. */
  public static Type withTimes(Object node, boolean changeEvent) {
    return node instanceof String text ? TimeText.typeOf(text) : of(node, changeEvent);
  }

  private static boolean fitsDouble(BigDecimal number) {
    double rounded = number.doubleValue();
    return Double.isFinite(rounded) && new BigDecimal(ValueText.of(rounded)).compareTo(number) == 0;
  }

  private static Type decimalFor(BigDecimal number) {
    int scale = Math.max(number.scale(), 0);
    long digits = Math.max((long) number.precision() - number.scale(), 0) + scale;
    return Decimals.column(digits <= USUAL_DIGITS ? USUAL_DIGITS : 0, scale);
  }
}
