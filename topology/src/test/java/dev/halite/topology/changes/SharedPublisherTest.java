package dev.halite.topology.changes;

import static dev.halite.testkit.Waiting.awaitAsserted;
import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.testkit.Unused;
import dev.halite.testkit.kafka.SharedKafka;
import dev.halite.testkit.kafka.TestTopics;
import dev.halite.topology.testing.DirectNode;
import dev.halite.topology.testing.Texts;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The change topics of several tables in one pool, on a real broker. */
class SharedPublisherTest {
  private static final String MOST_BYTES = "max.message.bytes";

  private final TestTopics topics = SharedKafka.topics();
  private final String cluster = Unused.name("publish");
  private final String stuck = Unused.name("stuck");
  private final String neighbour = Unused.name("neighbour");
  private final Path folder = Unused.path();

  @Test
  void aRefusedOrDeletedTopicHoldsUpOnlyItsOwnChangesAndLosesNone() {
    try (DirectNode node = start()) {
      create(node, stuck);
      List<String> internal = topics.startingWith(cluster + ".");
      create(node, neighbour);
      assertThat(topics.startingWith(cluster + ".")).hasSameElementsAs(internal);
      write(node, stuck, 1, "a");
      write(node, neighbour, 1, "a");
      awaitKeys(stuck, 1);

      // The publisher has read the former limit, so it is the broker that refuses this row.
      topics.set(stuck, MOST_BYTES, "2000");
      write(node, stuck, 2, Texts.noise(10_000));
      write(node, stuck, 3, "c");
      write(node, neighbour, 2, "b");
      awaitKeys(neighbour, 1, 2);
      awaitAsserted(
          () -> assertThat(status(node, stuck)).contains("RESTARTING", "The row {\"id\":2}"));
      awaitAsserted(() -> assertThat(status(node, neighbour)).endsWith("RUNNING, 0, null]"));
    }
    try (DirectNode node = start()) {
      write(node, stuck, 4, "d");
      write(node, neighbour, 3, "c");
      awaitKeys(neighbour, 1, 2, 3);
      assertThat(status(node, stuck)).contains("RESTARTING", MOST_BYTES);

      topics.set(stuck, MOST_BYTES, "100000");
      awaitKeys(stuck, 1, 2, 3, 4);
      awaitAsserted(() -> assertThat(status(node, stuck)).endsWith("RUNNING, 0, null]"));

      topics.delete(stuck);
      write(node, stuck, 5, "e");
      write(node, neighbour, 4, "d");
      awaitKeys(neighbour, 1, 2, 3, 4);
      awaitKeys(stuck, 5);
    }
  }

  @Test
  void aStretchHasTheDocumentedBytes() {
    assertThat(new Unpublished(3, 5, null).encode()).asHexString().isEqualTo("01030500");
  }

  private void awaitKeys(String topic, int... ids) {
    assertThat(topics.awaitKeys(topic, ids.length))
        .isEqualTo(IntStream.of(ids).mapToObj(id -> "{\"id\":" + id + "}").toList());
  }

  private static String status(DirectNode node, String table) {
    return node.sql("SHOW CHANGE TOPICS FROM " + table).rows().get(0).toString();
  }

  private static void create(DirectNode node, String name) {
    node.sql(
        "CREATE TABLE %1$s (id INT PRIMARY KEY, body VARCHAR) PARTITIONS 1 WITH (CHANGE_TOPIC = '%1$s')"
            .formatted(name));
  }

  private static void write(DirectNode node, String table, long id, String body) {
    node.sql("UPSERT INTO " + table + " VALUES (?, ?)", id, body);
  }

  /** With one shard, all changes lie in one partition. */
  private DirectNode start() {
    return DirectNode.start(cluster, Map.of("pool.partitions", "1"), folder);
  }
}
