package dev.halite.config.events;

import static java.util.Objects.requireNonNull;

import dev.halite.config.columns.Widening;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.sources.EpochUnit;
import dev.halite.config.values.Coercion;
import dev.halite.config.values.JsonText;
import dev.halite.config.values.Type;
import dev.halite.config.values.ValueJson;
import dev.halite.config.values.ValueText;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Widens a column type that a source or the sink has inferred, when a value does not fit. */
public final class TypePromotion {
  private static final int USUAL_DIGITS = 38;

  /** The most digits that a double prints with. */
  private static final int DOUBLE_DIGITS = 17;

  private static final Instant EARLIEST_GUESS = Instant.parse("1990-01-01T00:00:00Z");
  private static final Instant LATEST_GUESS = Instant.parse("2100-01-01T00:00:00Z");

  private TypePromotion() {}

  /**
   * A type that holds every value of the column's type, and this node too. Returns the column's own
   * type if the node fits it without loss.
   *
   * @param declared the type that the record's schema gives the node, if it has one
   */
  public static Type of(
      Type column, @Nullable Object node, @Nullable Type declared, EventValueReader reader) {
    if (node == null || column.equals(Type.VARCHAR) || column.equals(Type.JSON)) {
      return column;
    } else if (node instanceof String text) {
      return holdsText(column, text, declared, reader) ? column : Type.VARCHAR;
    }
    Type own = declared != null ? declared : InferredType.of(node, reader.readsChanges());
    if (column.isNumeric() && own.isNumeric()) {
      Object read = reader.read(node, Type.DOUBLE, null);
      Object content =
          read instanceof JsonText json
              ? ValueJson.unwrap(json)
              : read instanceof Float ? Coercion.toType(read, Type.DOUBLE) : read;
      return content instanceof Number number ? toHoldNumber(column, number, declared) : column;
    } else if (own.kind() == column.kind()
        || (declared == null && own.isNumeric() && isTime(column))) {
      return column;
    }
    return own.equals(Type.JSON) ? Type.JSON : Type.VARCHAR;
  }

  /**
   * As {@link #of}, for a column whose type may have been guessed from text that looked like a
   * time. Such a column keeps only values that clearly are times.
   *
   * @param unit what a bare number counts; null if no unit is set
   */
  public static Type withTimes(
      Type column,
      @Nullable Object node,
      @Nullable Type declared,
      EventValueReader reader,
      @Nullable EpochUnit unit) {
    if (node == null || !hasDate(column)) {
      return of(column, node, declared, reader);
    } else if (declared != null) {
      return hasDate(declared) ? commonOf(column, declared) : of(column, node, declared, reader);
    } else if (node instanceof String && column.equals(Type.TIMESTAMP)) {
      return of(column, node, null, reader);
    }
    Type own = InferredType.withTimes(node, reader.readsChanges());
    if (hasDate(own)) {
      Type wide = commonOf(column, own);
      return node instanceof String text && !holdsText(wide, text, null, reader)
          ? Type.VARCHAR
          : wide;
    } else if (own.isNumeric()) {
      return toHoldCount(column, node, reader, unit);
    }
    return of(column, node, null, reader);
  }

  private static boolean hasDate(Type type) {
    return type.equals(Type.TIMESTAMP) || type.equals(Type.DATE);
  }

  private static Type commonOf(Type one, Type other) {
    return one.equals(other) ? one : Type.TIMESTAMP;
  }

  /**
   * The type for a bare number in a DATE or TIMESTAMP column. Unless it is known to count time, it
   * must read as a time in the years 1990 to 2099.
   */
  private static Type toHoldCount(
      Type column, Object number, EventValueReader reader, @Nullable EpochUnit unit) {
    boolean countsTime = unit != null || reader.readsChanges();
    try {
      Object value = reader.read(number, column, unit);
      Type wide = value instanceof Instant ? Type.TIMESTAMP : column;
      return countsTime || isRecent(Coercion.toType(value, wide)) ? wide : Type.VARCHAR;
    } catch (HaliteException misfit) {
      // The record's error then names EPOCH_UNIT, which is the remedy.
      return countsTime ? column : Type.VARCHAR;
    }
  }

  private static boolean isRecent(@Nullable Object moment) {
    return Coercion.toType(moment, Type.TIMESTAMP) instanceof Instant time
        && time.isAfter(EARLIEST_GUESS)
        && time.isBefore(LATEST_GUESS);
  }

  /** Text fits a number or a boolean only if it prints back unchanged, unlike {@code 007}. */
  private static boolean holdsText(
      Type column, String text, @Nullable Type declared, EventValueReader reader) {
    try {
      Object value = Coercion.toType(reader.read(text, column, null), column);
      return value == null
          || column.equals(declared)
          || isTime(column)
          || ValueText.of(value).equals(text);
    } catch (HaliteException misfit) {
      return false;
    }
  }

  private static Type toHoldNumber(Type column, Number number, @Nullable Type declared) {
    List<Type> candidates =
        declared == null
            ? List.of(Type.BIGINT, Type.DOUBLE)
            : List.of(declared, Type.BIGINT, Type.DOUBLE);
    if (holds(column, number)) {
      return column;
    }
    for (Type type : candidates) {
      if (Widening.isLossless(column, type) && holds(type, number)) {
        return type;
      }
    }
    if (column.isFloating() || (number instanceof Double real && !Double.isFinite(real))) {
      return Type.JSON;
    }
    BigDecimal exact = decimalOf(number).stripTrailingZeros();
    int scale = Math.max(column.scale(), exact.scale());
    long digits =
        Math.max(Widening.wholeDigits(column), (long) exact.precision() - exact.scale()) + scale;
    return digits > Decimals.MOST_DIGITS
        ? Type.JSON
        : Type.decimal((int) Math.max(digits, USUAL_DIGITS), scale);
  }

  private static boolean holds(Type type, Number number) {
    try {
      boolean printedDouble =
          type.equals(Type.DOUBLE)
              && number instanceof BigDecimal decimal
              && decimal.stripTrailingZeros().precision() <= DOUBLE_DIGITS;
      Number held = (Number) requireNonNull(Coercion.toType(number, type));
      return held.equals(number)
          || printedDouble
          || (Double.isFinite(held.doubleValue())
              && decimalOf(held).compareTo(decimalOf(number)) == 0);
    } catch (HaliteException misfit) {
      return false;
    }
  }

  private static BigDecimal decimalOf(Number finite) {
    return finite instanceof BigDecimal decimal ? decimal : new BigDecimal(ValueText.of(finite));
  }

  private static boolean isTime(Type type) {
    return type.equals(Type.TIMESTAMP) || type.equals(Type.DATE) || type.equals(Type.TIME);
  }
}
