package dev.halite.sql.planning;

import com.google.common.math.LongMath;
import dev.halite.config.catalog.Table;
import dev.halite.config.catalog.TableOptions;
import dev.halite.config.indexes.TimePartitioning;
import dev.halite.plan.partition.Access;
import dev.halite.plan.predicates.Conditions;
import dev.halite.plan.predicates.Domain;
import dev.halite.plan.predicates.Range;
import dev.halite.sql.requests.StatementResult;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The time partitions of a search index that can hold a match.
 *
 * @param read how many are read, the catch-all included
 * @param total how many exist, the catch-all included
 * @param period the times that the partitions read cover
 * @param missingBefore null if the index holds every row that can match; otherwise the earliest
 *     value of the time column that it does hold
 */
public record TimeSlots(
    TimePartitioning time,
    Access.Search access,
    long read,
    long total,
    StatementResult.Period period,
    @Nullable Object missingBefore) {

  static TimeSlots of(PathRequirements requirements, TimePartitioning time, long now) {
    Domain domain = Conditions.domainOf(requirements.seekCondition(), time.field());
    long earliest = Long.MAX_VALUE;
    long from = 1;
    long to = 0;
    if (!domain.ranges().isEmpty()) {
      Range span = domain.ranges().get(0).span(domain.ranges().get(domain.ranges().size() - 1));
      earliest =
          span.low() == null
              ? Long.MIN_VALUE
              : time.millisOf(step(span.low(), span.lowIncluded() ? 0 : 1));
      from = time.slotAt(earliest);
      to =
          span.high() == null
              ? Long.MAX_VALUE
              : time.slotOf(step(span.high(), span.highIncluded() ? 0 : -1));
    }
    long first = time.firstSlot(now);
    long last = time.lastSlot(now);
    boolean catchAll = domain.nullAllowed() || (from <= to && to > last);
    boolean complete =
        earliest >= time.oldestKept(now) || expireTogether(requirements.table(), time);
    long firstRead = Math.min(Math.max(from, first), last + 1);
    long slotsRead = Math.max(0, Math.min(to, last) - firstRead + 1);
    return new TimeSlots(
        time,
        new Access.Search(from, to, domain.nullAllowed(), false),
        slotsRead + (catchAll ? 1 : 0),
        last - first + 2,
        new StatementResult.Period(
            Instant.ofEpochMilli(time.startOf(firstRead)),
            Instant.ofEpochMilli(time.startOf(firstRead + slotsRead)),
            catchAll),
        complete ? null : firstValueFrom(time.oldestKept(now), requirements.table(), time));
  }

  /** Whether the table's rows expire no later than their index entries. */
  private static boolean expireTogether(Table table, TimePartitioning time) {
    TableOptions options = table.options();
    return time.field().equals(options.ttlColumn())
        && options.ttlMillis() != null
        && time.ttlMillis() != null
        && options.ttlMillis() <= time.ttlMillis()
        && (time.unit() == TimeUnit.MILLISECONDS || !table.typeOf(time.field()).isInteger());
  }

  /** Moves a value of a time column by the smallest steps that its type has. */
  private static Object step(Object value, int steps) {
    if (value instanceof Long count) {
      return LongMath.saturatedAdd(count, steps);
    }
    return value instanceof LocalDate date
        ? date.plusDays(steps)
        : ((Instant) value).plus(steps, ChronoUnit.MICROS);
  }

  private static Object firstValueFrom(long millis, Table table, TimePartitioning time) {
    Object near = time.valueAt(millis, table.typeOf(time.field()));
    return time.millisOf(near) < millis ? step(near, 1) : near;
  }
}
