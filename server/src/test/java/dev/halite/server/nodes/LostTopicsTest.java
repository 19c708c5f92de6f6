package dev.halite.server.nodes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.google.common.collect.Iterables;
import com.google.common.io.MoreFiles;
import dev.halite.connectors.client.Ack;
import dev.halite.connectors.client.HaliteClient;
import dev.halite.connectors.client.SqlRequest;
import dev.halite.server.testing.Shared;
import dev.halite.server.testing.TestNode;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Someone deletes or trims a topic that Halite owns. */
class LostTopicsTest {
  private final String cluster = Shared.name("lost");
  private final Path folder = Shared.newPath();
  private final Admin admin = Admin.create(Map.of("bootstrap.servers", Shared.kafka()));

  @AfterEach
  void close() {
    admin.close();
  }

  @Test
  void aLostChangelogAndALostFolderGiveAnErrorRatherThanAnEmptyTable() throws Exception {
    startWithRows().close();
    MoreFiles.deleteRecursively(folder.resolve("state"));
    admin.deleteTopics(List.of(topic("changelog"))).all().get();

    try (TestNode node = start()) {
      awaitRefusal(node, "has lost rows");
    }
  }

  @Test
  void aTrimmedChangelogStopsARunningTable() throws Exception {
    try (TestNode node = startWithRows()) {
      String changelog = topic("changelog");
      Fixtures.set(admin, changelog, "cleanup.policy", "compact,delete");
      Map<TopicPartition, RecordsToDelete> firstRecord =
          Map.of(new TopicPartition(changelog, 0), RecordsToDelete.beforeOffset(1));
      await()
          .atMost(Fixtures.PATIENCE)
          .ignoreExceptions()
          .untilAsserted(() -> admin.deleteRecords(firstRecord).all().get());

      awaitRefusal(node, changelog + " was trimmed");
    }
  }

  @Test
  void anIndexWhoseTopicIsDeletedIsBuiltAgain() throws Exception {
    try (TestNode node = startWithRows()) {
      node.sql("CREATE INDEX salted USING SEARCH ON t (n) PARTITION BY hash(n) PARTITIONS 2");
      String lost = topic("entries");
      admin.deleteTopics(List.of(lost)).all().get();
      node.client()
          .sql(SqlRequest.of("UPSERT INTO t VALUES (0, 100), (1, 101), (2, 102)").ack(Ack.DURABLE));

      await()
          .atMost(Fixtures.PATIENCE)
          .ignoreExceptions()
          .untilAsserted(
              () -> {
                assertThat(topic("entries")).isNotEqualTo(lost);
                assertThat(node.freshRows("SELECT COUNT(*), SUM(n) FROM t FORCE INDEX (salted)"))
                    .containsExactly(List.of(10L, 345L));
              });
      Fixtures.assertIndexesMatchRows(node.client(), "t");
    }
  }

  @Test
  void anIndexAnswersNothingWhileItReadsRecordsThatCompactionMayHaveReached() throws Exception {
    try (TestNode node = startWithRows();
        Producer<byte[], byte[]> producer = Shared.newProducer()) {
      node.sql("CREATE INDEX salted USING SEARCH ON t (n) PARTITION BY hash(n) PARTITIONS 2");
      String entries = topic("entries");
      assertThat(Fixtures.settingOf(admin, entries, "min.compaction.lag.ms")).isEqualTo("3600000");
      HaliteClient client = HaliteClient.builder(node.url()).retryFor(Duration.ZERO).build();
      SqlRequest sum = SqlRequest.of("SELECT SUM(n) FROM t FORCE INDEX (salted)");
      long anHourAgo = System.currentTimeMillis() - 3_600_000;
      await()
          .atMost(Fixtures.PATIENCE)
          .untilAsserted(
              () -> {
                producer
                    .send(new ProducerRecord<>(entries, 0, anHourAgo, new byte[] {0}, new byte[0]))
                    .get();
                assertThatThrownBy(() -> client.sql(sum.timeout(Duration.ofMillis(500))))
                    .hasMessageContaining("partition");
              });
      assertThat(client.sql(sum.fresh()).rows()).containsExactly(List.of(45L));
    }
  }

  @Test
  void aNodeThatCannotReadTheCatalogRefusesAllButStaleReadsAndDoesNotStartAgain() throws Exception {
    try (TestNode node = startWithRows()) {
      admin.deleteTopics(List.of(topic("catalog"))).all().get();

      awaitRefusal(node, cluster + ".catalog");
      assertThat(node.http().get("/health/ready").status()).isEqualTo(503);
      assertThat(node.client().sql(SqlRequest.of("SELECT COUNT(*) FROM t").allowStale()).rows())
          .containsExactly(List.of(10L));
    }
    // The node's own producer may have had the broker make the topic again.
    await()
        .atMost(Fixtures.PATIENCE)
        .until(
            () -> {
              List<String> catalogs = Fixtures.topicsStartingWith(cluster + ".catalog");
              admin.deleteTopics(catalogs);
              return catalogs.isEmpty();
            });
    assertThatThrownBy(this::start).hasMessageContaining("the definitions are lost");
  }

