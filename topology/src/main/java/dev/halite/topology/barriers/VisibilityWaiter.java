package dev.halite.topology.barriers;

import com.google.common.collect.Maps;
import dev.halite.config.catalog.Table;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.indexes.Index;
import dev.halite.config.limits.Deadline;
import dev.halite.stores.partition.TableStore;
import dev.halite.topology.catalog.CatalogLog;
import dev.halite.topology.kafka.Waits;
import dev.halite.topology.requests.PartitionRequest;
import dev.halite.topology.requests.PartitionResponse;
import dev.halite.topology.routing.Router;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import org.apache.kafka.clients.producer.RecordMetadata;

/** Waits until earlier writes are visible in a table, or in its indexes. */
public final class VisibilityWaiter {
  private final Barriers barriers;
  private final Router router;
  private final CatalogLog catalog;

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
    Table latest = catalog.latest().findTable(table.id()).orElse(table);
    Map<Router.Target, Map<Integer, CompletableFuture<RecordMetadata>>> sent = new HashMap<>();
    for (Index index : latest.storedIndexes()) {
      if (index.hasTopic()) {
        Router.Target target = Router.Target.all(latest, index);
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
        new PartitionRequest.Reach(offsets, null, sentAt),
        PartitionResponse.Applied.class,
        deadline);
  }
}
