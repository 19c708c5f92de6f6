package dev.halite.topology.sources;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.Table;
import dev.halite.config.limits.Deadline;
import dev.halite.topology.kafka.Waits;
import dev.halite.topology.rejects.RejectLog;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Writes the tombstones for the rejects in pools' topics that no statement can clear: those of
 * dropped tables, and old ones without a source. Nodes may do so at the same time.
 */
record RejectSweeper(SourceServices services) {
  private static final Duration LIMIT = Duration.ofMinutes(5);

  /** The node's writes share the producer, and must not queue behind many tombstones. */
  private static final int MOST_IN_FLIGHT = 1000;

  /** Also keeps this node's index of each pool's rejects up to date. */
  void sweepDropped() {
    Catalog catalog = services.catalog().latest();
    services.rejects().forgetDropped(catalog);
    Set<Long> live = catalog.tables().stream().map(Table::lineageId).collect(Collectors.toSet());
    forEachTenant(
        catalog,
        (neighbour, lineage) -> {
          if (catalog.isPast(lineage) && !live.contains(lineage)) {
            clear(neighbour, lineage, Long.MAX_VALUE, entry -> true);
          }
        });
  }

  void sweepExpired() {
    Catalog catalog = services.catalog().latest();
    long oldest = services.clock().millis() - SourceRejects.OWNERLESS_LIFE.toMillis();
    ListMultimap<Long, Table> byLineage = Multimaps.index(catalog.tables(), Table::lineageId);
    forEachTenant(
        catalog,
        (neighbour, lineage) ->
            clear(
                neighbour,
                lineage,
                oldest,
                entry ->
                    byLineage.get(lineage).stream()
                        .allMatch(table -> entry.reject().sourceIn(table).isEmpty())));
  }

  /** Gives each lineage that has rejects in a pool, with some table of that pool. */
  private void forEachTenant(Catalog catalog, BiConsumer<Table, Long> action) {
    Set<Long> pools = new HashSet<>();
    for (Table table : catalog.tables()) {
      if (table.isPooled() && pools.add(table.poolOf(table.id()))) {
        services
            .rejects()
            .tablesWithRejectsIn(table, Deadline.after(LIMIT))
            .forEach(lineage -> action.accept(table, lineage));
      }
    }
  }

  /** Clears the entries that meet a condition, up to the first that was written after a time. */
  private void clear(
      Table neighbour, long lineage, long until, Predicate<RejectLog.Entry> isGarbage) {
    Deadline deadline = Deadline.after(LIMIT);
    Queue<CompletableFuture<?>> sent = new ArrayDeque<>();
    try (RejectLog log = services.rejects().openIn(neighbour, lineage, deadline)) {
      log.find(
          0,
          entry -> {
            if (entry.writtenAt() <= until && isGarbage.test(entry)) {
              sent.add(services.kafka().send(log.tombstoneOf(entry).orElseThrow()));
              awaitAllBut(MOST_IN_FLIGHT, sent, deadline);
            }
            return entry.writtenAt() > until;
          });
    }
    awaitAllBut(0, sent, deadline);
  }

  private static void awaitAllBut(int left, Queue<CompletableFuture<?>> sent, Deadline deadline) {
    while (sent.size() > left) {
      Waits.forKafka(sent.remove(), "remove a reject", deadline);
    }
  }
}
