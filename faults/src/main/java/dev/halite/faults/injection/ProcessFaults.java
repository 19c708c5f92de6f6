package dev.halite.faults.injection;

import dev.halite.faults.processes.NodeProcess;
import dev.halite.faults.processes.Patience;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Nodes that die, freeze, come and go. */
final class ProcessFaults {
  private ProcessFaults() {}

  static String kill(Scene scene) throws IOException {
    scene.crash();
    return "killed";
  }

  static String killAll(Scene scene) throws IOException {
    List<NodeProcess> nodes = scene.cluster().running();
    nodes.forEach(NodeProcess::kill);
    scene.cluster().startTogether(nodes);
    return "killed with every other node";
  }

  static String killInIngest(Scene scene) throws IOException {
    scene.writes().burstOfEvents(scene.random());
    Patience.letPass(scene.random(), 300);
    scene.crash();
    return "killed just after a burst of events";
  }

  /** Reads wait in the node's sockets, to meet it in the moment when it wakes. */
  static String pause(Scene scene) throws IOException {
    scene.victim().pause();
    scene.awaitTakeover();
    scene.writes().addColumn(scene.survivor()).join();
    List<CompletableFuture<Void>> reads = Scene.begin(scene.reads().eachUnwaiting(scene.victim()));
    scene.writes().raiseAll(scene.survivor());
    scene.victim().resume();
    reads.forEach(CompletableFuture::join);
    return "paused until its partitions had moved and the table had changed";
  }

  static String joinAndLeave(Scene scene) throws IOException {
    NodeProcess joiner = scene.cluster().spare();
    joiner.start();
    Patience.letPass(scene.random(), 3000);
    scene.victim().shutDown();
    return "shut down after " + joiner.name() + " had joined";
  }
}
