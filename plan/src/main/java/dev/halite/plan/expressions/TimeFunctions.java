package dev.halite.plan.expressions;

import static java.time.ZoneOffset.UTC;

import com.google.common.primitives.Ints;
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
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Functions of times, in UTC unless they take a zone. A DATE counts as its midnight, and a TIME
 * wraps around. The infinities and 24:00:00 behave as in PostgreSQL, except that a result which
 * would be an infinite number is an error, since no BIGINT can hold it.
 */
final class TimeFunctions {
  private static final int MICROS_IN_MILLISECOND_DIGITS = 3;
  private static final int MICROS_IN_SECOND_DIGITS = 6;
  private static final long HOURS_IN_DAY = 24;

  private TimeFunctions() {}

  static StrictFunction function(Call call, Budget budget) {
    return guarded(call.operator().name(), unguarded(call.operator(), call.type(), budget));
  }

  /** Wraps a function so that a time out of range is INVALID_VALUE. */
  static StrictFunction guarded(String name, StrictFunction function) {
    return values -> {
      try {
        return function.apply(values);
      } catch (DateTimeException | ArithmeticException outOfRange) {
        throw ErrorCode.INVALID_VALUE.error(
            "%s would leave the years 0 to 9999. Check its unit.", name);
      }
    };
  }

  private static StrictFunction unguarded(Operator operator, Type type, Budget budget) {
    LastValueCache<Object, TimePart> parts =
        new LastValueCache<>(name -> TimePart.named((String) name), Metering::bytesOf, budget);
    LastValueCache<Object, ZoneId> zones =
        new LastValueCache<>(TimeZones::of, Metering::bytesOf, budget);
    return switch (operator) {
      case DATE_ADD -> values -> add(parts.of(values[0]), (Long) values[1], values[2], type);
      case DATE_DIFF ->
          values -> time(values[1]).until(time(values[2]), parts.of(values[0]).unit());
      case DATE_TRUNC ->
          values ->
              values.length > 2
                  ? truncate(parts.of(values[0]), values[1], zones.of(values[2]))
                  : truncate(parts.of(values[0]), values[1], type);
      case DATE_PART -> values -> extract(parts.of(values[0]), values[1]);
      case TO_EPOCH_MILLIS -> values -> epochMillis(values[0]);
      case TO_EPOCH_SECONDS -> values -> time(values[0]).toEpochSecond(UTC);
      case FROM_EPOCH_MILLIS -> values -> fromEpoch(values[0], MICROS_IN_MILLISECOND_DIGITS);
      case FROM_EPOCH_SECONDS -> values -> fromEpoch(values[0], MICROS_IN_SECOND_DIGITS);
      case DATE_BIN -> values -> bin((Duration) values[0], values[1], values[2]);
      case TIMEZONE -> values -> atZone(values[1], zones.of(values[0]), type);
      case MAKE_DATE, MAKE_TIMESTAMP -> values -> make(operator, values, type);
      default -> throw new IllegalArgumentException(operator.name());
    };
  }

  static long epochMillis(Object value) {
    return time(value).toInstant(UTC).toEpochMilli();
  }

  static long epochMicros(Object value) {
    Instant time = time(value).toInstant(UTC);
    return time.getEpochSecond() * 1_000_000 + time.getNano() / 1000;
  }

  static @Nullable Object add(TimePart part, long count, Object value, Type type) {
    return Times.isInfinite(value)
        ? Coercion.toType(value, type)
        : as(type, time(value).plus(count, part.unit()));
  }

  private static @Nullable Object truncate(TimePart part, Object value, Type type) {
    boolean stays =
        Times.isInfinite(value) || (value.equals(Times.END_OF_DAY) && part.unit().isTimeBased());
    return stays ? value : as(type, part.truncate(time(value)));
  }

  private static @Nullable Object truncate(TimePart part, Object value, ZoneId zone) {
    return Times.isInfinite(value)
        ? value
        : finite(TimeZones.truncate(part, (Instant) value, zone), Type.TIMESTAMP);
  }

  private static @Nullable Object bin(Duration stride, Object value, Object origin) {
    long length = Times.microsOf(stride);
    if (length <= 0) {
      throw ErrorCode.INVALID_VALUE.error(
          "DATE_BIN cannot make bins of %s. Give a positive interval.", ValueText.of(stride));
    } else if (Times.isInfinite(value)) {
      return value;
    }
    long excess = Math.floorMod(epochMicros(value) - epochMicros(origin), length);
    return finite(((Instant) value).minus(excess, ChronoUnit.MICROS), Type.TIMESTAMP);
  }

  private static @Nullable Object atZone(Object value, ZoneId zone, Type type) {
    if (Times.isInfinite(value)) {
      return value;
    }
    return type.equals(Type.WALL_CLOCK)
        ? as(type, LocalDateTime.ofInstant((Instant) value, zone))
        : finite(TimeZones.momentOf(time(value), zone), type);
  }

  private static @Nullable Object make(Operator operator, Object[] values, Type type) {
    int[] parts =
        Arrays.stream(values).limit(5).mapToInt(part -> Ints.saturatedCast((Long) part)).toArray();
    try {
      LocalDateTime time = LocalDate.of(parts[0], parts[1], parts[2]).atStartOfDay();
      if (values.length > 3) {
        BigDecimal seconds = Arithmetic.bounded(values[5]);
        ChronoField.SECOND_OF_MINUTE.checkValidValue(
            seconds.setScale(0, RoundingMode.FLOOR).longValueExact());
        time =
            time.withHour(parts[3])
                .withMinute(parts[4])
                .plus(IntervalArithmetic.ofMicros(seconds.movePointRight(MICROS_IN_SECOND_DIGITS)));
      }
      return as(type, time);
    } catch (DateTimeException | ArithmeticException impossible) {
      throw ErrorCode.INVALID_VALUE.error(
          "%s cannot make a time of %.100s. Check the order and the range of its parts.",
          operator, Arrays.toString(values));
    }
  }

  private static @Nullable Object extract(TimePart part, Object value) {
    if (value instanceof Duration interval) {
      return part.extract(interval);
    } else if (value.equals(Times.END_OF_DAY) && part != TimePart.EPOCH) {
      return part == TimePart.HOUR ? HOURS_IN_DAY : part.extract(time(LocalTime.MIDNIGHT));
    }
    boolean cycles = part != TimePart.YEAR && part != TimePart.ISOYEAR && part != TimePart.EPOCH;
    return cycles && Times.isInfinite(value) ? null : part.extract(time(value));
  }

  static LocalDateTime time(Object value) {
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
