package dev.halite.faults.processes;

import com.google.common.base.Joiner;
import com.google.common.collect.Maps;
import dev.halite.server.process.Ports;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** One broker, which is also one of the controllers. */
public final class BrokerProcess extends ManagedProcess {
  /** Settings for few threads, and for index files that are quick to copy. */
  private static final Map<String, String> SMALL =
      Map.of("num.network.threads", "1", "log.index.size.max.bytes", "262144");

  /** The timeouts are Kafka's defaults, so a dead broker keeps its partitions as long as usual. */
  private static final Map<String, String> REPLICATED =
      Map.of(
          "offsets.topic.replication.factor", "3",
          "offsets.topic.num.partitions", "3",
          "transaction.state.log.replication.factor", "3",
          "transaction.state.log.min.isr", "2",
          "transaction.state.log.num.partitions", "3",
          "broker.session.timeout.ms", "9000",
          "broker.heartbeat.interval.ms", "2000");

  private final int id;
  private final int port;

  /**
   * A listener for one node alone. Clients go to the addresses that their listener advertises, so
   * this keeps all of that node's traffic on its own relay.
   */
  record NodeListener(int port, String advertised) {}

  /** {@code controllerPorts} has the controller port of every broker, by id. */
  BrokerProcess(
      int id,
      Path root,
      int port,
      Map<Integer, Integer> controllerPorts,
      List<NodeListener> nodeListeners) {
    super(
        "broker-" + id,
        root,
        BrokerMain.class,
        arguments(id, port, controllerPorts, nodeListeners));
    this.id = id;
    this.port = port;
  }

  public int id() {
    return id;
  }

  /**
   * Whether the broker has loaded its groups wrongly since its last start, as Kafka 4.4 sometimes
   * does. It then lists deleted groups again, with members that never time out.
   */
  public boolean hasDamagedGroups() throws IOException {
    return linesLoggedWith("is out of sync with the underlying log") > 0;
  }

  /** The address for the runner's own clients and for other brokers, which no fault cuts. */
  String address() {
    return addressOf(port);
  }

  private static List<String> arguments(
      int id, int port, Map<Integer, Integer> controllerPorts, List<NodeListener> nodeListeners) {
    Map<Integer, String> voters = Maps.transformValues(controllerPorts, BrokerProcess::addressOf);
    Map<String, String> bound = new HashMap<>(Map.of("CLIENT", addressOf(port)));
    Map<String, String> advertised = new HashMap<>(bound);
    bound.put("CONTROLLER", voters.get(id));
    for (int node = 0; node < nodeListeners.size(); node++) {
      bound.put("NODE" + node, addressOf(nodeListeners.get(node).port()));
      advertised.put("NODE" + node, nodeListeners.get(node).advertised());
    }

    Map<String, String> properties = new HashMap<>(SMALL);
    if (voters.size() > 1) {
      properties.putAll(REPLICATED);
    }
    properties.put("controller.quorum.voters", join(voters, "@"));
    properties.put("listeners", join(bound, "://"));
    properties.put("advertised.listeners", join(advertised, "://"));
    properties.put(
        "listener.security.protocol.map",
        bound.keySet().stream().map(name -> name + ":PLAINTEXT").collect(Collectors.joining(",")));

    List<String> arguments = new ArrayList<>(List.of("--id=" + id, "--port=" + port));
    properties.forEach((name, value) -> arguments.add("--set=" + name + "=" + value));
    return arguments;
  }

  private static String join(Map<?, String> entries, String separator) {
    return Joiner.on(',').withKeyValueSeparator(separator).join(entries);
  }

  private static String addressOf(int port) {
    return Ports.LOOPBACK + ":" + port;
  }
}
