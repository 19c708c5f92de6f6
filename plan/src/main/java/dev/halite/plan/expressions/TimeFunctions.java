package dev.halite.plan.expressions;

import static java.time.ZoneOffset.UTC;

import dev.halite.config.errors.ErrorCode;
import dev.halite.config.limits.Budget;
import dev.halite.config.values.Coercion;
import dev.halite.config.values.Times;
import dev.halite.config.values.Type;
import dev.halite.config.values.ValueText;
import dev.halite.plan.expressions.Expression.Call;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/**
 * Functions of times, all in UTC. A DATE counts as its midnight, and a TIME wraps around. The
 * infinities and 24:00:00 behave as in PostgreSQL, except that a result which would be an infinite
 * number is an error, since no BIGINT can hold it.
 */
final class TimeFunctions {
  private static final int MICROS_IN_MILLISECOND_DIGITS = 3;
  private static final int MICROS_IN_SECOND_DIGITS = 6;
  private static final long HOURS_IN_DAY = 24;

  private TimeFunctions() {}

  static StrictFunction function(Call call, Budget budget) {
    StrictFunction function = unguarded(call.operator(), call.type(), budget);
    return values -> {
      try {
        return function.apply(values);
      } catch (DateTimeException | ArithmeticException outOfRange) {
        throw ErrorCode.INVALID_VALUE.error(
            "%s would leave the years 0 to 9999. Check its unit.", call.operator());
      }
    };
  }

  private static StrictFunction unguarded(Operator operator, Type type, Budget budget) {
    LastValueCache<Object, TimePart> parts =
        new LastValueCache<>(name -> TimePart.named((String) name), Metering::bytesOf, budget);
    return switch (operator) {
      case DATE_ADD -> values -> add(parts.of(values[0]), (Long) values[1], values[2], type);
      case DATE_DIFF ->
          values -> time(values[1]).until(time(values[2]), parts.of(values[0]).unit());
      case DATE_TRUNC -> values -> truncate(parts.of(values[0]), values[1], type);
      case DATE_PART -> values -> extract(parts.of(values[0]), values[1]);
      case TO_EPOCH_MILLIS -> values -> epochMillis(values[0]);
      case TO_EPOCH_SECONDS -> values -> time(values[0]).toEpochSecond(UTC);
      case FROM_EPOCH_MILLIS -> values -> fromEpoch(values[0], MICROS_IN_MILLISECOND_DIGITS);
      case FROM_EPOCH_SECONDS -> values -> fromEpoch(values[0], MICROS_IN_SECOND_DIGITS);
      default -> throw new IllegalArgumentException(operator.name());
    };
  }

  static long epochMillis(Object value) {
    return time(value).toInstant(UTC).toEpochMilli();
  }

  private static @Nullable Object add(TimePart part, long count, Object value, Type type) {
    return Times.isInfinite(value)
        ? Coercion.toType(value, type)
        : as(type, time(value).plus(count, part.unit()));
  }

  private static @Nullable Object truncate(TimePart part, Object value, Type type) {
    boolean stays =
        Times.isInfinite(value) || (value.equals(Times.END_OF_DAY) && part.unit().isTimeBased());
    return stays ? value : as(type, part.truncate(time(value)));
  }

  private static @Nullable Object extract(TimePart part, Object value) {
    if (value.equals(Times.END_OF_DAY) && part != TimePart.EPOCH) {
      return part == TimePart.HOUR ? HOURS_IN_DAY : part.extract(time(LocalTime.MIDNIGHT));
    }
    boolean cycles = part != TimePart.YEAR && part != TimePart.EPOCH;
    return cycles && Times.isInfinite(value) ? null : part.extract(time(value));
  }

  private static LocalDateTime time(Object value) {
    if (Times.isInfinite(value)) {
      throw ErrorCode.INVALID_VALUE.error(
          "The time '%s' has no year, no epoch number and no distance from another. Leave it out,"
              + " as with NULLIF(time, '%1$s').",
          ValueText.of(value));
    } else if (value instanceof Instant instant) {
      return LocalDateTime.ofInstant(instant, UTC);
    } else if (value.equals(Times.END_OF_DAY)) {
      return LocalDate.EPOCH.plusDays(1).atStartOfDay();
    }
    return value instanceof LocalDate date
        ? date.atStartOfDay()
        : LocalDate.EPOCH.atTime((LocalTime) value);
  }

  private static @Nullable Object as(Type type, LocalDateTime time) {
    return type.kind() == Type.Kind.TIME ? time.toLocalTime() : finite(time.toInstant(UTC), type);
  }

  /** Refuses a computed time that equals the value which represents an infinity. */
  private static @Nullable Object finite(Instant time, Type type) {
    if (Times.isInfinite(time)) {
      throw new DateTimeException("Out of range");
    }
    return Coercion.toType(time, type);
  }

  private static @Nullable Object fromEpoch(Object count, int digits) {
    BigDecimal micros =
        Arithmetic.bounded(count).movePointRight(digits).setScale(0, RoundingMode.FLOOR);
    return finite(Instant.EPOCH.plus(micros.longValueExact(), ChronoUnit.MICROS), Type.TIMESTAMP);
  }
}
