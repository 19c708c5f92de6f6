package dev.halite.server.compatibility;

import dev.halite.server.broker.EmbeddedBroker;
import dev.halite.server.process.Lifetime;
import dev.halite.server.testing.TestNode;
import dev.halite.server.testing.TestRegistry;
import dev.halite.server.wiring.NodeConfig;
import dev.halite.testkit.Unused;
import dev.halite.testkit.kafka.TestTopics;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;

/** A data folder laid out as that of {@code halite dev}, with its broker and registry running. */
final class DevFolder implements AutoCloseable {
  private final Lifetime lifetime = new Lifetime();
  private final Path path;
  private final String kafka;
  private final TestRegistry registry;
  private final TestTopics topics;

  DevFolder(Path path) {
    this.path = path;
    kafka =
        lifetime.own(EmbeddedBroker.start(path.resolve("kafka"), Unused.port())).bootstrapServers();
    registry = lifetime.own(new TestRegistry(kafka));
    topics = lifetime.own(TestTopics.at(kafka));
  }

  /** The folder's own node, with a clock that starts at a moment. */
  TestNode startNode(Instant now) {
    return startNode(NodeConfig.DEFAULT_CLUSTER, path, now);
  }

  /** One more node of the folder's cluster, without state. */
  TestNode startSecondNode(Instant now) {
    return startNode(NodeConfig.DEFAULT_CLUSTER, Unused.path(), now);
  }

  /** A node of an empty cluster on the same broker. */
  TestNode startOtherCluster(Instant now) {
    return startNode(Unused.name("other"), Unused.path(), now);
  }

  Path state() {
    return path.resolve("state");
  }

  TestRegistry registry() {
    return registry;
  }

  TestTopics topics() {
    return topics;
  }

  @Override
  public void close() {
    lifetime.close();
  }

  private TestNode startNode(String cluster, Path dataDir, Instant now) {
    Clock clock = Clock.offset(Clock.systemUTC(), Duration.between(Instant.now(), now));
    return TestNode.start(cluster, Map.of("registry.url", registry.url()), kafka, dataDir, clock);
  }
}
