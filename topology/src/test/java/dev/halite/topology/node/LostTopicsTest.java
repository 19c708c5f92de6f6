package dev.halite.topology.node;

import static dev.halite.testkit.Waiting.PATIENCE;
import static dev.halite.testkit.Waiting.awaitAsserted;
import static dev.halite.testkit.Waiting.patiently;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Iterables;
import com.google.common.io.MoreFiles;
import dev.halite.testkit.Unused;
import dev.halite.testkit.kafka.SharedKafka;
import dev.halite.testkit.kafka.TestTopics;
import dev.halite.topology.testing.DirectNode;
import dev.halite.topology.testing.DirectNode.Option;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;

/** Someone deletes or trims a topic that Halite owns. */
class LostTopicsTest {
  private final String cluster = Unused.name("lost");
  private final Path folder = Unused.path();
  private final TestTopics topics = SharedKafka.topics();
  private final Admin admin = topics.admin();

  @Test
  void aLostChangelogAndALostFolderGiveAnErrorRatherThanAnEmptyTable() throws Exception {
    startWithRows().close();
    MoreFiles.deleteRecursively(folder.resolve("state"));
    topics.delete(topic("changelog"));

    try (DirectNode node = start()) {
      awaitRefusal(node, "has lost rows");
    }
  }

  @Test
  void aTrimmedChangelogStopsARunningTable() throws Exception {
    try (DirectNode node = startWithRows()) {
      String changelog = topic("changelog");
      topics.set(changelog, "cleanup.policy", "compact,delete");
      Map<TopicPartition, RecordsToDelete> firstRecord =
          Map.of(new TopicPartition(changelog, 0), RecordsToDelete.beforeOffset(1));
      patiently()
          .ignoreExceptions()
          .untilAsserted(() -> admin.deleteRecords(firstRecord).all().get());

      awaitRefusal(node, changelog + " was trimmed");
    }
  }

  @Test
  void anIndexWhoseTopicIsDeletedIsBuiltAgain() throws Exception {
    try (DirectNode node = startWithRows()) {
      node.sql("CREATE INDEX salted USING SEARCH ON t (n) PARTITION BY hash(n) PARTITIONS 2");
      String lost = topic("entries");
      topics.delete(lost);
      node.within(PATIENCE, "UPSERT INTO t VALUES (0, 100), (1, 101), (2, 102)", Option.DURABLE);

      patiently()
          .ignoreExceptions()
          .untilAsserted(
              () -> {
                assertThat(topic("entries")).isNotEqualTo(lost);
                assertThat(node.freshRows("SELECT COUNT(*), SUM(n) FROM t FORCE INDEX (salted)"))
                    .containsExactly(List.of(10L, 345L));
              });
      assertThat(node.sql("CHECK TABLE t").rows().get(0).subList(1, 3)).containsExactly(0L, 0L);
    }
  }

  @Test
  void anIndexAnswersNothingWhileItReadsRecordsThatCompactionMayHaveReached() throws Exception {
    try (DirectNode node = startWithRows()) {
      node.sql("CREATE INDEX salted USING SEARCH ON t (n) PARTITIONS 2 WITH (PLACEMENT = 'own')");
      String entries = topic("entries");
      assertThat(topics.settingOf(entries, "min.compaction.lag.ms")).isEqualTo("3600000");

      String sum = "SELECT SUM(n) FROM t FORCE INDEX (salted)";
      long anHourAgo = System.currentTimeMillis() - 3_600_000;
      awaitAsserted(
          () -> {
            topics.send(
                List.of(new ProducerRecord<>(entries, 0, anHourAgo, new byte[] {0}, new byte[0])));
            assertThatThrownBy(() -> node.within(Duration.ofMillis(500), sum))
                .hasMessageContaining("partition");
          });
      assertThat(node.freshRows(sum)).containsExactly(List.of(45L));
    }
  }

  @Test
  void aNodeThatCannotReadTheCatalogRefusesAllButStaleReadsAndDoesNotStartAgain() throws Exception {
    try (DirectNode node = startWithRows()) {
      topics.delete(topic("catalog"));

      awaitRefusal(node, cluster + ".catalog");
      assertThat(node.node().isReady()).isFalse();
      assertThat(node.within(PATIENCE, "SELECT COUNT(*) FROM t", Option.ALLOW_STALE).rows())
          .containsExactly(List.of(10L));
    }
    // The node's own producer may have had the broker make the topic again.
    patiently()
        .until(
            () -> {
              List<String> catalogs = topics.startingWith(cluster + ".catalog");
              admin.deleteTopics(catalogs);
              return catalogs.isEmpty();
            });
    assertThatThrownBy(this::start).hasMessageContaining("the definitions are lost");
  }

