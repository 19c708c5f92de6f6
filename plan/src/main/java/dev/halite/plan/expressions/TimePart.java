package dev.halite.plan.expressions;

import dev.halite.config.errors.ErrorCode;
import dev.halite.config.values.Times;
import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalField;
import java.time.temporal.TemporalUnit;
import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The parts of a time that SQL names. Most are units too, which can be added and counted. */
public enum TimePart {
  MICROSECOND(ChronoField.MICRO_OF_SECOND, ChronoUnit.MICROS),
  MILLISECOND(ChronoField.MILLI_OF_SECOND, ChronoUnit.MILLIS),
  SECOND(ChronoField.SECOND_OF_MINUTE, ChronoUnit.SECONDS),
  MINUTE(ChronoField.MINUTE_OF_HOUR, ChronoUnit.MINUTES),
  HOUR(ChronoField.HOUR_OF_DAY, ChronoUnit.HOURS),
  DAY(ChronoField.DAY_OF_MONTH, ChronoUnit.DAYS),
  WEEK(IsoFields.WEEK_OF_WEEK_BASED_YEAR, ChronoUnit.WEEKS),
  MONTH(ChronoField.MONTH_OF_YEAR, ChronoUnit.MONTHS),
  QUARTER(IsoFields.QUARTER_OF_YEAR, IsoFields.QUARTER_YEARS),
  YEAR(ChronoField.YEAR, ChronoUnit.YEARS),
  /** Sunday is 0. */
  DOW(ChronoField.DAY_OF_WEEK, null),
  /** Monday is 1. */
  ISODOW(ChronoField.DAY_OF_WEEK, null),
  DOY(ChronoField.DAY_OF_YEAR, null),
  /** The year to which the ISO week belongs. */
  ISOYEAR(IsoFields.WEEK_BASED_YEAR, null),
  /** Whole seconds since 1970. */
  EPOCH(ChronoField.INSTANT_SECONDS, null);

  @SuppressWarnings("ImmutableEnumChecker")
  private final TemporalField field;

  @SuppressWarnings("ImmutableEnumChecker")
  private final @Nullable TemporalUnit unit;

  TimePart(TemporalField field, @Nullable TemporalUnit unit) {
    this.field = field;
    this.unit = unit;
  }

  /** The part with this name, in any case, singular or plural, or as a duration abbreviates it. */
  public static TimePart named(String name) {
    String wanted =
        switch (name.toLowerCase(Locale.ROOT)) {
          case "us" -> "microsecond";
          case "ms" -> "millisecond";
          case "s" -> "second";
          case "m" -> "minute";
          case "h" -> "hour";
          case "d" -> "day";
          default -> name;
        };
    for (TimePart part : values()) {
      if (wanted.equalsIgnoreCase(part.name()) || wanted.equalsIgnoreCase(part.name() + "s")) {
        return part;
      }
    }
    throw ErrorCode.INVALID_QUERY.error(
        "'%.60s' is not a part of a time. Use one of %s.", name, Arrays.toString(values()));
  }

  /** This part as a length of time. Throws INVALID_QUERY if it is not a unit. */
  public TemporalUnit unit() {
    if (unit == null) {
      throw ErrorCode.INVALID_QUERY.error(
          "%s can only be extracted. Use a unit from MICROSECOND to YEAR.", this);
    }
    return unit;
  }

  /**
   * A part of an interval's days, hours, minutes and seconds. EPOCH is its exact length in seconds.
   */
  Object extract(Duration interval) {
    long micros = Times.microsOf(interval);
    return switch (this) {
      case EPOCH -> BigDecimal.valueOf(micros, 6);
      case DAY -> micros / Times.microsOf(unit().getDuration());
      case MICROSECOND, MILLISECOND, SECOND, MINUTE, HOUR ->
          micros / Times.microsOf(unit().getDuration()) % (field.range().getMaximum() + 1);
      default ->
          throw ErrorCode.INVALID_QUERY.error(
              "An interval has no %s. Extract EPOCH for its length in seconds, or a part from DAY"
                  + " to MICROSECOND.",
              this);
    };
  }

  long extract(LocalDateTime time) {
    long value = time.atOffset(ZoneOffset.UTC).getLong(field);
    return this == DOW ? value % 7 : value;
  }

  /** The start of the unit that holds a time. */
  public LocalDateTime truncate(LocalDateTime time) {
    return switch (this) {
      case WEEK -> DAY.truncate(time).with(DayOfWeek.MONDAY);
      case MONTH -> DAY.truncate(time).withDayOfMonth(1);
      case QUARTER -> MONTH.truncate(time).with(time.getMonth().firstMonthOfQuarter());
      case YEAR -> DAY.truncate(time).withDayOfYear(1);
      default -> time.truncatedTo(unit());
    };
  }
}
