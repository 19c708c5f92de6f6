package dev.halite.stores.sources;

import dev.halite.plan.mutations.ArrivalOrder;
import dev.halite.plan.mutations.Origin;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Decides which of two records of one source came first. */
final class RecordOrder {
  /**
   * If the applied record is newer by more than this, time overrides the offsets within a
   * partition, since the topic may have been deleted and created again.
   */
  private static final long TRUSTED_OFFSET_MILLIS = 1000;

  /**
   * Changes further apart than this are ordered by time, since a failover can reset the positions
   * in a database's log.
   */
  private static final long TRUSTED_LOG_MILLIS = Duration.ofMinutes(1).toMillis();

  private RecordOrder() {}

  /**
   * Whether {@code record} arrives out of order: {@code last}, which was applied to the row
   * already, is newer.
   */
  static boolean isOvertaken(Origin record, ArrivalOrder arrival, @Nullable Origin last) {
    if (last == null) {
      return false;
    } else if (last.run() == 0) {
      return arrival.isFromRejects() && last.time() >= record.time();
    } else if (!arrival.isFromRejects() && last.run() != record.run()) {
      return last.run() > record.run();
    } else if (last.partition() == record.partition()) {
      return arrival != ArrivalOrder.IN_ORDER
          && (last.offset() > record.offset()
              || last.time() > record.time() + TRUSTED_OFFSET_MILLIS);
    }
    return last.time() != record.time()
        ? last.time() > record.time()
        : arrival != ArrivalOrder.IN_ORDER
            || (record.logSequence() != 0 && last.logSequence() > record.logSequence());
  }

  /** The timestamp to give an out-of-order record: its own time, but below the newer record's. */
  static long ceiling(Origin record, Origin last) {
    return Math.min(record.time(), last.time() - 1);
  }

  /**
   * Whether the database made change {@code one} before {@code other}. If {@code one} is a
   * placeholder for an unknown record, their times decide.
   */
  static boolean isEarlierInLog(Origin one, Origin other) {
    boolean timed = one.commitTime() != 0 && other.commitTime() != 0;
    boolean farApart =
        timed
            && Math.abs(one.commitTime() - other.commitTime()) > TRUSTED_LOG_MILLIS
            && Math.abs(one.time() - other.time()) > TRUSTED_LOG_MILLIS;
    if (one.run() == 0) {
      return one.time() <= other.time();
    } else if (!farApart && areInLog(one, other) && one.logSequence() != other.logSequence()) {
      return one.logSequence() < other.logSequence();
    } else if (timed && one.commitTime() != other.commitTime()) {
      return one.commitTime() < other.commitTime();
    }
    return one.partition() == other.partition()
        ? one.offset() < other.offset()
        : one.time() < other.time();
  }

  /** Whether both have a position in the database's log, and the first is before the other. */
  static boolean isSurelyEarlier(Origin one, Origin other) {
    return areInLog(one, other)
        && one.logSequence() != other.logSequence()
        && isEarlierInLog(one, other);
  }

  static boolean areInLog(Origin one, Origin other) {
    return one.logSequence() != 0 && other.logSequence() != 0;
  }
}
