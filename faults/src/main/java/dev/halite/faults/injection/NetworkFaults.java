package dev.halite.faults.injection;

import dev.halite.faults.load.NodeCalls;
import dev.halite.faults.processes.NodeProcess;
import dev.halite.testkit.processes.Relay;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Cuts network links while every process keeps running and clients still reach every node. */
final class NetworkFaults {
  private NetworkFaults() {}

  /** The victim's stores fall behind, and nobody can tell it that its partitions have moved. */
  static String cutFromKafka(FaultContext context) throws IOException {
    List<Relay> links = new ArrayList<>(context.victim().toBrokers());
    boolean alone = context.random().nextBoolean();
    if (alone) {
      context.cluster().running().forEach(node -> links.add(node.fromPeers()));
    }
    links.forEach(Relay::cut);
    context.awaitTakeover();
    context.writes().addColumn(context.survivor()).join();
    probe(context, List.of(context.victim()));
    return "cut off from Kafka" + (alone ? " and the other node" : "") + mend(context, links);
  }

  /** Kafka still hears from both nodes, so no partition moves. */
  static String cutBetweenNodes(FaultContext context) throws IOException {
    List<NodeProcess> nodes = context.cluster().running();
    List<Relay> links = nodes.stream().map(NodeProcess::fromPeers).toList();
    links.forEach(Relay::cut);
    probe(context, nodes);
    return "cut off from the other node" + mend(context, links);
  }

  /** Sends each node a write and every kind of read, and waits for the replies or time limits. */
  private static void probe(FaultContext context, List<NodeProcess> nodes) {
    List<Runnable> requests = new ArrayList<>();
    for (NodeProcess node : nodes) {
      requests.add(() -> context.writes().raiseOnce(node, NodeCalls.SHORT_LIMIT));
      requests.addAll(context.reads().within(NodeCalls.SHORT_LIMIT).readsWithoutBarrier(node));
    }
    FaultContext.begin(requests).forEach(CompletableFuture::join);
  }

  private static String mend(FaultContext context, List<Relay> links) throws IOException {
    boolean disconnect = context.random().nextBoolean();
    for (Relay link : links) {
      if (disconnect) {
        link.disconnect();
      }
      link.mend();
    }
    return disconnect ? "; then its connections were closed" : "; then what was held back arrived";
  }
}
