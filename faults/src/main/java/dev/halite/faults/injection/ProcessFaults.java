package dev.halite.faults.injection;

import dev.halite.faults.processes.NodeProcess;
import dev.halite.faults.processes.Timeouts;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Nodes that die, freeze, come and go. */
final class ProcessFaults {
  private ProcessFaults() {}

  static String kill(FaultContext context) throws IOException {
    context.crash();
    return "killed";
  }

  static String killAll(FaultContext context) throws IOException {
    List<NodeProcess> nodes = context.cluster().running();
    nodes.forEach(NodeProcess::kill);
    context.cluster().startTogether(nodes);
    return "killed with every other node";
  }

  static String killInIngest(FaultContext context) throws IOException {
    context.writes().burstOfEvents(context.random());
    Timeouts.sleepUpTo(context.random(), 300);
    context.crash();
    return "killed just after a burst of events";
  }

  /** Reads queue in the paused node's sockets, so that it handles them as soon as it resumes. */
  static String pause(FaultContext context) throws IOException {
    context.victim().pause();
    context.awaitTakeover();
    context.writes().addColumn(context.survivor()).join();
    List<CompletableFuture<Void>> reads =
        FaultContext.begin(context.reads().readsWithoutBarrier(context.victim()));
    context.writes().raiseAll(context.survivor());
    context.victim().resume();
    reads.forEach(CompletableFuture::join);
    return "paused until its partitions had moved and the table had changed";
  }

  static String joinAndLeave(FaultContext context) throws IOException {
    NodeProcess joiner = context.cluster().spare();
    joiner.start();
    Timeouts.sleepUpTo(context.random(), 3000);
    context.victim().shutDown();
    return "shut down after " + joiner.name() + " had joined";
  }
}