  @Test
  void aSourceThatHasLostItsPositionPausesUntilItIsToldWhereToGoOn() throws Exception {
    String events = Unused.name("events");
    topics.create(events, 1, Map.of());
    topics.produce(events, "{\"id\": 1, \"n\": 5}");
    try (DirectNode node = start()) {
      node.sql("CREATE TABLE t (id INT PRIMARY KEY, n BIGINT) PARTITIONS 1");
      node.sql("CREATE SOURCE feed ON t WITH (KAFKA_TOPIC = '" + events + "')");
      patiently()
          .pollInterval(Duration.ofMillis(5))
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
    topics.delete(topic("sources"));
    patiently().until(() -> topics.startingWith(cluster + ".sources").isEmpty());
    topics.create(cluster + ".sources", 1, Map.of());
    topics.set(topic("mutations"), "retention.ms", "86400000");

    try (DirectNode node = start()) {
      awaitLostPosition(node);
      assertThat(topics.settingOf(topic("sources"), "cleanup.policy")).isEqualTo("compact");
      assertThat(topics.settingOf(topic("mutations"), "retention.ms")).isEqualTo("-1");
      node.sql("ALTER SOURCE feed ON t RESUME");
      awaitLostPosition(node);
      node.sql("ALTER SOURCE feed ON t RESUME FROM 'latest'");
      topics.produce(events, "{\"id\": 2, \"n\": 7}");

      assertThat(node.freshRows("SELECT n FROM t ORDER BY id"))
          .containsExactly(List.of(0L), List.of(7L));
    }
  }

  @Test
  void aTableWhoseLatestDefinitionIsLostStopsAlone() throws Exception {
    String catalog = cluster + ".catalog";
    try (DirectNode node = startWithRows()) {
      node.sql("CREATE TABLE neighbour (id INT PRIMARY KEY)");
      node.sql("CREATE INDEX salted USING SEARCH ON t (n) PARTITION BY hash(n) PARTITIONS 2");
    }
    List<ProducerRecord<byte[], byte[]>> kept =
        topics.awaitRecords(List.of(catalog), record -> record.offset() < 2, 2).stream()
            .map(record -> new ProducerRecord<byte[], byte[]>(catalog, record.value()))
            .toList();
    topics.delete(catalog);
    patiently().until(() -> topics.startingWith(catalog).isEmpty());
    topics.create(catalog, 1, Map.of());
    topics.send(kept);
    MoreFiles.deleteRecursively(folder.resolve("state"));

    try (DirectNode node = start()) {
      awaitRefusal(node, "has lost the latest change of its definition");
      node.within(PATIENCE, "UPSERT INTO t VALUES (1, 7)", Option.DURABLE);
      node.sql("UPSERT INTO neighbour VALUES (1), (2)");
      assertThat(node.freshRows("SELECT COUNT(*) FROM neighbour")).containsExactly(List.of(2L));
      node.sql("DROP TABLE t");
    }
  }

  @Test
  void aCatalogChangeThatCannotBeReadIsReported() throws Exception {
    try (DirectNode node = startWithRows()) {
      topics.produce(cluster + ".catalog", "\2{\"unheardOf\": 1}");

      awaitRefusal(node, "The change after version 1 in the topic " + cluster + ".catalog");
    }
  }

  private static void awaitLostPosition(DirectNode node) {
    awaitAsserted(
        () ->
            assertThat(node.sql("SHOW SOURCES").rows().toString())
                .contains("PAUSED", "has lost its position"));
  }

  private DirectNode start() {
    return DirectNode.start(cluster, Map.of("session.timeout.ms", "3000"), folder);
  }

  private DirectNode startWithRows() {
    DirectNode node = start();
    node.sql("CREATE TABLE t (id INT PRIMARY KEY, n BIGINT) PARTITIONS 1");
    node.fill(10);
    return node;
  }

  private String topic(String suffix) {
    return Iterables.getOnlyElement(
        topics.startingWith(cluster + ".").stream().filter(name -> name.endsWith(suffix)).toList());
  }

  private static void awaitRefusal(DirectNode node, String cause) {

    awaitAsserted(
        () ->
            assertThatThrownBy(() -> node.within(Duration.ofMillis(500), "SELECT COUNT(*) FROM t"))
                .hasMessageContaining(cause));
  }
}
