package dev.halite.faults.processes;

import dev.halite.connectors.client.HaliteClient;
import dev.halite.server.commands.Halite;
import dev.halite.server.process.Ports;
import dev.halite.testkit.processes.Relay;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;

/** One {@code halite serve}. Only the runner's clients reach it without a relay. */
public final class NodeProcess extends ManagedProcess {
  private final HaliteClient client;
  private final Relay fromPeers;
  private final List<Relay> toBrokers;

  NodeProcess(String name, Path root, int port, Relay fromPeers, List<Relay> toBrokers) {
    super(
        name,
        root,
        Halite.class,
        List.of(
            "serve",
            "--port=" + port,
            "--bootstrap-servers="
                + toBrokers.stream().map(Relay::address).collect(Collectors.joining(",")),
            "--set=advertised.url=" + fromPeers.url(),
            // Partitions move soon, and little data is enough for stores to flush and seal.
            "--set=session.timeout.ms=3000",
            "--set=memory.max.bytes=16MB"));
    this.fromPeers = fromPeers;
    this.toBrokers = List.copyOf(toBrokers);
    client =
        HaliteClient.builder(URI.create("http://" + Ports.LOOPBACK + ":" + port))
            .retryFor(Duration.ZERO)
            .build();
  }

  /** A client that never retries. */
  public HaliteClient client() {
    return client;
  }

  /** Carries the other nodes' calls to this one. Its URL is the node's name in the cluster. */
  public Relay fromPeers() {
    return fromPeers;
  }

  public List<Relay> toBrokers() {
    return toBrokers;
  }

  public Path stateFolder() {
    return dataFolder().resolve("state");
  }
}
