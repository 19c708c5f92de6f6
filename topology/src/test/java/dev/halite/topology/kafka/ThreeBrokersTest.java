package dev.halite.topology.kafka;

import static dev.halite.testkit.Waiting.patiently;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.halite.testkit.Pairs;
import dev.halite.testkit.Unused;
import dev.halite.testkit.kafka.TestBroker;
import dev.halite.testkit.kafka.TestTopics;
import dev.halite.topology.testing.DirectNode;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.junit.jupiter.api.Test;

class ThreeBrokersTest {
  private final String controller = "127.0.0.1:" + Unused.port();

  @Test
  void topicsHaveThreeReplicasAndNoneIsCreatedWhileABrokerIsDown() throws Exception {
    try (TestBroker first = startBroker(1);
        TestBroker second = startBroker(2);
        TestTopics cluster = TestTopics.at(first.bootstrapServers())) {
      String kafka = second.bootstrapServers();
      Admin admin = cluster.admin();
      try (TestBroker third = startBroker(3)) {
        awaitBrokers(admin, 3);
        try (DirectNode node = startNode("first", third.bootstrapServers())) {
          node.sql("CREATE TABLE t (id INT PRIMARY KEY, n BIGINT) PARTITIONS 3");
          node.fill(30);
        }
        List<String> topics = admin.listTopics().names().get().stream().toList();
        assertThat(admin.describeTopics(topics).allTopicNames().get().values())
            .hasSize(6)
            .allSatisfy(
                topic -> {
                  assertThat(topic.partitions().get(0).replicas()).hasSize(3);
                  assertThat(cluster.settingOf(topic.name(), "min.insync.replicas")).isEqualTo("2");
                });
      }
      awaitBrokers(admin, 2);

      assertThatThrownBy(() -> startNode("second", kafka)).hasMessageContaining("needs 3 replicas");
      try (DirectNode node = startNode("first", kafka)) {
        assertThatThrownBy(
                () -> node.sql("CREATE TABLE u (id INT PRIMARY KEY) WITH (PLACEMENT = 'own')"))
            .hasMessageContaining("needs 3 replicas");
        node.sql("CREATE TABLE pooled (id INT PRIMARY KEY)");
        node.sql("UPSERT INTO t VALUES (30, 0)");
        assertThat(node.value("SELECT COUNT(*) FROM t")).isEqualTo(31L);
      }
    }
  }

  private static void awaitBrokers(Admin admin, int count) {
    patiently().until(() -> admin.describeCluster().nodes().get().size() == count);
  }

  private static DirectNode startNode(String cluster, String kafka) {
    return new DirectNode(cluster, Map.of(), kafka, Unused.path(), Clock.systemUTC());
  }

  /** The first is also the controller, and the others join its cluster. */
  private TestBroker startBroker(int id) {
    int port = Unused.port();
    String client = "CLIENT://127.0.0.1:" + port;
    return new TestBroker(
        Unused.path(),
        port,
        Pairs.of(
            "node.id=" + id,
            "process.roles=" + (id == 1 ? "broker,controller" : "broker"),
            "listeners=" + (id == 1 ? client + ",CONTROLLER://" + controller : client),
            "controller.quorum.voters=1@" + controller,
            "offsets.topic.replication.factor=3",
            "transaction.state.log.replication.factor=3"));
  }
}
