package dev.halite.server.nodes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.halite.connectors.client.HaliteClient;
import dev.halite.server.broker.EmbeddedBroker;
import dev.halite.server.process.Lifetime;
import dev.halite.server.process.Ports;
import dev.halite.server.testing.Shared;
import dev.halite.server.testing.TestNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.Uuid;
import org.junit.jupiter.api.Test;

class ThreeBrokersTest {
  private final Path folder = Shared.newPath();
  private final String controller = Ports.LOOPBACK + ":" + Ports.free();

  @Test
  void topicsHaveThreeReplicasAndNoneIsCreatedWhileABrokerIsDown() throws Exception {
    try (Lifetime lifetime = new Lifetime()) {
      String kafka = lifetime.own(startBroker(1)).bootstrapServers();
      lifetime.own(startBroker(2));
      Admin admin = lifetime.own(Admin.create(Map.of("bootstrap.servers", kafka)));
      try (EmbeddedBroker third = startBroker(3)) {
        awaitBrokers(admin, 3);
        try (TestNode node = startNode("first", third.bootstrapServers())) {
          node.sql("CREATE TABLE t (id INT PRIMARY KEY, n BIGINT) PARTITIONS 3");
          Fixtures.fill(node.client(), "t", 30);
        }
        List<String> topics = admin.listTopics().names().get().stream().toList();
        assertThat(admin.describeTopics(topics).allTopicNames().get().values())
            .hasSize(5)
            .allSatisfy(
                topic -> {
                  assertThat(topic.partitions().get(0).replicas()).hasSize(3);
                  assertThat(Fixtures.settingOf(admin, topic.name(), "min.insync.replicas"))
                      .isEqualTo("2");
                });
      }
      awaitBrokers(admin, 2);

      assertThatThrownBy(() -> startNode("second", kafka)).hasMessageContaining("needs 3 replicas");
      TestNode node = lifetime.own(startNode("first", kafka));
      HaliteClient once = HaliteClient.builder(node.url()).retryFor(Duration.ZERO).build();
      assertThatThrownBy(() -> once.sql("CREATE TABLE u (id INT PRIMARY KEY)"))
          .hasMessageContaining("needs 3 replicas");
      node.sql("UPSERT INTO t VALUES (30, 0)");
      assertThat(Fixtures.value(node.client(), "SELECT COUNT(*) FROM t")).isEqualTo(31L);
    }
  }

  private static void awaitBrokers(Admin admin, int count) {
    await()
        .atMost(Fixtures.PATIENCE)
        .until(() -> admin.describeCluster().nodes().get().size() == count);
  }

  private static TestNode startNode(String cluster, String kafka) {
    return TestNode.start(cluster, Map.of(), kafka, Shared.newPath(), Clock.systemUTC());
  }

  /** The first is also the controller, and the others join its cluster. */
  private EmbeddedBroker startBroker(int id) throws IOException {
    int port = Ports.free();
    String client = "CLIENT://" + Ports.LOOPBACK + ":" + port;
    Path own = Files.createDirectories(folder.resolve("broker" + id));
    if (id > 1) {
      Files.writeString(
          own.resolve("meta.properties"),
          Files.readString(folder.resolve("broker1/meta.properties"))
              .replace("node.id=1", "node.id=" + id)
              .replaceFirst("directory.id=.*", "directory.id=" + Uuid.randomUuid()));
    }
    return EmbeddedBroker.start(
        own,
        port,
        Map.of(
            "node.id",
            String.valueOf(id),
            "process.roles",
            id == 1 ? "broker,controller" : "broker",
            "listeners",
            id == 1 ? client + ",CONTROLLER://" + controller : client,
            "controller.quorum.voters",
            "1@" + controller,
            "offsets.topic.replication.factor",
            "3",
            "transaction.state.log.replication.factor",
            "3"));
  }
}
