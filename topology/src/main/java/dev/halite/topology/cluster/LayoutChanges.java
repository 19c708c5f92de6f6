package dev.halite.topology.cluster;

import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.CatalogChange;
import dev.halite.config.catalog.LayoutChange;
import dev.halite.config.catalog.Table;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.limits.Deadline;
import dev.halite.topology.barriers.VisibilityWaiter;
import dev.halite.topology.catalog.CatalogLog;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Finishes changes of layout in the background, and drops the hidden tables that they leave. One
 * node does this at a time, and another goes on from the catalog if that node is lost.
 */
public final class LayoutChanges {
  private static final Logger LOG = LoggerFactory.getLogger(LayoutChanges.class);
  private static final Duration DROP_LIMIT = Duration.ofSeconds(30);

  private final CatalogLog log;
  private final VisibilityWaiter visibility;
  private final LayoutPhases phases;
  private final Executor background;
  private final Clock clock;
  private final Set<Long> busyTables = ConcurrentHashMap.newKeySet();

  public LayoutChanges(LayoutPhases phases, Executor background, Clock clock) {
    this.log = phases.definitions().log();
    this.visibility = phases.visibility();
    this.phases = phases;
    this.background = background;
    this.clock = clock;
  }

  /** Whether {@link #resume} would start a job. */
  public boolean isDue() {
    Catalog catalog = log.latest();
    return catalog.tables().stream()
        .anyMatch(table -> isUnfinished(table, catalog) && !busyTables.contains(table.id()));
  }

  /** Starts a separate job for each table with unfinished work, so none delays another. */
  public void resume() {
    Catalog catalog = log.latest();
    for (Table table : catalog.tables()) {
      if (isUnfinished(table, catalog) && busyTables.add(table.id())) {
        background.execute(() -> finish(table.id()));
      }
    }
  }

  private void finish(long tableId) {
    try {
      for (Optional<Table> table = unfinished(tableId);
          table.isPresent();
          table = unfinished(tableId)) {
        if (table.get().isHidden()) {
          drop(table.get());
        } else {
          phases.advance(table.get());
        }
      }
    } catch (HaliteException e) {
      LOG.debug("The change of layout of table {} will be tried again", tableId, e);
    } finally {
      busyTables.remove(tableId);
    }
  }

  /** A shadow's topics must stay until no task writes to them. */
  private void drop(Table hidden) {
    Deadline deadline = Deadline.after(DROP_LIMIT);
    if (hidden.isShadow()) {
      log.latest()
          .findCurrent(hidden)
          .ifPresent(current -> visibility.awaitAdopted(current, deadline));
    }
    log.change(
        catalog ->
            catalog
                .findTable(hidden.id())
                .filter(Table::isHidden)
                .map(table -> new CatalogChange.DropTable(table.id())),
        deadline);
  }

  private Optional<Table> unfinished(long tableId) {
    Catalog catalog = log.latest();
    return catalog.findTable(tableId).filter(table -> isUnfinished(table, catalog));
  }

  private boolean isUnfinished(Table table, Catalog catalog) {
    if (!table.isHidden()) {
      return table.isChanging(LayoutChange.Phase::isRunning);
    }
    Table current = catalog.findCurrent(table).orElse(null);
    LayoutChange running =
        current != null && current.isChanging(LayoutChange.Phase::isRunning)
            ? current.change()
            : null;
    if (running != null && (running.targetId() == table.id() || running.originId() == table.id())) {
      return false;
    }
    // A retired table redirects to the next one, so the oldest goes first.
    return table.isShadow()
        || (clock.millis() - table.changedAt() >= LayoutChange.RETIREMENT.toMillis()
            && catalog.predecessorsOf(table).stream().noneMatch(other -> other.id() < table.id()));
  }
}
