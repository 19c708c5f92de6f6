package dev.halite.topology.catalog;

import static dev.halite.testkit.Waiting.PATIENCE;
import static dev.halite.testkit.Waiting.patiently;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Streams;
import com.google.common.io.MoreFiles;
import com.google.common.util.concurrent.Futures;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.testkit.Unused;
import dev.halite.testkit.kafka.TestBroker;
import dev.halite.topology.kafka.KafkaClients;
import dev.halite.topology.testing.DirectNode;
import dev.halite.topology.testing.DirectNode.Option;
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
  private final Path root = Unused.path();
  private final Path data = root.resolve("kafka");
  private final Path earlier = root.resolve("earlier");
  private final Path folder = root.resolve("node");
  private final int port = Unused.port();

  /** The earlier copy has 10 rows, and the node's stores have 20. */
  @BeforeEach
  void writeBeforeAndAfterACopy() throws IOException {
    run(
        node -> {
          // An error about t must not name this earlier tenant of its pool.
          node.sql("CREATE TABLE neighbour (id INT PRIMARY KEY) PARTITIONS 1");
          node.sql("CREATE TABLE t (id INT PRIMARY KEY, n BIGINT) PARTITIONS 1");
          node.sql("CREATE INDEX salted USING SEARCH ON t (n) PARTITION BY hash(n) PARTITIONS 1");
          node.fill(10);
        });
    copy(data, earlier);
    run(
        node ->
            IntStream.range(10, 20)
                .forEach(id -> node.sql("UPSERT INTO t VALUES (?, 1)", (long) id)));
  }

  @Test
  void aTableWhoseLogsAreShorterRefusesEverythingAndKeepsItsStoresUntilItIsResumed()
      throws IOException {
    rollBack("");
    List<Path> files = storeFiles();

    run(
        node -> {
          assertHalted(node, "UPSERT INTO t VALUES (99, 1)");
          // This reads the index, or the table if the index has noticed its own loss and is being
          // rebuilt.
          assertHalted(node, "SELECT COUNT(*) FROM t WHERE n = 1");
          assertThat(storeFiles()).isNotEmpty().containsAll(files);

          node.sql("ALTER TABLE t RESUME");
          node.sql("UPSERT INTO t VALUES (100, 1)");
          awaitCountByEveryPath(node, 11);
        });
  }

  @Test
  void whenOnlyMutationsAreLostNoRowIsAndLaterWritesApply() throws IOException {
    // The neighbour has shard 0.
    rollBack(".mutations-1");

    run(
        node -> {
          assertHalted(node, "UPSERT INTO t VALUES (99, 1)");
          leaveAMemberBehind();

          node.sql("ALTER TABLE t RESUME");
          node.sql("UPSERT INTO t VALUES (100, 1)");
          awaitCountByEveryPath(node, 21);
        });
  }

  @Test
  void anIndexWhoseLogGetsShorterUnderItHidesNoVisibleWriteAndIsBuiltAgain() throws IOException {
    TestBroker broker = new TestBroker(data, port, Map.of());
    try (DirectNode node = nodeOn(broker)) {

      awaitCountByEveryPath(node, 20);
      broker.close();
      rollBack(".entries-0");
      broker = new TestBroker(data, port, Map.of());
      patiently().ignoreExceptions().untilAsserted(() -> node.sql("UPSERT INTO t VALUES (100, 1)"));
      assertThat(node.value("SELECT COUNT(*) FROM t WHERE n = 1 AND id + 0 = 100")).isEqualTo(1L);
      awaitCountByEveryPath(node, 21);
    } finally {
      broker.close();
    }
    rollBack("");
    assertThatThrownBy(() -> run(node -> {})).hasMessageContaining("lost the end of short.catalog");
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
      patiently()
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

  private static void assertHalted(DirectNode node, String sql) {
    assertThatThrownBy(() -> node.within(PATIENCE, sql, Option.DURABLE))
        .isInstanceOfSatisfying(
            HaliteException.class,
            refusal -> assertThat(refusal.code()).isEqualTo(ErrorCode.UNAVAILABLE))
        .hasMessageContainingAll("has lost the end of", "ALTER TABLE t RESUME");
  }

  private static void awaitCountByEveryPath(DirectNode node, long rows) {
    assertThat(node.value("SELECT COUNT(*) FROM t FORCE INDEX (PRIMARY)")).isEqualTo(rows);
    patiently()
        .ignoreExceptions()
        .untilAsserted(
            () ->
                assertThat(node.value("SELECT COUNT(*) FROM t FORCE INDEX (salted)"))
                    .isEqualTo(rows));
  }

  private void run(Consumer<DirectNode> work) {
    try (TestBroker broker = new TestBroker(data, port, Map.of());
        DirectNode node = nodeOn(broker)) {
      work.accept(node);
    }
  }

  private DirectNode nodeOn(TestBroker broker) {
    return new DirectNode(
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
