package dev.halite.faults.injection;

import dev.halite.faults.processes.NodeProcess;
import dev.halite.faults.processes.Timeouts;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** DDL that races or is interrupted, mostly on an index whose entries move between partitions. */
final class DefinitionFaults {
  private static final String DROP_INDEX = "DROP INDEX IF EXISTS moving ON tallies";
  private static final String DROP_TABLE = "DROP TABLE IF EXISTS scratch";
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
    boolean table = context.random().nextBoolean();
    String drop = table ? DROP_TABLE : DROP_INDEX;
    context
        .calls()
        .untilAnswered(
            context.survivor(),
            table
                ? "CREATE TABLE IF NOT EXISTS scratch (id INT PRIMARY KEY) PARTITIONS 2"
                : createIndex(context));
    CompletableFuture<Boolean> dropping = context.calls().begin(context.victim(), drop);
    Timeouts.sleepUpTo(context.random(), 200);
    context.crash();
    if (!dropping.join()) {
      context.calls().untilAnswered(context.survivor(), drop);
    }
    return "killed during " + drop;
  }

  static String race(FaultContext context) {
    List<CompletableFuture<?>> changes = new ArrayList<>();
    for (NodeProcess node : context.cluster().running()) {
      changes.add(context.writes().addColumn(node));
      changes.add(
          context
              .calls()
              .begin(node, context.random().nextBoolean() ? createIndex(context) : DROP_INDEX));
    }
    changes.forEach(CompletableFuture::join);
    return "raced every other node to add columns, and to create or drop an index";
  }

  private static String createIndex(FaultContext context) {
    return CREATE_INDEX.get(context.random().nextInt(CREATE_INDEX.size()));
  }
}
