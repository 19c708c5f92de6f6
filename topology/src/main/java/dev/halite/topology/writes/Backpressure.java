package dev.halite.topology.writes;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.collect.Maps;
import dev.halite.config.catalog.Table;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.limits.Deadline;
import dev.halite.stores.partition.TableStore;
import dev.halite.topology.barriers.VisibilityWaiter;
import dev.halite.topology.kafka.Waits;
import java.time.Duration;
import java.util.Map;

/**
 * Refuses writes to a table whose backlog of mutations is too long. In a shared pool, the
 * neighbours wait behind that backlog, so a writer is held back much earlier. The table is asked
 * for its progress only when this node's own estimate exceeds a limit.
 */
final class Backpressure {
  /** A table applies about this much in a second. */
  private static final long MOST_POOLED_BYTES = 8 << 20;

  private static final Duration RECHECK = Duration.ofMillis(20);

  private final VisibilityWaiter visibility;
  private final int limit;
  private final Map<Long, Backlog> tables =
      Caffeine.newBuilder().expireAfterAccess(Duration.ofHours(1)).<Long, Backlog>build().asMap();

  Backpressure(VisibilityWaiter visibility, int limit) {
    this.visibility = visibility;
    this.limit = limit;
  }

  /** Notes the last offset of a write in each partition, and its bytes in all. */
  void wrote(Table table, Map<Integer, Long> offsets, long bytes) {
    offsets.forEach(
        (partition, offset) -> of(table).add(partition, offset, bytes / offsets.size()));
  }

  void applied(Table table, Map<Integer, Long> offsets) {
    offsets.forEach(of(table)::removeUpTo);
  }

  void check(Table table, Deadline deadline) {
    Backlog backlog = of(table);
    while (backlog.longest() > limit || floodsItsPool(table)) {
      applied(
          table,
          Maps.transformValues(
              visibility.awaitAdopted(table, deadline), TableStore.Progress::mutationOffset));
      long waiting = backlog.longest();
      if (waiting > limit) {
        throw ErrorCode.OVERLOADED.error(
            "A partition of table %s has %d batches of writes waiting, and write.backlog.max is %d."
                + " Nothing was written; slow down and try again.",
            table.name(), waiting, limit);
      } else if (floodsItsPool(table)) {
        Waits.beforeRetry(RECHECK, deadline);
        if (deadline.hasPassed()) {
          throw ErrorCode.OVERLOADED.error(
              "Table %s has not applied its earlier writes in time. Nothing was written; slow down"
                  + " and try again.",
              table.name());
        }
      }
    }
  }

  private boolean floodsItsPool(Table table) {
    return table.isPooled() && of(table).bytes() > MOST_POOLED_BYTES;
  }

  private Backlog of(Table table) {
    return tables.computeIfAbsent(table.id(), id -> new Backlog(table.isPooled()));
  }
}
