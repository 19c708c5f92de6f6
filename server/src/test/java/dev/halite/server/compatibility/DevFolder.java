package dev.halite.server.compatibility;

import com.google.common.util.concurrent.Futures;
import dev.halite.server.broker.EmbeddedBroker;
import dev.halite.server.process.Lifetime;
import dev.halite.server.registry.DevRegistry;
import dev.halite.server.testing.Http;
import dev.halite.server.testing.TestNode;
import dev.halite.server.wiring.NodeConfig;
import dev.halite.testkit.Unused;
import java.net.URI;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** A data folder laid out as that of {@code halite dev}, with its broker and registry running. */
final class DevFolder implements AutoCloseable {
  private final Lifetime lifetime = new Lifetime();
  private final Path path;
  private final String kafka;
  private final String registry;

  DevFolder(Path path) {
    this.path = path;
    kafka =
        lifetime.own(EmbeddedBroker.start(path.resolve("kafka"), Unused.port())).bootstrapServers();
    int port = Unused.port();
    lifetime.own(DevRegistry.start(kafka, port));
    registry = DevRegistry.urlAt(port);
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

  Http registry() {
    return Http.to(URI.create(registry));
  }

  /** A topic that the broker's clock takes nothing from. */
  void createTopic(String name) {
    try (Admin admin = Admin.create(Map.of("bootstrap.servers", kafka))) {
      NewTopic topic = new NewTopic(name, 1, (short) 1).configs(Map.of("retention.ms", "-1"));
      Futures.getUnchecked(admin.createTopics(List.of(topic)).all());
    }
  }

  Set<String> topics() {
    try (Admin admin = Admin.create(Map.of("bootstrap.servers", kafka))) {
      return Futures.getUnchecked(admin.listTopics().names());
    }
  }

  void produce(String topic, byte[] value) {
    try (Producer<byte[], byte[]> producer =
        new KafkaProducer<>(
            Map.of("bootstrap.servers", kafka),
            new ByteArraySerializer(),
            new ByteArraySerializer())) {
      Futures.getUnchecked(producer.send(new ProducerRecord<>(topic, value)));
    }
  }

  @Override
  public void close() {
    lifetime.close();
  }

  private TestNode startNode(String cluster, Path dataDir, Instant now) {
    Clock clock = Clock.offset(Clock.systemUTC(), Duration.between(Instant.now(), now));
    return TestNode.start(cluster, Map.of("registry.url", registry), kafka, dataDir, clock);
  }
}
