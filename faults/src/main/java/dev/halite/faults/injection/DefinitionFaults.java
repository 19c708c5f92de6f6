package dev.halite.faults.injection;

import dev.halite.config.catalog.Table;
import dev.halite.connectors.client.Ack;
import dev.halite.faults.load.SideTable;
import dev.halite.faults.processes.NodeProcess;
import dev.halite.faults.processes.Timeouts;
import dev.halite.faults.topics.ClusterTopics;
import dev.halite.faults.topics.TopicReader;
import dev.halite.topology.kafka.Address;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** DDL that races or is interrupted, mostly on an index whose entries move between partitions. */
final class DefinitionFaults {
  private static final String DROP_INDEX = "DROP INDEX IF EXISTS moving ON tallies";
  private static final int EVENTS_IN_FLIGHT = 500;

  /** Enough that a shard sends its tombstones in several steps. */
  private static final int PURGED_ROWS = 40_000;

  private static final List<String> CREATE_INDEX =
      List.of(
          "CREATE INDEX IF NOT EXISTS moving ON tallies (hash32(n), n) INCLUDE (tally) PARTITIONS 2"
              + " ASYNC",
          "CREATE INDEX IF NOT EXISTS moving USING SEARCH ON tallies (tally, n) PARTITION BY"
              + " hash(n) PARTITIONS 2 ASYNC");

  private DefinitionFaults() {}

  static String killInBackfill(FaultContext context) throws IOException {
    context.calls().untilAnswered(context.survivor(), DROP_INDEX);
    context.calls().untilAnswered(context.victim(), createIndex(context));
    Timeouts.sleepUpTo(context.random(), 200);
    context.crash();
    return "killed while an index was BUILDING";
  }

  static String killInDrop(FaultContext context) throws IOException {
    if (context.random().nextBoolean()) {
      context.calls().untilAnswered(context.survivor(), createIndex(context));
      killDuring(context, DROP_INDEX);
      return "killed during " + DROP_INDEX;
    }
    SideTable table = context.sides().anyPassing(context.random());
    table.recreate(
        context.survivor(),
        drop -> {
          table.produce(EVENTS_IN_FLIGHT);
          killDuring(context, drop);
        });
    return "killed during the drop of " + table.name() + ", which was then created again";
  }

  /** Kills the victim when the first tombstone of a dropped table, or of its index, is logged. */
  static String killInPurge(FaultContext context) throws IOException {
    SideTable table = context.sides().anyPassing(context.random());
    table.insert(context.victim(), PURGED_ROWS, Ack.VISIBLE);
    Table defined = context.topics().table(table.name());
    boolean ofIndex = context.random().nextBoolean();
    Address tenant = Address.of(defined, ofIndex ? defined.index(SideTable.INDEX) : null);
    try (TopicReader log = context.topics().read(ClusterTopics.logOf(tenant.pipeline()))) {
      log.readToEnd(earlier -> {});
      table.recreate(
          context.survivor(),
          drop -> {
            CompletableFuture<?> dropping =
                FaultContext.begin(
                        List.of(() -> context.calls().untilAnswered(context.survivor(), drop)))
                    .get(0);
            log.await(
                "a tombstone of " + table.name(),
                record -> record.value() == null && Address.tenantOf(record.key()) == tenant.id());
            context.crash();
            dropping.join();
          });
    }
    return "killed at the first tombstone of the dropped "
        + (ofIndex ? "index of " : "table ")
        + table.name();
  }

  static String race(FaultContext context) throws IOException {
    List<CompletableFuture<?>> changes = new ArrayList<>();
    for (NodeProcess node : context.cluster().running()) {
      changes.add(context.writes().addColumn(node));
      changes.add(
          context
              .calls()
              .begin(node, context.random().nextBoolean() ? createIndex(context) : DROP_INDEX));
    }
    SideTable table = context.sides().anyPassing(context.random());
    table.recreate(context.victim(), drop -> context.calls().untilAnswered(context.victim(), drop));
    changes.forEach(CompletableFuture::join);
    return "raced every other node to add columns and to create or drop an index, and recreated "
        + table.name();
  }

  private static void killDuring(FaultContext context, String drop) throws IOException {
    CompletableFuture<Boolean> dropping = context.calls().begin(context.victim(), drop);
    Timeouts.sleepUpTo(context.random(), 200);
    context.crash();
    if (!dropping.join()) {
      context.calls().untilAnswered(context.survivor(), drop);
    }
  }

  private static String createIndex(FaultContext context) {
    return CREATE_INDEX.get(context.random().nextInt(CREATE_INDEX.size()));
  }
}
