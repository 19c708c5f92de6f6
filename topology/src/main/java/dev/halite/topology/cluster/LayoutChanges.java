package dev.halite.topology.cluster;

import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.CatalogChange;
import dev.halite.config.catalog.LayoutChange;
import dev.halite.config.catalog.Table;
import dev.halite.config.limits.Deadline;
import dev.halite.topology.barriers.VisibilityWaiter;
import dev.halite.topology.catalog.CatalogLog;
import java.time.Clock;
import java.time.Duration;
import java.util.concurrent.Executor;

/**
 * Finishes changes of layout in the background, and drops the hidden tables that they leave. One
 * node does this at a time, and another goes on from the catalog if that node is lost.
 */
public final class LayoutChanges {

  private static final Duration DROP_LIMIT = Duration.ofSeconds(30);

  private final CatalogLog log;
  private final VisibilityWaiter visibility;
  private final LayoutPhases phases;

  private final Clock clock;
  private final TableJobs jobs;

  public LayoutChanges(LayoutPhases phases, Executor background, Clock clock) {
    this.log = phases.definitions().log();
    this.visibility = phases.visibility();
    this.phases = phases;

    this.clock = clock;
    jobs = new TableJobs(log, background, this::isUnfinished, this::step);
  }

  /** Whether {@link #resume} would start a job. */
  public boolean isDue() {
    return jobs.isDue();
  }

  /** Starts a job for each table with unfinished changes. */
  public void resume() {
    jobs.resume();
  }

  private void step(Table table) {
    if (table.isHidden()) {
      drop(table);
    } else {
      phases.advance(table);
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
