package dev.halite.stores.search.queries.views;

import static dev.halite.config.indexes.TimePartitioning.CATCH_ALL;

import com.google.common.math.LongMath;
import dev.halite.config.indexes.TimePartitioning;
import dev.halite.plan.partition.Access;
import dev.halite.stores.search.segments.SearchSchema;
import dev.halite.stores.search.segments.SegmentReader;
import dev.halite.stores.search.segments.SegmentView;
import dev.halite.stores.search.segments.ValueSet;
import dev.halite.stores.search.sets.EntrySet;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Decides which live entries a read sees: those in its slots that have not expired. */
public final class EntryVisibility {
  private final SearchSchema schema;
  private final Access.Search access;
  private final long now;
  private final ValueSet unexpired;
  private final ValueSet expired;
  private final ValueSet slots;
  private final @Nullable ValueSet keptTimes;

  public EntryVisibility(SearchSchema schema, Access.Search access, long now) {
    this.schema = schema;
    this.access = access;
    this.now = now;
    unexpired = ValueSet.ofCodes(now + 1, Long.MAX_VALUE, true);
    expired = ValueSet.ofCodes(Long.MIN_VALUE, now, false);
    slots = ValueSet.ofCodes(access.fromSlot(), access.toSlot(), access.withNullTimes());
    TimePartitioning time = schema.time();
    keptTimes =
        time == null || time.ttlMillis() == null
            ? null
            : ValueSet.ofCodes(firstCodeFrom(time, time.oldestKept(now)), Long.MAX_VALUE, true);
  }

  /** Whether the read must visit a time partition. */
  boolean reaches(long slot) {
    TimePartitioning time = schema.time();
    return time == null
        || slot == CATCH_ALL
        || (slot >= time.firstSlot(now) && (access.withNullTimes() || slots.contains(slot)));
  }

  EntrySet visible(SegmentView view, SegmentReader reader) {
    EntrySet visible = reader.field(SearchSchema.ROW_EXPIRY).within(unexpired, view.live());
    TimePartitioning time = schema.time();
    if (time == null) {
      return visible;
    }
    SearchSchema.Column column = schema.column(time.field());
    if (keptTimes != null) {
      visible = reader.field(column.values()).within(keptTimes, visible);
    }
    EntrySet inSlots =
        view.slot() == CATCH_ALL
            ? reader.field(SearchSchema.SLOT).within(slots, visible)
            : slots.contains(view.slot()) ? visible : EntrySet.NONE;
    if (!access.withNullTimes() || inSlots.count() == visible.count()) {
      return inSlots;
    }
    // An expired cell of the time column reads as NULL, though its entry has not moved yet.
    return inSlots.or(expiredIn(reader, column, visible));
  }

  /** The candidates whose value in a column has expired. */
  EntrySet expiredIn(SegmentReader reader, SearchSchema.Column column, EntrySet candidates) {
    return reader.field(column.expiries()).within(expired, candidates);
  }

  /** The lowest code of the time column that is not before a moment. */
  private long firstCodeFrom(TimePartitioning time, long millis) {
    TimeUnit unit =
        switch (schema.column(time.field()).type().kind()) {
          case DATE -> TimeUnit.DAYS;
          case TIMESTAMP -> TimeUnit.MICROSECONDS;
          default -> time.unit();
        };
    long perMillisecond = unit.convert(Duration.ofMillis(1));
    return perMillisecond > 0
        ? LongMath.saturatedMultiply(millis, perMillisecond)
        : LongMath.divide(millis, unit.toMillis(1), RoundingMode.CEILING);
  }
}
