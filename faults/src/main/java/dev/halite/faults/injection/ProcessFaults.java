package dev.halite.faults.injection;

import dev.halite.faults.processes.NodeProcess;
import dev.halite.faults.processes.Timeouts;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Nodes that die, freeze, come and go. */
final class ProcessFaults {
  private ProcessFaults() {}

  static String kill(FaultContext scene) throws IOException {
    scene.crash();
    return "killed";
  }

  static String killAll(FaultContext scene) throws IOException {
    List<NodeProcess> nodes = scene.cluster().running();
    nodes.forEach(NodeProcess::kill);
    scene.cluster().startTogether(nodes);
    return "killed with every other node";
  }

  static String killInIngest(FaultContext scene) throws IOException {
    scene.writes().burstOfEvents(scene.random());
    Timeouts.letPass(scene.random(), 300);
    scene.crash();
    return "killed just after a burst of events";
  }

  /** Reads wait in the node's sockets, to meet it in the moment when it wakes. */
  static String pause(FaultContext scene) throws IOException {
    scene.victim().pause();
    scene.awaitTakeover();
    scene.writes().addColumn(scene.survivor()).join();
    List<CompletableFuture<Void>> reads =
        FaultContext.begin(scene.reads().eachUnwaiting(scene.victim()));
    scene.writes().raiseAll(scene.survivor());
    scene.victim().resume();
    reads.forEach(CompletableFuture::join);
    return "paused until its partitions had moved and the table had changed";
  }

  static String joinAndLeave(FaultContext scene) throws IOException {
    NodeProcess joiner = scene.cluster().spare();
    joiner.start();
    Timeouts.letPass(scene.random(), 3000);
    scene.victim().shutDown();
    return "shut down after " + joiner.name() + " had joined";
  }
}
