package dev.halite.faults.injection;

import dev.halite.faults.processes.NodeProcess;
import dev.halite.faults.processes.Timeouts;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Changes of definitions that race, or are cut off. They concern an index whose entries move. */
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

  static String killInBackfill(FaultContext scene) throws IOException {
    scene.calls().insist(scene.survivor(), DROP_INDEX);
    scene.calls().insist(scene.victim(), createIndex(scene));
    Timeouts.letPass(scene.random(), 200);
    scene.crash();
    return "killed while an index was BUILDING";
  }

  static String killInDrop(FaultContext scene) throws IOException {
    boolean table = scene.random().nextBoolean();
    String drop = table ? DROP_TABLE : DROP_INDEX;
    scene
        .calls()
        .insist(
            scene.survivor(),
            table
                ? "CREATE TABLE IF NOT EXISTS scratch (id INT PRIMARY KEY) PARTITIONS 2"
                : createIndex(scene));
    CompletableFuture<Boolean> dropping = scene.calls().begin(scene.victim(), drop);
    Timeouts.letPass(scene.random(), 200);
    scene.crash();
    if (!dropping.join()) {
      scene.calls().insist(scene.survivor(), drop);
    }
    return "killed during " + drop;
  }

  static String race(FaultContext scene) {
    List<CompletableFuture<?>> changes = new ArrayList<>();
    for (NodeProcess node : scene.cluster().running()) {
      changes.add(scene.writes().addColumn(node));
      changes.add(
          scene
              .calls()
              .begin(node, scene.random().nextBoolean() ? createIndex(scene) : DROP_INDEX));
    }
    changes.forEach(CompletableFuture::join);
    return "raced every other node to add columns, and to create or drop an index";
  }

  private static String createIndex(FaultContext scene) {
    return CREATE_INDEX.get(scene.random().nextInt(CREATE_INDEX.size()));
  }
}
