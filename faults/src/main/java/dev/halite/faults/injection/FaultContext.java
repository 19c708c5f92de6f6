package dev.halite.faults.injection;

import dev.halite.faults.load.ClientLoad;
import dev.halite.faults.load.NodeCalls;
import dev.halite.faults.load.QuiescentChecks;
import dev.halite.faults.load.ReadOperations;
import dev.halite.faults.load.SideTables;
import dev.halite.faults.load.WriteOperations;
import dev.halite.faults.processes.Cluster;
import dev.halite.faults.processes.NodeProcess;
import dev.halite.faults.topics.ClusterTopics;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;

/**
 * The cluster and the clients that a fault uses.
 *
 * @param victim the running node that the fault affects
 * @param random for all of the fault's random choices
 */
public record FaultContext(
    Cluster cluster,
    ClusterTopics topics,
    NodeCalls calls,
    WriteOperations writes,
    ReadOperations reads,
    SideTables sides,
    QuiescentChecks checks,
    ClientLoad load,
    NodeProcess victim,
    Random random) {
  /** Runs each request on a thread of its own. */
  static List<CompletableFuture<Void>> begin(List<Runnable> requests) {
    return requests.stream()
        .map(request -> CompletableFuture.runAsync(request, work -> new Thread(work).start()))
        .toList();
  }

  NodeProcess survivor() {
    return cluster.otherThan(victim);
  }

  /** Returns once every partition has taken a write and answered, without the victim. */
  void awaitTakeover() {
    writes.raiseAll(survivor());
    reads.awaitAnswers(survivor());
  }

  /** Kills the victim, and starts it again: at once, or only when its partitions have moved. */
  void crash() throws IOException {
    victim.kill();
    if (random.nextInt(3) == 0) {
      awaitTakeover();
    }
    victim.start();
  }
}
