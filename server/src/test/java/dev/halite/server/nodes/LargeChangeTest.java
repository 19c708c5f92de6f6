package dev.halite.server.nodes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.halite.server.testing.Shared;
import dev.halite.server.testing.TestNode;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class LargeChangeTest {
  private final Map<String, Object> kafka = Map.of("bootstrap.servers", Shared.kafka());
  private final TestNode node = Shared.node();
  private final String name = Shared.name("large");

  @AfterEach
  void drop() {
    node.sql("DROP TABLE IF EXISTS " + name);
  }

  @Test
  void aRowThatTheUsersTopicRefusesIsNamedAndWaitsUntilTheSettingIsRaised() throws Exception {
    try (Admin admin = Admin.create(kafka)) {
      admin.createTopics(List.of(new NewTopic(name, 1, (short) 1))).all().get();
      node.sql(
          "CREATE TABLE %1$s (id INT PRIMARY KEY, body VARCHAR) PARTITIONS 1 WITH (CHANGE_TOPIC = '%1$s')"
              .formatted(name));
      write(1, "x".repeat(1_800_000));
      assertThat(Fixtures.awaitKeys(kafka, name, 1)).as("it fits once it is compressed").hasSize(1);

      write(2, Fixtures.noise(1_800_000));
      write(3, "small");
      await()
          .atMost(Fixtures.PATIENCE)
          .untilAsserted(
              () ->
                  assertThat(node.sql("SHOW CHANGE TOPICS FROM " + name).rows().toString())
                      .contains("The row {\"id\":2}", "max.message.bytes of the topic " + name));
      Fixtures.set(admin, name, "max.message.bytes", "2000000");

      assertThat(Fixtures.awaitKeys(kafka, name, 3))
          .containsExactly("{\"id\":1}", "{\"id\":2}", "{\"id\":3}");
    }
  }

  private void write(int id, String body) {
    node.sql("UPSERT INTO " + name + " VALUES (?, ?)", id, body);
  }
}
