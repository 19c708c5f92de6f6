package dev.halite.topology.barriers;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.Maps;
import dev.halite.config.catalog.Table;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.indexes.Index;
import dev.halite.config.limits.Deadline;
import dev.halite.stores.partition.TableStore;
import dev.halite.topology.catalog.CatalogLog;
import dev.halite.topology.kafka.Waits;
import dev.halite.topology.requests.LedgerPosition;
import dev.halite.topology.requests.PartitionRequest;
import dev.halite.topology.requests.PartitionResponse;
import dev.halite.topology.requests.SentEntries;
import dev.halite.topology.routing.Router;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import org.apache.kafka.clients.producer.RecordMetadata;

/** Waits until earlier writes are visible in a table, or in its indexes. */
public final class VisibilityWaiter {
  private static final int MOST_POSITIONS = 50_000;

  private final Barriers barriers;
  private final Router router;
  private final CatalogLog catalog;

  private final Cache<TablePartition, LedgerPosition> visible =
      CacheBuilder.newBuilder().maximumSize(MOST_POSITIONS).build();

  /** The version counts, since a later one may have an index that got no barrier. */
  private record TablePartition(long tableId, long tableVersion, int partition) {}

  public VisibilityWaiter(Barriers barriers, Router router, CatalogLog catalog) {
    this.barriers = barriers;
    this.router = router;
    this.catalog = catalog;
  }

  /** Returns once every record now in a table's mutation topic is visible in its rows. */
  public void awaitTable(Table table, Deadline deadline) {
    Router.Target target = Router.Target.all(table, null);
    pass(target, send(target, partition -> barriers.toTable(table, partition)), deadline);
  }

  /** Returns once the table's committed writes are visible in its repartitioned indexes. */
  public void awaitIndexes(Table table, Deadline deadline) {
    awaitEntries(table, List.of(SentEntries.UNKNOWN), deadline);
  }

  /** How far this node has seen the entries of some partitions of a table become visible. */
  public Map<Integer, LedgerPosition> visiblePositions(Table table, Set<Integer> partitions) {
    Map<Integer, LedgerPosition> positions = new HashMap<>();
    for (int partition : partitions) {
      LedgerPosition position =
          visible.getIfPresent(new TablePartition(table.id(), table.version(), partition));
      if (position != null) {
        positions.put(partition, position);
      }
    }
    return positions;
  }

  /**
   * Returns once all that some partitions of a table have committed is visible in its indexes. That
   * covers more than one write's own entries: a write that leaves an entry as it is depends on the
   * earlier write that sent it, and on the marks of earlier moves.
   *
   * @param sent by table partition, where entries have gone since its {@link #visiblePositions}
   */
  public void awaitIndexes(Table table, Map<Integer, SentEntries> sent, Deadline deadline) {
    awaitEntries(table, sent.values(), deadline);
    sent.forEach(
        (partition, entries) ->
            visible.put(
                new TablePartition(table.id(), table.version(), partition), entries.upTo()));
  }

  private void awaitEntries(Table table, Collection<SentEntries> entries, Deadline deadline) {
    Table latest = catalog.latest().findTable(table.id()).orElse(table);
    Map<Router.Target, Map<Integer, CompletableFuture<RecordMetadata>>> sent = new HashMap<>();
    for (Index index : latest.storedIndexes()) {
      if (index.hasTopic()) {
        Router.Target target = targetOf(latest, index, entries);
        sent.put(target, send(target, partition -> barriers.toIndex(target.address(), partition)));
      }
    }
    sent.forEach(
        (target, records) -> {
          try {
            pass(target, records, deadline);
          } catch (HaliteException e) {
            if (!target.address().hasEndedIn(catalog.latest())) {
              throw e;
            }
          }
        });
  }

  /**
   * Waits until every partition uses this definition or a later one, and returns their progress.
   */
  public Map<Integer, TableStore.Progress> awaitAdopted(Table table, Deadline deadline) {
    return Maps.transformValues(
        router.ask(
            Router.Target.all(table, null),
            new PartitionRequest.Adopt(table.version()),
            PartitionResponse.TableProgress.class,
            deadline),
        PartitionResponse.TableProgress::progress);
  }

  /**
   * Sends a barrier to each partition, but stops at the first failed send: while Kafka is down,
   * each send blocks for seconds.
   */
  static Map<Integer, CompletableFuture<RecordMetadata>> send(
      Router.Target target, IntFunction<CompletableFuture<RecordMetadata>> barrier) {
    Map<Integer, CompletableFuture<RecordMetadata>> sent = new HashMap<>();
    for (int partition : target.partitions()) {
      CompletableFuture<RecordMetadata> sending = barrier.apply(partition);
      sent.put(partition, sending);
      if (sending.isCompletedExceptionally()) {
        break;
      }
    }
    return sent;
  }

  private static Router.Target targetOf(Table table, Index index, Collection<SentEntries> entries) {
    Set<Integer> reached = new HashSet<>();
    for (SentEntries each : entries) {
      if (each.partitions() == null) {
        return Router.Target.all(table, index);
      }
      reached.addAll(each.partitions().getOrDefault(index.id(), Set.of()));
    }
    return Router.Target.of(table, index, reached);
  }

  private void pass(
      Router.Target target,
      Map<Integer, CompletableFuture<RecordMetadata>> sent,
      Deadline deadline) {
    Map<Integer, Long> offsets = new HashMap<>();
    long sentAt = Long.MAX_VALUE;
    for (Map.Entry<Integer, CompletableFuture<RecordMetadata>> barrier : sent.entrySet()) {
      RecordMetadata written =
          Waits.forKafka(barrier.getValue(), "take a barrier for the " + target.name(), deadline);
      offsets.put(barrier.getKey(), written.offset());
      sentAt = Math.min(sentAt, written.timestamp());
    }
    router.ask(
        target,
        new PartitionRequest.Reach(offsets, sentAt),
        PartitionResponse.Reached.class,
        deadline);
  }
}
