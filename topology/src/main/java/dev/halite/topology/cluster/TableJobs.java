package dev.halite.topology.cluster;

import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.Table;
import dev.halite.config.errors.HaliteException;
import dev.halite.topology.catalog.CatalogLog;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Finishes one kind of work that the catalog records for tables. Each table gets a job of its own,
 * so none delays another.
 */
final class TableJobs {
  private static final Logger LOG = LoggerFactory.getLogger(TableJobs.class);

  private final CatalogLog log;
  private final Executor background;
  private final BiPredicate<Table, Catalog> isUnfinished;
  private final Consumer<Table> step;
  private final Set<Long> busyTables = ConcurrentHashMap.newKeySet();

  /** A step is repeated while its table is unfinished. If it throws, the next resume goes on. */
  TableJobs(
      CatalogLog log,
      Executor background,
      BiPredicate<Table, Catalog> isUnfinished,
      Consumer<Table> step) {
    this.log = log;
    this.background = background;
    this.isUnfinished = isUnfinished;
    this.step = step;
  }

  /** Whether {@link #resume} would start a job. */
  boolean isDue() {
    Catalog catalog = log.latest();
    return catalog.tables().stream()
        .anyMatch(table -> isUnfinished.test(table, catalog) && !busyTables.contains(table.id()));
  }

  /** Starts a job for each unfinished table that has none. */
  void resume() {
    Catalog catalog = log.latest();
    for (Table table : catalog.tables()) {
      if (isUnfinished.test(table, catalog) && busyTables.add(table.id())) {
        background.execute(() -> finish(table.id()));
      }
    }
  }

  private void finish(long tableId) {
    try {
      for (Optional<Table> table = unfinished(tableId);
          table.isPresent();
          table = unfinished(tableId)) {
        step.accept(table.get());
      }
    } catch (HaliteException e) {
      LOG.debug("The change of table {} will be tried again", tableId, e);
    } finally {
      busyTables.remove(tableId);
    }
  }

  private Optional<Table> unfinished(long tableId) {
    Catalog catalog = log.latest();
    return catalog.findTable(tableId).filter(table -> isUnfinished.test(table, catalog));
  }
}
