package dev.halite.faults.processes;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.halite.server.process.Lifetime;
import dev.halite.testkit.processes.Relay;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.clients.admin.Admin;

/** Brokers and three nodes. Two nodes run at a time, and the third is a spare that can join. */
public final class Cluster implements AutoCloseable {
  private static final int NODES = 3;

  /** Below the ephemeral range, where a connection could take a stopped node's port. */
  private static final int FIRST_PORT = 22_000;

  private static final int PORTS = 10_000;

  private final List<BrokerProcess> brokers = new ArrayList<>();
  private final List<NodeProcess> nodes = new ArrayList<>();
  private final Lifetime relays = new Lifetime();
  private final Admin admin;

  /** Starts no process yet. Folders and logs go under {@code root}. */
  public Cluster(Path root, int brokerCount) throws IOException {
    Iterator<Integer> ports =
        ThreadLocalRandom.current()
            .ints(FIRST_PORT, FIRST_PORT + PORTS)
            .distinct()
            .filter(Cluster::isFree)
            .iterator();
    Map<Integer, Integer> controllerPorts = new HashMap<>();
    for (int id = 1; id <= brokerCount; id++) {
      controllerPorts.put(id, ports.next());
    }
    ListMultimap<Integer, Relay> toBrokers = ArrayListMultimap.create();
    for (int id = 1; id <= brokerCount; id++) {
      List<BrokerProcess.NodeListener> listeners = new ArrayList<>();
      for (int number = 1; number <= NODES; number++) {
        int port = ports.next();
        Relay relay = relays.own(new Relay(port));
        toBrokers.put(number, relay);
        listeners.add(new BrokerProcess.NodeListener(port, relay.address()));
      }
      brokers.add(new BrokerProcess(id, root, ports.next(), controllerPorts, listeners));
    }
    for (int number = 1; number <= NODES; number++) {
      int port = ports.next();
      Relay fromPeers = relays.own(new Relay(port));
      nodes.add(new NodeProcess("node-" + number, root, port, fromPeers, toBrokers.get(number)));
    }
    admin = Admin.create(Map.of(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG, bootstrapServers()));
  }

  public void start() throws IOException {
    startTogether(brokers);
    startTogether(nodes.subList(0, NODES - 1));
  }

  public void startTogether(List<? extends ManagedProcess> stopped) throws IOException {
    for (ManagedProcess process : stopped) {
      process.launch();
    }
    stopped.forEach(ManagedProcess::awaitReady);
  }

  public String bootstrapServers() {
    return brokers.stream().map(BrokerProcess::address).collect(Collectors.joining(","));
  }

  public Admin admin() {
    return admin;
  }

  public List<BrokerProcess> brokers() {
    return List.copyOf(brokers);
  }

  public List<NodeProcess> nodes() {
    return List.copyOf(nodes);
  }

  public List<NodeProcess> running() {
    return nodes.stream().filter(NodeProcess::isUp).toList();
  }

  public NodeProcess anyRunning(Random random) {
    List<NodeProcess> running = running();
    return running.get(random.nextInt(running.size()));
  }

  /** The first running node apart from this one. */
  public NodeProcess otherThan(NodeProcess node) {
    return running().stream().filter(other -> !other.equals(node)).findFirst().orElseThrow();
  }

  public NodeProcess spare() {
    return nodes.stream().filter(node -> !node.isUp()).findFirst().orElseThrow();
  }

  /** Throws if a process has ended without being told to. */
  public void requireNoCrash() {
    brokers.forEach(ManagedProcess::requireNoCrash);
    nodes.forEach(NodeProcess::requireNoCrash);
  }

  @Override
  public void close() {
    admin.close(Duration.ZERO);
    running().forEach(NodeProcess::kill);
    brokers.stream().filter(ManagedProcess::isUp).forEach(ManagedProcess::kill);
    relays.close();
  }

  private static boolean isFree(int port) {
    try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
      return socket.isBound();
    } catch (IOException taken) {
      return false;
    }
  }
}
