package dev.halite.config.indexes;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.google.common.math.LongMath;
import dev.halite.config.columns.Field;
import dev.halite.config.values.Times;
import dev.halite.config.values.Type;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Divides a search index by a time column into numbered slots of equal length. A row's slot follows
 * from its time alone, never from the clock. Times are epoch milliseconds.
 *
 * @param unit what a BIGINT column counts
 * @param startMillis how long before the index was created its first slot begins
 * @param origin when slot 0 begins; older rows join that slot
 * @param ttlMillis the age at which an entry is no longer returned, or null to keep all
 * @param overlapMillis how far ahead of the clock slots get their own partitions; later slots share
 *     the catch-all partition
 */
public record TimePartitioning(
    @JsonProperty("field") Field field,
    @JsonProperty("unit") TimeUnit unit,
    @JsonProperty("startMillis") long startMillis,
    @JsonProperty("origin") long origin,
    @JsonProperty("intervalMillis") long intervalMillis,
    @JsonProperty("ttlMillis") @Nullable Long ttlMillis,
    @JsonProperty("overlapMillis") long overlapMillis) {
  /** The slot of a NULL time, and the name of the catch-all partition. */
  public static final long CATCH_ALL = -1;

  /** A value of the column as epoch milliseconds, rounded down and clamped to a long. */
  public long millisOf(Object value) {
    return epochMillis(value, unit);
  }

  /**
   * A TIMESTAMP, a DATE or a count of {@code unit} as epoch milliseconds, rounded down. The
   * infinities are the ends of a long.
   */
  public static long epochMillis(Object value, TimeUnit unit) {
    if (value instanceof Long count) {
      long perMillisecond = unit.convert(Duration.ofMillis(1));
      return perMillisecond > 0 ? Math.floorDiv(count, perMillisecond) : unit.toMillis(count);
    } else if (Times.isInfinite(value)) {
      return Times.infinitySign(value) > 0 ? Long.MAX_VALUE : Long.MIN_VALUE;
    }
    return value instanceof LocalDate date
        ? TimeUnit.DAYS.toMillis(date.toEpochDay())
        : ((Instant) value).toEpochMilli();
  }

  /** Epoch milliseconds as a value of the column, truncated to its precision. */
  public Object valueAt(long millis, Type type) {
    Instant time = Instant.ofEpochMilli(millis);
    return switch (type.kind()) {
      case TIMESTAMP -> time;
      case DATE -> LocalDate.ofInstant(time, ZoneOffset.UTC);
      default -> unit.convert(millis, TimeUnit.MILLISECONDS);
    };
  }

  public long slotOf(@Nullable Object value) {
    return value == null ? CATCH_ALL : slotAt(millisOf(value));
  }

  public long slotAt(long millis) {
    return Math.max(0, LongMath.saturatedSubtract(millis, origin) / intervalMillis);
  }

  public long startOf(long slot) {
    return LongMath.saturatedAdd(origin, LongMath.saturatedMultiply(slot, intervalMillis));
  }

  /** The earliest time that is still returned. */
  public long oldestKept(long now) {
    return ttlMillis == null ? Long.MIN_VALUE : now - ttlMillis;
  }

  /** The first slot that has not fully expired. */
  public long firstSlot(long now) {
    return slotAt(oldestKept(now));
  }

  /** The last slot that is a partition of its own. */
  public long lastSlot(long now) {
    return slotAt(now + overlapMillis);
  }
}
