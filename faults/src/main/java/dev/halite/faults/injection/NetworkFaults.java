package dev.halite.faults.injection;

import dev.halite.faults.load.NodeCalls;
import dev.halite.faults.processes.NodeProcess;
import dev.halite.testkit.processes.Relay;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Links that fall silent while every process runs on, and clients still reach every node. */
final class NetworkFaults {
  private NetworkFaults() {}

  /** The victim's stores fall behind, and nobody can tell it that its partitions have moved. */
  static String cutFromKafka(FaultContext scene) throws IOException {
    List<Relay> links = new ArrayList<>(scene.victim().toBrokers());
    boolean alone = scene.random().nextBoolean();
    if (alone) {
      scene.cluster().running().forEach(node -> links.add(node.fromPeers()));
    }
    links.forEach(Relay::cut);
    scene.awaitTakeover();
    scene.writes().addColumn(scene.survivor()).join();
    probe(scene, List.of(scene.victim()));
    return "cut off from Kafka" + (alone ? " and the other node" : "") + mend(scene, links);
  }

  /** Kafka still hears from both nodes, so no partition moves. */
  static String cutBetweenNodes(FaultContext scene) throws IOException {
    List<NodeProcess> nodes = scene.cluster().running();
    List<Relay> links = nodes.stream().map(NodeProcess::fromPeers).toList();
    links.forEach(Relay::cut);
    probe(scene, nodes);
    return "cut off from the other node" + mend(scene, links);
  }

  /** Sends each node a write and every kind of read, and waits for the replies or time limits. */
  private static void probe(FaultContext scene, List<NodeProcess> nodes) {
    List<Runnable> requests = new ArrayList<>();
    for (NodeProcess node : nodes) {
      requests.add(() -> scene.writes().raiseOnce(node, NodeCalls.SHORT_LIMIT));
      requests.addAll(scene.reads().within(NodeCalls.SHORT_LIMIT).eachUnwaiting(node));
    }
    FaultContext.begin(requests).forEach(CompletableFuture::join);
  }

  private static String mend(FaultContext scene, List<Relay> links) throws IOException {
    boolean disconnect = scene.random().nextBoolean();
    for (Relay link : links) {
      if (disconnect) {
        link.disconnect();
      }
      link.mend();
    }
    return disconnect ? "; then its connections were closed" : "; then what was held back arrived";
  }
}