  @Test
  void aSourceThatHasLostItsPositionPausesUntilItIsToldWhereToGoOn() throws Exception {
    String events = Shared.name("events");
    admin.createTopics(List.of(new NewTopic(events, 1, (short) 1))).all().get();
    produce(events, "{\"id\": 1, \"n\": 5}");
    try (TestNode node = start()) {
      node.sql("CREATE TABLE t (id INT PRIMARY KEY, n BIGINT) PARTITIONS 1");
      node.sql("CREATE SOURCE feed ON t WITH (KAFKA_TOPIC = '" + events + "')");
      await()
          .pollInterval(Duration.ofMillis(5))
          .atMost(Fixtures.PATIENCE)
          .until(() -> !node.sql("SELECT n FROM t").rows().isEmpty());
      // The third change of the catalog notes the position, which must come before the first row.
      TopicPartition catalog = new TopicPartition(cluster + ".catalog", 0);
      assertThat(
              admin
                  .listOffsets(Map.of(catalog, OffsetSpec.latest()))
                  .partitionResult(catalog)
                  .get()
                  .offset())
          .isGreaterThanOrEqualTo(3);
      node.sql("UPDATE t SET n = 0 WHERE n = 5");
    }
    admin.deleteTopics(List.of(topic("sources"))).all().get();
    await()
        .atMost(Fixtures.PATIENCE)
        .until(() -> Fixtures.topicsStartingWith(cluster + ".sources").isEmpty());
    admin.createTopics(List.of(new NewTopic(cluster + ".sources", 1, (short) 1))).all().get();
    Fixtures.set(admin, topic("mutations"), "retention.ms", "86400000");

    try (TestNode node = start()) {
      awaitLostPosition(node);
      assertThat(Fixtures.settingOf(admin, topic("sources"), "cleanup.policy"))
          .isEqualTo("compact");
      assertThat(Fixtures.settingOf(admin, topic("mutations"), "retention.ms")).isEqualTo("-1");
      node.sql("ALTER SOURCE feed ON t RESUME");
      awaitLostPosition(node);
      node.sql("ALTER SOURCE feed ON t RESUME FROM 'latest'");
      produce(events, "{\"id\": 2, \"n\": 7}");

      assertThat(node.freshRows("SELECT n FROM t ORDER BY id"))
          .containsExactly(List.of(0L), List.of(7L));
    }
  }

  @Test
  void aCatalogChangeThatCannotBeReadIsReported() throws Exception {
    try (TestNode node = startWithRows()) {
      produce(cluster + ".catalog", "\2{\"unheardOf\": 1}");

      awaitRefusal(node, "The change after version 1 in the topic " + cluster + ".catalog");
    }
  }

  private static void awaitLostPosition(TestNode node) {
    await()
        .atMost(Fixtures.PATIENCE)
        .untilAsserted(
            () ->
                assertThat(node.sql("SHOW SOURCES").rows().toString())
                    .contains("PAUSED", "has lost its position"));
  }

  private static void produce(String topic, String value) throws Exception {
    try (Producer<byte[], byte[]> producer = Shared.newProducer()) {
      producer.send(new ProducerRecord<>(topic, value.getBytes(UTF_8))).get();
    }
  }

  private TestNode start() {
    return TestNode.start(
        cluster, Map.of("session.timeout.ms", "3000"), Shared.kafka(), folder, Clock.systemUTC());
  }

  private TestNode startWithRows() {
    TestNode node = start();
    node.sql("CREATE TABLE t (id INT PRIMARY KEY, n BIGINT) PARTITIONS 1");
    Fixtures.fill(node.client(), "t", 10);
    return node;
  }

  private String topic(String suffix) throws Exception {
    return Iterables.getOnlyElement(
        Fixtures.topicsStartingWith(cluster + ".").stream()
            .filter(name -> name.endsWith(suffix))
            .toList());
  }

  private static void awaitRefusal(TestNode node, String cause) {
    HaliteClient client = HaliteClient.builder(node.url()).retryFor(Duration.ZERO).build();
    SqlRequest count = SqlRequest.of("SELECT COUNT(*) FROM t").timeout(Duration.ofMillis(500));
    await()
        .atMost(Fixtures.PATIENCE)
        .untilAsserted(
            () -> assertThatThrownBy(() -> client.sql(count)).hasMessageContaining(cause));
  }
}
