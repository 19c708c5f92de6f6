package dev.halite.topology.cluster;

import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.CatalogChange;
import dev.halite.config.catalog.IndexUpgrades;
import dev.halite.config.catalog.Table;
import dev.halite.config.indexes.Index;
import dev.halite.config.limits.Deadline;
import dev.halite.stores.partition.TableStore;
import dev.halite.topology.barriers.VisibilityWaiter;
import dev.halite.topology.catalog.CatalogLog;
import dev.halite.topology.kafka.Waits;
import java.time.Clock;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * Finishes index statements in the background. A BUILDING index takes its goal state once it is
 * backfilled, or is disabled if the backfill fails. A filled successor replaces its index. A
 * dropped index's topic is released once no task writes to it. The steps of {@link IndexUpgrades}
 * also run here. Every node does this work, so it survives the loss of any node; the catalog
 * accepts only the first of equal changes.
 */
public final class IndexChanges {

  private static final Duration STEP_LIMIT = Duration.ofMinutes(10);
  private static final Duration RECHECK = Duration.ofMillis(50);

  private final CatalogLog log;
  private final VisibilityWaiter visibility;

  private final Clock clock;
  private final TableJobs jobs;

  public IndexChanges(
      CatalogLog log, VisibilityWaiter visibility, Executor background, Clock clock) {
    this.log = log;
    this.visibility = visibility;

    this.clock = clock;
    jobs = new TableJobs(log, background, this::isUnfinished, this::step);
  }

  /** Starts a job for each table with unfinished changes. */
  public void resume() {
    jobs.resume();
  }

  private void step(Table table) {
    Deadline deadline = Deadline.after(STEP_LIMIT);
    if (changeOfTwins(log.latest(), table.id()).isPresent()) {
      log.change(catalog -> changeOfTwins(catalog, table.id()), deadline);
      return;
    }
    Collection<TableStore.Progress> partitions = visibility.awaitAdopted(table, deadline).values();
    Set<Long> filled =
        table.storedIndexes().stream()
            .filter(index -> index.state() == Index.State.BUILDING)
            .map(Index::id)
            .filter(
                id ->
                    partitions.stream().noneMatch(progress -> progress.backfills().containsKey(id)))
            .collect(Collectors.toSet());
    Set<Long> unfillable =
        partitions.stream()
            .flatMap(progress -> progress.unfillable().stream())
            .collect(Collectors.toSet());
    if (!table.retiredIndexes().isEmpty()) {
      log.change(
          catalog ->
              catalog
                  .findTable(table.id())
                  .filter(table::equals)
                  .map(same -> new CatalogChange.ForgetRetiredIndexes(same.id())),
          deadline);
    } else if (!unfillable.isEmpty()) {
      change(table, unfillable, index -> onceUnfillable(table, index), deadline);
    } else if (filled.isEmpty()) {
      Waits.beforeRetry(RECHECK, deadline);
    } else {
      visibility.awaitIndexes(table, deadline);
      change(table, filled, IndexChanges::onceFilled, deadline);
    }
  }

  private static Index onceFilled(Index index) {
    return index.state() == Index.State.BUILDING ? index.in(index.goal()) : index.swapped();
  }

  /**
   * A failed replacement changes nothing. A failed upgrade would be tried for ever, so its index is
   * disabled.
   */
  private static Index onceUnfillable(Table table, Index index) {
    return index.isFilled() && !IndexUpgrades.isUpgrading(table, index)
        ? index.withTwin(null)
        : index.in(Index.State.DISABLED);
  }

  private Optional<CatalogChange> changeOfTwins(Catalog catalog, long tableId) {
    return catalog
        .findTable(tableId)
        .flatMap(
            table ->
                Optional.of(IndexUpgrades.withDueTwins(catalog, table, clock.millis()))
                    .filter(changed -> !changed.equals(table)))
        .map(CatalogChange.PutTable::new);
  }

  private void change(Table table, Set<Long> ids, UnaryOperator<Index> edit, Deadline deadline) {
    log.change(
        catalog -> catalog.findTable(table.id()).flatMap(latest -> edited(latest, ids, edit)),
        deadline);
  }

  /** Edits each index that is being backfilled, if its id or its successor's is in {@code ids}. */
  private static Optional<CatalogChange> edited(
      Table table, Set<Long> ids, UnaryOperator<Index> edit) {
    List<Index> indexes =
        table.indexes().stream()
            .map(index -> isFillingAny(index, ids) ? edit.apply(index) : index)
            .toList();
    return indexes.equals(table.indexes())
        ? Optional.empty()
        : Optional.of(new CatalogChange.PutTable(table.withIndexes(indexes)));
  }

  /** Another node may have finished the index since the ids were gathered. */
  private static boolean isFillingAny(Index index, Set<Long> ids) {
    Index filling = index.latest();
    return filling.state() == Index.State.BUILDING && ids.contains(filling.id());
  }

  private boolean isUnfinished(Table table, Catalog catalog) {
    return !table.retiredIndexes().isEmpty()
        || table.storedIndexes().stream().anyMatch(index -> index.state() == Index.State.BUILDING)
        || changeOfTwins(catalog, table.id()).isPresent();
  }
}
