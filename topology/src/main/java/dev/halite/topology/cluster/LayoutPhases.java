package dev.halite.topology.cluster;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Ints;
import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.CatalogChange;
import dev.halite.config.catalog.LayoutChange;
import dev.halite.config.catalog.LayoutChange.Phase;
import dev.halite.config.catalog.Table;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.indexes.Index;
import dev.halite.config.limits.Deadline;
import dev.halite.config.sources.Source;
import dev.halite.stores.partition.CopyFaults;
import dev.halite.stores.partition.TableStore;
import dev.halite.topology.barriers.VisibilityWaiter;
import dev.halite.topology.changes.ChangeProgress;
import dev.halite.topology.kafka.KafkaClients;
import dev.halite.topology.kafka.TopicNames;
import dev.halite.topology.kafka.Waits;
import dev.halite.topology.sources.SourcePipelines;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Takes a table's {@link LayoutChange} from its phase to the next. A phase keeps no state outside
 * the catalog and the stores, so any node can repeat it. Each result is logged only if the table is
 * still as the phase found it.
 */
public record LayoutPhases(
    KafkaClients kafka,
    TopicNames names,
    ClusterDefinitions definitions,
    VisibilityWaiter visibility,
    SourcePipelines feeds,
    ChangeProgress publishers) {
  private static final Logger LOG = LoggerFactory.getLogger(LayoutPhases.class);
  private static final Duration STEP_LIMIT = Duration.ofMinutes(10);
  private static final Duration LOG_LIMIT = Duration.ofSeconds(30);
  private static final Duration DRAIN_LIMIT = Duration.ofSeconds(15);
  private static final Duration RECHECK = Duration.ofMillis(20);
  private static final Duration RETRY = Duration.ofSeconds(1);

  /** How long statements wait at a sealed table before it is opened again. */
  private static final Duration SEAL_LIMIT = Duration.ofMillis(1500);

  /** Later attempts get longer limits, so that a slow cluster finishes too. */
  private static final int STRICT_ATTEMPTS = 3;

  private static final int MOST_LIMIT_FACTOR = 20;

  /** Rounds of barriers for a mirror's record to reach its row, through a handover and a move. */
  private static final int MIRROR_HOPS = 5;

  /** Throws if the cluster cannot answer; the phase is then tried again. */
  void advance(Table table) {
    LayoutChange change = requireNonNull(table.change());
    if (change.phase() == Phase.FINISHING) {
      finish(table, change);
      return;
    }
    ShadowWatch watch =
        definitions
            .lastKnown()
            .findTable(change.targetId())
            .map(shadow -> new ShadowWatch(visibility, table, shadow))
            .orElse(null);
    if (watch == null) {
      return;
    } else if (change.phase() == Phase.COPYING) {
      copy(table, watch);
      return;
    }
    int factor =
        Ints.constrainToRange(change.attempt() - STRICT_ATTEMPTS + 1, 1, MOST_LIMIT_FACTOR);
    Deadline deadline =
        within(
            (change.phase() == Phase.DRAINING ? DRAIN_LIMIT : SEAL_LIMIT).multipliedBy(factor),
            table);
    try {
      if (change.phase() == Phase.DRAINING) {
        drain(table, watch, deadline);
      } else {
        swap(table, watch, deadline);
      }
    } catch (HaliteException failure) {
      String cause = deadline.hasPassed() ? "It took too long." : failure.getMessage();
      enter(
          table,
          Phase.COPYING,
          "Attempt %d to switch was given up in %s, and will be repeated. %s"
              .formatted(change.attempt(), change.phase(), cause));
    }
  }

  private void copy(Table table, ShadowWatch watch) {
    // An attempt holds up writers, so they get time to catch up before the next.
    pause(
        RETRY.multipliedBy(Math.min(requireNonNull(table.change()).attempt(), MOST_LIMIT_FACTOR)),
        table);
    CopyPacer pacer = new CopyPacer(kafka, names, visibility);
    while (true) {
      Deadline deadline = within(STEP_LIMIT, table);
      boolean stepped = pacer.step(table, () -> watch.awaitApplied(deadline), deadline);
      deadline.check();
      if (!stepped) {
        watch.catchUp(deadline);
      }
      List<String> faults = watch.lastingFaults(deadline);
      if (!faults.isEmpty()) {
        fail(table, faults);
        return;
      } else if (!stepped) {
        break;
      }
    }
    String obstacle = obstacleOf(table, watch.shadow(), within(STEP_LIMIT, table));
    String shown = requireNonNull(table.change()).message();
    if (obstacle == null) {
      enter(table, Phase.DRAINING, shown);
    } else {
      if (!obstacle.equals(shown)) {
        enter(table, Phase.COPYING, obstacle);
      }
      pause(RETRY, table);
    }
  }

  /**
   * Once every node has read this phase, no write is acknowledged before it is applied. So the
   * barriers that follow cover every write whose writer has stopped waiting.
   */
  private void drain(Table table, ShadowWatch watch, Deadline deadline) {
    definitions.awaitEveryNode(table.version(), deadline);
    for (Source source : table.sources()) {
      while (source.pauseReason() == null
          && !feeds
              .statements()
              .isHeld(
                  source,
                  requireNonNull(table.change()).sourceObstacle(),
                  within(LOG_LIMIT, table))) {
        if (deadline.hasPassed()) {
          enter(
              table,
              Phase.COPYING,
              "The switch waits for source %s to stop. SHOW SOURCES gives its state."
                  .formatted(source.name()));
          return;
        }
        Waits.beforeRetry(RECHECK, deadline);
      }
    }
    if (table.sources().stream().anyMatch(Source::isMirror)) {
      for (int hop = 1; hop < MIRROR_HOPS; hop++) {
        visibility.awaitTable(table, deadline);
      }
      new CopyPacer(kafka, names, visibility).copyTruncates(table, deadline);
    }
    watch.catchUp(deadline);
    String obstacle = obstacleOf(table, watch.shadow(), deadline);
    enter(table, obstacle == null ? Phase.SEALED : Phase.COPYING, obstacle);
  }

  /** A partition that has committed the seal has committed its last copies too. */
  private void swap(Table table, ShadowWatch watch, Deadline deadline) {
    visibility.awaitAdopted(table, deadline);
    watch.awaitApplied(deadline);
    CopyFaults faults = watch.faults(deadline);
    if (!faults.equals(CopyFaults.NONE)) {
      fail(table, Stream.concat(faults.losses().stream(), faults.collisions().stream()).toList());
      return;
    }
    // A row's changes must reach the change topic in order, and the shadow has a publisher of its
    // own.
    awaitPublished(table, deadline);
    definitions.awaitEveryNode(table.version(), deadline);
    log(table, new CatalogChange.SwapTables(table.id()));
  }

  private void finish(Table table, LayoutChange change) {
    Table retired = definitions.lastKnown().findTable(change.originId()).orElse(null);
    if (retired == null) {
      return;
    }
    Deadline deadline = within(STEP_LIMIT, table);
    visibility.awaitTable(retired, deadline);
    feeds.moveRejects(retired, table, deadline);
    visibility.awaitTable(table, deadline);
    if (change.republishes()) {
      // Old and new keys may be equal as bytes, so the tombstones are published before the rows.
      publishRows(retired, table);
      publishRows(table, table);
    }
    enter(table, Phase.DONE, null);
  }

  private void publishRows(Table scanned, Table current) {
    CopyPacer pacer = new CopyPacer(kafka, names, visibility);
    boolean stepped;
    do {
      Deadline deadline = within(STEP_LIMIT, current);
      stepped = pacer.step(scanned, () -> awaitPublished(scanned, deadline), deadline);
      deadline.check();
    } while (stepped);
    awaitPublished(scanned, within(STEP_LIMIT, current));
  }

  private void awaitPublished(Table table, Deadline deadline) {
    if (table.options().changeTopic() != null) {
      publishers.awaitPublished(table, deadline);
    }
  }

  /** What must end before a switch can be tried, if anything. */
  private @Nullable String obstacleOf(Table table, Table shadow, Deadline deadline) {
    for (TableStore.Progress partition : visibility.awaitAdopted(table, deadline).values()) {
      if (partition.hasSourceWork()) {
        return "The switch waits until a mirror has truncated or linked its rows.";
      } else if (partition.reports().values().stream()
          .anyMatch(report -> report.waiting() != null)) {
        return "The switch waits until no record of a mirror waits for another. SHOW SOURCES says"
            + " if one is stuck.";
      }
    }
    if (table.options().changeTopic() != null && publishers.of(table, deadline).failure() != null) {
      return "The switch waits for the change topic. SHOW CHANGE TOPICS gives its state.";
    }
    return shadow.storedIndexes().stream().anyMatch(index -> index.state() == Index.State.BUILDING)
        ? "The switch waits for an index of the copy."
        : null;
  }

  private void fail(Table table, List<String> faults) {
    String examples = faults.stream().limit(CopyFaults.MOST).collect(Collectors.joining(" "));
    enter(
        table,
        Phase.FAILED,
        examples
            + " There may be more such rows. Correct or delete them, and run the statement again.");
  }

  private void enter(Table table, Phase phase, @Nullable String message) {

    log(
        table,
        new CatalogChange.PutTable(
            table.withChange(requireNonNull(table.change()).in(phase, message))));
  }

  /**
   * An idle partition would not notice that its seal has ended, so it is asked to adopt the change.
   */
  private void log(Table table, CatalogChange change) {
    Catalog next =
        definitions
            .log()
            .change(
                catalog -> isAsIn(catalog, table) ? Optional.of(change) : Optional.empty(),
                Deadline.after(LOG_LIMIT));
    next.findCurrent(table)
        .map(Table::change)
        .ifPresent(
            now -> LOG.info("The change of layout of table {} is {}", table.name(), now.phase()));
    next.findTable(table.id())
        .filter(now -> table.isSealed() && !now.isSealed())
        .ifPresent(opened -> visibility.awaitAdopted(opened, Deadline.after(LOG_LIMIT)));
  }

  private void pause(Duration length, Table table) {
    for (Deadline end = within(length, table); !end.hasPassed(); ) {
      Waits.beforeRetry(RETRY, end);
    }
  }

  /** A deadline that also passes when the table changes, as it does if the change is cancelled. */
  private Deadline within(Duration limit, Table table) {
    return Deadline.after(limit, () -> !isAsIn(definitions.lastKnown(), table));
  }

  private static boolean isAsIn(Catalog catalog, Table table) {
    return catalog
        .findTable(table.id())
        .filter(now -> now.version() == table.version())
        .isPresent();
  }
}
