package dev.halite.topology.sources;

import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.Table;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.limits.Deadline;
import dev.halite.config.sources.Source;
import dev.halite.stores.partition.SourceReport;
import dev.halite.stores.partition.TableStore;
import dev.halite.topology.requests.PartitionRequest;
import dev.halite.topology.requests.PartitionResponse;
import dev.halite.topology.routing.Router;
import dev.halite.topology.streams.Pipelines;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Watches this node's table partitions for source records that were refused or are waiting, and
 * pauses the source if that is due.
 */
final class SourceGuard {
  private static final Logger LOG = LoggerFactory.getLogger(SourceGuard.class);
  private static final Duration LIMIT = Duration.ofMinutes(10);

  /** A table whose sources have read nothing for this many rounds is checked only as often. */
  private static final int QUIET_ROUNDS = 15;

  private static final PartitionRequest ANY_DEFINITION = new PartitionRequest.Adopt(-1);

  private final SourceVisibility visibility;
  private final Pipelines pipelines;
  private final Executor background;
  private final Set<Long> busyTables = ConcurrentHashMap.newKeySet();
  private final Map<Long, LocalReports> checked = new ConcurrentHashMap<>();
  private Map<Long, LocalReports> seen = Map.of();
  private Map<Long, Activity> activities = Map.of();
  private long round;

  /** A table's version and its sources' offsets, and the round in which they last changed. */
  private record Activity(long tableVersion, long offsets, long round) {}

  /** The reports of a table's local partitions on its running sources, at one table version. */
  private record LocalReports(long tableVersion, List<SourceReports> sources) {
    Set<Long> waitingSince() {
      return sources.stream()
          .flatMap(each -> each.oldestWaiting().stream())
          .map(SourceReport.Waiting::since)
          .collect(Collectors.toSet());
    }

    boolean hasRefusals() {
      return sources.stream().anyMatch(each -> each.refusedBytes() > 0);
    }
  }

  SourceGuard(SourceVisibility visibility, Pipelines pipelines, Executor background) {
    this.visibility = visibility;
    this.pipelines = pipelines;
    this.background = background;
  }

  /** Called about once a second, by one thread. */
  void check(Catalog catalog) {
    Map<Long, LocalReports> byTable = new HashMap<>();
    Map<Long, Activity> active = new HashMap<>();
    round++;
    for (Table table : catalog.tables()) {
      List<Source> running =
          table.sources().stream().filter(source -> source.pauseReason() == null).toList();
      if (!running.isEmpty()) {
        Activity activity = activityOf(table, running);
        active.put(table.id(), activity);
        LocalReports last = seen.get(table.id());
        if (last != null && isQuiet(table, activity, last)) {
          byTable.put(table.id(), last);
          continue;
        }
        List<TableStore.Progress> local = localProgressOf(table);
        LocalReports reports =
            new LocalReports(
                table.version(),
                running.stream().map(source -> SourceReports.of(source, local)).toList());
        byTable.put(table.id(), reports);
        boolean stillWaits =
            last != null && !Collections.disjoint(last.waitingSince(), reports.waitingSince());
        if ((stillWaits || (reports.hasRefusals() && !reports.equals(checked.get(table.id()))))
            && busyTables.add(table.id())) {
          background.execute(() -> inspect(table, reports, stillWaits));
        }
      }
    }
    seen = byTable;
    activities = active;
    checked.keySet().retainAll(byTable.keySet());
  }

  private Activity activityOf(Table table, List<Source> running) {
    long offsets =
        running.stream()
            .flatMap(source -> visibility.services().positions().allOf(source).stream())
            .mapToLong(SourcePosition::offset)
            .sum();
    Activity last = activities.get(table.id());
    return last != null && last.tableVersion() == table.version() && last.offsets() == offsets
        ? last
        : new Activity(table.version(), offsets, round);
  }

  private boolean isQuiet(Table table, Activity activity, LocalReports last) {
    return round - activity.round() > QUIET_ROUNDS
        && (round + table.id()) % QUIET_ROUNDS != 0
        && last.waitingSince().isEmpty();
  }

  private void inspect(Table table, LocalReports reports, boolean stillWaits) {
    Deadline deadline = Deadline.after(LIMIT);
    try {
      Collection<TableStore.Progress> partitions =
          visibility.broadcasts().progress(table, deadline);
      reports
          .sources()
          .forEach(
              each -> visibility.checkRefusals(table, each.source(), partitions, false, deadline));
      checked.put(table.id(), reports);
      if (stillWaits) {
        visibility.await(table, false, deadline);
      }
    } catch (HaliteException failure) {
      LOG.debug("The sources of table {} will be checked again", table.name(), failure);
    } finally {
      busyTables.remove(table.id());
    }
  }

  private List<TableStore.Progress> localProgressOf(Table table) {
    Router.Target all = Router.Target.all(table, null);
    try {
      return pipelines.find(all.pipeline()).stream()
          .flatMap(pipeline -> pipeline.ownersOf(all.address(), all.partitions()).values().stream())
          .map(
              task ->
                  ((PartitionResponse.TableProgress)
                          task.answer(ANY_DEFINITION, Deadline.after(Duration.ZERO)))
                      .progress())
          .toList();
    } catch (HaliteException moving) {
      return List.of();
    }
  }
}
