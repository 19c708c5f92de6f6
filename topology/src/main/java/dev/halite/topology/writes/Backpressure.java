package dev.halite.topology.writes;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.collect.Maps;
import dev.halite.config.catalog.Table;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.limits.Deadline;
import dev.halite.stores.partition.TableStore;
import dev.halite.topology.barriers.VisibilityWaiter;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Refuses writes to a table whose backlog of mutations is too long. It asks the table for its
 * progress only when this node's own estimate exceeds the limit.
 */
final class Backpressure {
  private final VisibilityWaiter visibility;
  private final int limit;
  private final Map<Long, Map<Integer, Offsets>> tables =
      Caffeine.newBuilder()
          .expireAfterAccess(Duration.ofHours(1))
          .<Long, Map<Integer, Offsets>>build()
          .asMap();

  /** The highest offsets of a partition that are known to have been written, and applied. */
  private record Offsets(long written, long applied) {
    Offsets max(Offsets other) {
      return new Offsets(Math.max(written, other.written), Math.max(applied, other.applied));
    }
  }

  Backpressure(VisibilityWaiter visibility, int limit) {
    this.visibility = visibility;
    this.limit = limit;
  }

  void wrote(Table table, Map<Integer, Long> offsets) {
    offsets.forEach(
        (partition, offset) -> of(table).merge(partition, new Offsets(offset, -1), Offsets::max));
  }

  void applied(Table table, Map<Integer, Long> offsets) {
    offsets.forEach(
        (partition, offset) ->
            of(table).merge(partition, new Offsets(offset, offset), Offsets::max));
  }

  void check(Table table, Deadline deadline) {
    if (longestBacklog(table) <= limit) {
      return;
    }
    applied(
        table,
        Maps.transformValues(
            visibility.awaitAdopted(table, deadline), TableStore.Progress::mutationOffset));
    long waiting = longestBacklog(table);
    if (waiting > limit) {
      throw ErrorCode.OVERLOADED.error(
          "A partition of table %s has %d batches of writes waiting, and write.backlog.max is %d."
              + " Nothing was written; slow down and try again.",
          table.name(), waiting, limit);
    }
  }

  private long longestBacklog(Table table) {
    return of(table).values().stream()
        .mapToLong(offsets -> offsets.written() - offsets.applied())
        .max()
        .orElse(0);
  }

  private Map<Integer, Offsets> of(Table table) {
    return tables.computeIfAbsent(table.id(), id -> new ConcurrentHashMap<>());
  }
}
