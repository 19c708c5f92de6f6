package dev.halite.server.nodes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.google.common.collect.Streams;
import com.google.common.io.MoreFiles;
import com.google.common.util.concurrent.Futures;
import dev.halite.connectors.client.Ack;
import dev.halite.connectors.client.HaliteClient;
import dev.halite.connectors.client.HaliteClientException;
import dev.halite.connectors.client.SqlRequest;
import dev.halite.server.broker.EmbeddedBroker;
import dev.halite.server.process.Ports;
import dev.halite.server.testing.Shared;
import dev.halite.server.testing.TestNode;
import dev.halite.topology.kafka.KafkaClients;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A broker comes back with an earlier copy of some of its files. */
class LostLogEndTest {
  private final Path root = Shared.newPath();
  private final Path data = root.resolve("kafka");
  private final Path earlier = root.resolve("earlier");
  private final Path folder = root.resolve("node");
  private final int port = Ports.free();

  /** The earlier copy has 10 rows, and the node's stores have 20. */
  @BeforeEach
  void writeBeforeAndAfterACopy() throws IOException {
    run(
        client -> {
          client.sql("CREATE TABLE t (id INT PRIMARY KEY, n BIGINT) PARTITIONS 1");
          client.sql("CREATE INDEX salted USING SEARCH ON t (n) PARTITION BY hash(n) PARTITIONS 1");
          Fixtures.fill(client, "t", 10);
        });
    copy(data, earlier);
    run(
        client ->
            IntStream.range(10, 20).forEach(id -> client.sql("UPSERT INTO t VALUES (?, 1)", id)));
  }

  @Test
  void aTableWhoseLogsAreShorterRefusesEverythingAndKeepsItsStoresUntilItIsResumed()
      throws IOException {
    rollBack("");
    List<Path> files = storeFiles();

    run(
        client -> {
          assertHalted(client, "UPSERT INTO t VALUES (99, 1)");
          assertHalted(client, "SELECT COUNT(*) FROM t FORCE INDEX (salted)");
          assertThat(storeFiles()).isNotEmpty().containsAll(files);

          client.sql("ALTER TABLE t RESUME");
          client.sql("UPSERT INTO t VALUES (100, 1)");
          awaitCountByEveryPath(client, 11);
        });
  }

  @Test
  void whenOnlyMutationsAreLostNoRowIsAndLaterWritesApply() throws IOException {
    rollBack(".mutations-0");

    run(
        client -> {
          assertHalted(client, "UPSERT INTO t VALUES (99, 1)");
          leaveAMemberBehind();

          client.sql("ALTER TABLE t RESUME");
          client.sql("UPSERT INTO t VALUES (100, 1)");
          awaitCountByEveryPath(client, 21);
        });
  }

  @Test
  void anIndexWhoseLogGetsShorterUnderItHidesNoVisibleWriteAndIsBuiltAgain() throws IOException {
    EmbeddedBroker broker = EmbeddedBroker.start(data, port);
    try (TestNode node = nodeOn(broker)) {
      HaliteClient client = HaliteClient.builder(node.url()).retryFor(Fixtures.PATIENCE).build();
      awaitCountByEveryPath(client, 20);
      broker.close();
      rollBack(".entries-0");
      broker = EmbeddedBroker.start(data, port);

      client.sql("UPSERT INTO t VALUES (100, 1)");
      assertThat(Fixtures.value(client, "SELECT COUNT(*) FROM t WHERE n = 1 AND id + 0 = 100"))
          .isEqualTo(1L);
      awaitCountByEveryPath(client, 21);
    } finally {
      broker.close();
    }
    rollBack("");
    assertThatThrownBy(() -> run(client -> {}))
        .hasMessageContaining("lost the end of short.catalog");
  }

  /** A static member stays in the table's group after it has closed. */
  private void leaveAMemberBehind() {
    try (KafkaClients kafka = new KafkaClients("127.0.0.1:" + port, Map.of())) {
      String mutations =
          Futures.getUnchecked(kafka.admin().listTopics().names()).stream()
              .filter(topic -> topic.endsWith(".mutations"))
              .findAny()
              .orElseThrow();
      Map<String, Object> member =
          Map.of(
              "group.id",
              mutations.replace(".mutations", ""),
              "group.instance.id",
              "left-behind",
              "session.timeout.ms",
              600_000);
      await()
          .atMost(Fixtures.PATIENCE)
          .pollInSameThread()
          .ignoreExceptions()
          .until(
              () -> {
                try (KafkaConsumer<byte[], byte[]> consumer = kafka.newConsumer(member)) {
                  consumer.subscribe(List.of(mutations));
                  consumer.poll(Duration.ofSeconds(1));
                  return !consumer.assignment().isEmpty();
                }
              });
    }
  }

  private static void assertHalted(HaliteClient client, String sql) {
    assertThatThrownBy(() -> client.sql(SqlRequest.of(sql).ack(Ack.DURABLE)))
        .isInstanceOfSatisfying(
            HaliteClientException.class,
            refusal -> assertThat(refusal.code()).isEqualTo("UNAVAILABLE"))
        .hasMessageContainingAll("has lost the end of", "ALTER TABLE t RESUME");
  }

  private static void awaitCountByEveryPath(HaliteClient client, long rows) {
    assertThat(Fixtures.value(client, "SELECT COUNT(*) FROM t FORCE INDEX (PRIMARY)"))
        .isEqualTo(rows);
    await()
        .atMost(Fixtures.PATIENCE)
        .ignoreExceptions()
        .untilAsserted(
            () ->
                assertThat(Fixtures.value(client, "SELECT COUNT(*) FROM t FORCE INDEX (salted)"))
                    .isEqualTo(rows));
  }

  private void run(Consumer<HaliteClient> work) {
    try (EmbeddedBroker broker = EmbeddedBroker.start(data, port);
        TestNode node = nodeOn(broker)) {
      work.accept(HaliteClient.builder(node.url()).retryFor(Duration.ZERO).build());
    }
  }

  private TestNode nodeOn(EmbeddedBroker broker) {
    return TestNode.start(
        "short",
        Map.of("session.timeout.ms", "3000"),
        broker.bootstrapServers(),
        folder,
        Clock.systemUTC());
  }

  /** Puts the earlier copy in the place of the broker's files whose names have an ending. */
  private void rollBack(String ending) throws IOException {
    for (Path file : MoreFiles.listFiles(data)) {
      if (file.toString().endsWith(ending)) {
        MoreFiles.deleteRecursively(file);
      }
    }
    for (Path file : MoreFiles.listFiles(earlier)) {
      if (file.toString().endsWith(ending)) {
        copy(file, data.resolve(file.getFileName()));
      }
    }
  }

  private List<Path> storeFiles() {
    return Streams.stream(MoreFiles.fileTraverser().breadthFirst(folder))
        .filter(file -> file.toString().contains(".table.") && file.toString().endsWith(".sst"))
        .toList();
  }

  private static void copy(Path from, Path to) throws IOException {
    for (Path file : MoreFiles.fileTraverser().depthFirstPreOrder(from)) {
      Files.copy(file, to.resolve(from.relativize(file)));
    }
  }
}
