package dev.halite.topology.sources;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.Table;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.indexes.Index;
import dev.halite.config.limits.Deadline;
import dev.halite.topology.barriers.VisibilityWaiter;
import dev.halite.topology.catalog.CatalogLog;
import dev.halite.topology.kafka.Address;
import dev.halite.topology.kafka.PipelineId;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A node's {@link SourceWindow} for each pool of tables, and the barriers that credit them. */
final class SourceWindows {
  private static final Logger LOG = LoggerFactory.getLogger(SourceWindows.class);
  private static final Duration BACKLOG = Duration.ofSeconds(1);
  private static final Duration TABLE_LIMIT = Duration.ofSeconds(30);
  private static final Duration INDEX_LIMIT = Duration.ofSeconds(5);

  /** How long indexes are not waited for once they have failed to answer. They may be restoring. */
  private static final Duration INDEX_PAUSE = Duration.ofSeconds(10);

  private final CatalogLog catalog;
  private final VisibilityWaiter visibility;
  private final Executor background;
  private final Duration target;
  private final Map<Long, Pool> pools = new ConcurrentHashMap<>();

  /** A write waits for two commits even without a backlog, which the window must cover too. */
  SourceWindows(
      CatalogLog catalog,
      VisibilityWaiter visibility,
      Executor background,
      Duration commitInterval) {
    this.catalog = catalog;
    this.visibility = visibility;
    this.background = background;
    this.target = BACKLOG.plus(commitInterval.multipliedBy(2));
  }

  /** Empty for a table with a pool of its own, whose backlog delays nobody else. */
  Optional<SourceWindow.Share> shareOf(Table table) {
    return table
        .tenancyOf(table.id())
        .map(
            tenancy ->
                pools.computeIfAbsent(tenancy.pool(), id -> new Pool()).window.shareOf(table.id()));
  }

  void tick() {
    pools.values().forEach(pool -> pool.window.tick());
  }

  void forgetDropped(Catalog latest) {
    pools.keySet().removeIf(latest::isGone);
    pools.values().forEach(pool -> pool.window.forget(latest::isGone));
  }

  private final class Pool {
    private final SourceWindow window =
        new SourceWindow(target, probe -> background.execute(() -> send(probe)));
    private volatile Deadline indexPause = Deadline.after(Duration.ZERO);

    /** Tenants share their shards' logs, so one barrier in each shard passes all their records. */
    private void send(SourceWindow.Probe probe) {
      long start = System.nanoTime();
      try {
        List<Table> tables =
            probe.tables().stream().flatMap(id -> catalog.latest().findTable(id).stream()).toList();
        Deadline deadline = Deadline.after(TABLE_LIMIT);
        covering(tables, table -> List.of(Address.of(table)))
            .forEach(table -> visibility.awaitTable(table, deadline));
        if (indexPause.hasPassed()) {
          awaitIndexes(tables);
        }
        window.passed(probe, Duration.ofNanos(System.nanoTime() - start));
      } catch (RuntimeException failure) {
        LOG.debug("A pool's backlog will be measured again", failure);
        window.failed();
      }
    }

    private void awaitIndexes(List<Table> tables) {
      Deadline deadline = Deadline.after(INDEX_LIMIT);
      try {
        covering(tables, SourceWindows::sharedIndexesOf)
            .forEach(table -> visibility.awaitIndexes(table, deadline));
      } catch (HaliteException failure) {
        LOG.debug("A pool's indexes will not hold its sources for a while", failure);
        indexPause = Deadline.after(INDEX_PAUSE);
      }
    }
  }

  /**
   * None if an index has a pool of its own, since its delay must not hold other tables' sources.
   */
  private static List<Address> sharedIndexesOf(Table table) {
    List<Address> all =
        table.storedIndexes().stream()
            .filter(Index::hasTopic)
            .map(index -> Address.of(table, index))
            .toList();
    return all.stream().allMatch(Address::isShared) ? all : List.of();
  }

  /** A few of the tables, whose objects lie in every shard in which those of any do. */
  private static List<Table> covering(List<Table> tables, Function<Table, List<Address>> objects) {
    SetMultimap<PipelineId, Integer> covered = HashMultimap.create();
    List<Table> chosen = new ArrayList<>();
    for (Table table : tables) {
      int before = covered.size();
      for (Address object : objects.apply(table)) {
        IntStream.range(0, object.partitions())
            .forEach(each -> covered.put(object.pipeline(), object.shardOf(each)));
      }
      if (covered.size() > before) {
        chosen.add(table);
      }
    }
    return chosen;
  }
}
