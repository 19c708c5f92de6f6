package dev.halite.topology.changes;

import static dev.halite.testkit.Waiting.awaitAsserted;
import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.testkit.Unused;
import dev.halite.testkit.kafka.SharedKafka;
import dev.halite.testkit.kafka.TestTopics;
import dev.halite.topology.testing.DirectNode;
import dev.halite.topology.testing.Texts;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class LargeChangeTest {
  private final TestTopics topics = SharedKafka.topics();
  private final DirectNode node = DirectNode.shared();
  private final String name = Unused.name("large");

  @AfterEach
  void drop() {
    node.sql("DROP TABLE IF EXISTS " + name);
  }

  @Test
  void aRowThatTheUsersTopicRefusesIsNamedAndWaitsUntilTheSettingIsRaised() {
    topics.create(name, 1, Map.of());
    node.sql(
        "CREATE TABLE %1$s (id INT PRIMARY KEY, body VARCHAR) PARTITIONS 1 WITH (CHANGE_TOPIC = '%1$s', PLACEMENT = 'own')"
            .formatted(name));
    write(1, "x".repeat(1_800_000));
    assertThat(topics.awaitKeys(name, 1)).as("it fits once it is compressed").hasSize(1);

    write(2, Texts.noise(1_800_000));
    write(3, "small");
    awaitAsserted(
        () ->
            assertThat(node.sql("SHOW CHANGE TOPICS FROM " + name).rows().toString())
                .contains("The row {\"id\":2}", "max.message.bytes of the topic " + name));
    topics.set(name, "max.message.bytes", "2000000");

    assertThat(topics.awaitKeys(name, 3)).containsExactly("{\"id\":1}", "{\"id\":2}", "{\"id\":3}");
  }

  private void write(long id, String body) {
    node.sql("UPSERT INTO " + name + " VALUES (?, ?)", id, body);
  }
}
