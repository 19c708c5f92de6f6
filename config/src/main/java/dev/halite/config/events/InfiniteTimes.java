package dev.halite.config.events;

import dev.halite.config.values.Times;
import java.time.Instant;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/**
 * Recognises the numbers that Debezium writes for PostgreSQL's {@code infinity} and {@code
 * -infinity}. They differ between Debezium's versions, and between a snapshot and the log. Each
 * method returns null for any other value.
 */
final class InfiniteTimes {
  /** The constants of PostgreSQL's JDBC driver, which appear as milli- and as microseconds. */
  private static final long DRIVER_HIGHEST = 9_223_372_036_825_200_000L;

  private static final long DRIVER_LOWEST = -9_223_372_036_832_400_000L;

  /** The driver's constants as days, cut to 32 bits. Connect's time zone may add a day. */
  private static final long SNAPSHOT_HIGHEST_DAY = -622_191_234;

  private static final long SNAPSHOT_LOWEST_DAY = -625_821_272;

  /** PostgreSQL's own extremes, which overflow when they are counted from 1970. */
  private static final long LOG_HIGHEST_DAY = -2_147_472_692;

  private static final long LOG_LOWEST_DAY = -2_147_472_691;

  /** The value that later Debezium versions write in place of {@link #LOG_HIGHEST_DAY}. */
  private static final long LATER_LOG_HIGHEST_DAY = 2_146_033_979;

  private InfiniteTimes() {}

  static @Nullable LocalDate ofDays(long days) {
    if (days == LOG_HIGHEST_DAY
        || days == LATER_LOG_HIGHEST_DAY
        || days == Integer.MAX_VALUE
        || isNear(days, SNAPSHOT_HIGHEST_DAY)) {
      return Times.DATE_INFINITY;
    }
    return days == LOG_LOWEST_DAY
            || days == Integer.MIN_VALUE
            || days == -Integer.MAX_VALUE
            || isNear(days, SNAPSHOT_LOWEST_DAY)
        ? Times.DATE_MINUS_INFINITY
        : null;
  }

  private static boolean isNear(long days, long day) {
    return days >= day - 1 && days <= day + 1;
  }

  /** {@code mayBeMillis} is false if the count is known to be in a finer unit. */
  static @Nullable Instant ofCount(long count, boolean mayBeMillis) {
    if (count >= DRIVER_HIGHEST || (mayBeMillis && count == DRIVER_HIGHEST / 1000)) {
      return Times.TIMESTAMP_INFINITY;
    }
    return count <= DRIVER_LOWEST || (mayBeMillis && count == DRIVER_LOWEST / 1000)
        ? Times.TIMESTAMP_MINUS_INFINITY
        : null;
  }

  /** Recognises the same numbers as dates, under {@code time.precision.mode=isostring}. */
  static @Nullable Instant ofDate(int year, int month, int day) {
    return switch (year) {
      case 294_247, 5_877_611, 292_278_994 -> Times.TIMESTAMP_INFINITY;
      case -290_308, -292_275_055 -> Times.TIMESTAMP_MINUS_INFINITY;
      case -5_877_611 ->
          month == 6 && day == 21 ? Times.TIMESTAMP_INFINITY : Times.TIMESTAMP_MINUS_INFINITY;
      default -> null;
    };
  }
}
