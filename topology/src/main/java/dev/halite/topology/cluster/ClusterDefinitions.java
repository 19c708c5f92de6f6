package dev.halite.topology.cluster;

import static java.util.Objects.requireNonNull;

import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.CatalogChange;
import dev.halite.config.catalog.LayoutChange;
import dev.halite.config.catalog.Table;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.indexes.Index;
import dev.halite.config.limits.Deadline;
import dev.halite.config.values.Binary;
import dev.halite.plan.backend.Definitions;
import dev.halite.plan.expressions.Expression;
import dev.halite.serdes.mappings.ExpressionCodec;
import dev.halite.stores.partition.TableStore;
import dev.halite.topology.barriers.VisibilityWaiter;
import dev.halite.topology.catalog.CatalogLog;
import dev.halite.topology.catalog.LostLogEnds;
import dev.halite.topology.kafka.Topics;
import dev.halite.topology.kafka.Waits;
import dev.halite.topology.routing.Router;
import dev.halite.topology.streams.StreamsSettings;
import dev.halite.topology.writes.Seals;
import java.net.URI;
import java.time.Duration;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Changes definitions for the whole cluster: creates the topics, logs the change, and waits until
 * every node and task has it.
 */
public record ClusterDefinitions(
    CatalogLog log,
    Topics topics,
    LostLogEnds lostEnds,
    ClusterMembers members,
    Router router,
    VisibilityWaiter visibility,
    StreamsSettings settings,
    int poolPartitions)
    implements Definitions {
  private static final Duration RECHECK = Duration.ofMillis(100);

  @Override
  public Catalog current() {
    return log.current();
  }

  @Override
  public Catalog lastKnown() {
    return log.latest();
  }

  @Override
  public Catalog change(Function<Catalog, Optional<CatalogChange>> decision, Deadline deadline) {
    AtomicReference<Optional<CatalogChange>> made = new AtomicReference<>(Optional.empty());
    Catalog next =
        log.change(
            checked -> {
              Optional<CatalogChange> change = decision.apply(checked);
              tableOf(change).ifPresent(table -> topics.createChangeTopic(table, deadline));
              made.set(change);
              return change;
            },
            deadline);
    try {
      awaitEveryNode(next.version(), deadline);
      tableOf(requireNonNull(made.get()))
          .flatMap(table -> next.findTable(table.id()))
          .ifPresent(table -> awaitSettled(table, deadline));
    } catch (HaliteException e) {
      throw e.code() == ErrorCode.NOT_FOUND
          ? e
          : ErrorCode.TIMEOUT.error(
              "The change was made, and is still taking effect. %s", e.getMessage());
    }
    return next;
  }

  @Override
  public void resume(Table table, Deadline deadline) {
    Catalog next = lostEnds.resume(table.poolOf(table.id()), deadline);
    try {
      awaitEveryNode(next.version(), deadline);
      next.findTable(table.id()).ifPresent(resumed -> awaitSettled(resumed, deadline));
    } catch (HaliteException e) {
      throw ErrorCode.TIMEOUT.error(
          "Table %s has resumed, and is still restoring. %s", table.name(), e.getMessage());
    }
  }

  @Override
  public void awaitBuilt(Table table, Index index, Deadline deadline) {
    Catalog built;
    try {
      built =
          log.await(
              catalog ->
                  catalog
                      .findTable(table.id())
                      .flatMap(found -> found.findIndex(index.id()))
                      .filter(found -> found.state() == Index.State.BUILDING)
                      .isEmpty(),
              deadline);
      awaitEveryNode(built.version(), deadline);
    } catch (HaliteException e) {
      throw ErrorCode.TIMEOUT.error(
          "Index %s of table %s exists, and is still building. SHOW INDEX FROM %s gives its"
              + " progress; ASYNC or a longer timeoutMs avoids this error.",
          index.name(), table.name(), table.name());
    }
    if (built
        .findTable(table.id())
        .flatMap(found -> found.findIndex(index.id()))
        .filter(found -> !found.isMaintained())
        .isPresent()) {
      throw ErrorCode.LIMIT_EXCEEDED.error(
          "Index %s of table %s became DISABLED before it was full. Unless a statement did that, a"
              + " row is too large for it: SHOW REJECTS FROM %s names the row. Shrink it and"
              + " REBUILD the index, or index fewer columns.",
          index.name(), table.name(), table.name());
    }
  }

  @Override
  public double buildProgress(Table table, Index index, Deadline deadline) {
    return shareDone(table, index.id(), deadline);
  }

  @Override
  public Table open(String database, String name, Deadline deadline) {
    Table table = current().table(database, name);
    return table.isSealed()
        ? new Seals(log).awaitEnd(table, deadline).table(database, name)
        : table;
  }

  @Override
  public void awaitChanged(Table table, LayoutChange change, Deadline deadline) {
    try {
      Catalog ended =
          log.await(
              catalog ->
                  catalog
                      .findCurrent(table)
                      .map(Table::change)
                      .filter(now -> now.targetId() == change.targetId() && now.phase().isRunning())
                      .isEmpty(),
              deadline);
      awaitEveryNode(ended.version(), deadline);
    } catch (HaliteException e) {
      throw ErrorCode.TIMEOUT.error(
          "The change of table %s did not finish within the time limit, and goes on. SHOW"
              + " ALTERATIONS gives its progress; ASYNC or a longer timeoutMs avoids this error.",
          table.name());
    }
  }

  @Override
  public double changeProgress(Table table, Deadline deadline) {
    LayoutChange change = requireNonNull(table.change());
    return Stream.concat(
            Stream.of(table),
            log.latest().findTable(change.originId()).filter(Table::isRetired).stream())
        .mapToDouble(scanned -> shareDone(scanned, change.targetId(), deadline))
        .average()
        .orElseThrow();
  }

  @Override
  public Binary encode(Expression expression) {
    return ExpressionCodec.encode(expression);
  }

  private double shareDone(Table table, long scanned, Deadline deadline) {
    return visibility.awaitAdopted(table, deadline).values().stream()
        .mapToDouble(progress -> progress.backfills().getOrDefault(scanned, 1.0))
        .average()
        .orElseThrow();
  }

  @Override
  public int liveNodes() {
    return members.live(Deadline.after(settings.sessionTimeout())).size();
  }

  /**
   * Waits until every live node has read a catalog version, or for one session timeout. A silent
   * node's lease has expired by then, so it must read the log before it answers anything.
   */
  void awaitEveryNode(long version, Deadline deadline) {
    Deadline lease = Deadline.after(settings.sessionTimeout());
    Set<URI> told = new HashSet<>(Set.of(settings.self()));
    while (!lease.hasPassed()) {
      Set<URI> live = members.live(deadline);
      live.stream()
          .filter(
              node ->
                  !told.contains(node)
                      && router.hasReadCatalog(node, version, deadline.atMost(lease.remaining())))
          .forEach(told::add);
      if (told.containsAll(live)) {
        return;
      }
      deadline.check();
      Waits.beforeRetry(RECHECK, lease);
    }
  }

  /** Waits until the table uses this definition and, after a change of TTL, its indexes do too. */
  private void awaitSettled(Table table, Deadline deadline) {
    while (!visibility.awaitAdopted(table, deadline).values().stream()
        .allMatch(TableStore.Progress::settled)) {
      deadline.check();
      Waits.beforeRetry(RECHECK, deadline);
    }
    if (table.storedIndexes().stream().noneMatch(index -> index.state() == Index.State.BUILDING)) {
      visibility.awaitIndexes(table, deadline);
    }
  }

  private static Optional<Table> tableOf(Optional<CatalogChange> change) {
    return change
        .filter(CatalogChange.PutTable.class::isInstance)
        .map(put -> ((CatalogChange.PutTable) put).table());
  }
}
