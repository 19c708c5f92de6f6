package dev.halite.config.events;

import dev.halite.config.errors.ErrorCode;
import dev.halite.config.values.Times;
import dev.halite.config.values.Type;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.TimeUnit;

/**
 * A number that a schema declares to be a time. A column of numbers takes the number, and any other
 * column the time, cut to microseconds.
 *
 * @param unit what the number counts: days for a date, otherwise milli-, micro- or nanoseconds
 * @param ofDay whether it counts from midnight, and not from 1970
 */
public record EpochTime(long count, ChronoUnit unit, boolean ofDay) implements LogicalValue {
  @Override
  public Object valueFor(Type column) {
    return column.isNumeric() ? (Object) count : time();
  }

  private Object time() {
    try {
      if (unit == ChronoUnit.DAYS) {
        LocalDate infinite = InfiniteTimes.ofDays(count);
        return infinite != null ? infinite : LocalDate.ofEpochDay(count);
      } else if (ofDay) {
        return Times.timeOfDay(TimeUnit.of(unit).toMicros(count));
      }
      Instant infinite = InfiniteTimes.ofCount(count, unit == ChronoUnit.MILLIS);
      if (infinite != null) {
        return infinite;
      }
      return unit == ChronoUnit.MILLIS
          ? Instant.ofEpochMilli(count)
          : Instant.EPOCH.plus(count, unit).truncatedTo(ChronoUnit.MICROS);
    } catch (DateTimeException | ArithmeticException outOfRange) {
      throw ErrorCode.INVALID_VALUE.error(
          "A count of %d %s is out of range for a time. A BIGINT column would keep the number.",
          count, unit);
    }
  }
}
