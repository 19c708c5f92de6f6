package dev.halite.server.sources;

import static dev.halite.testkit.Waiting.awaitAsserted;
import static dev.halite.testkit.Waiting.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.server.registry.DevRegistry;
import dev.halite.server.testing.TestNode;
import dev.halite.testkit.Unused;
import dev.halite.testkit.kafka.SharedKafka;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class AvroRoundTripTest {
  private final int port = Unused.port();
  private final String topic = Unused.name("copy");
  private TestNode node;

  @Test
  void aChangeTopicFeedsAnotherTableThroughARegistryOutage() {
    try (TestNode started =
        TestNode.start(Unused.name("avro"), Map.of("registry.url", DevRegistry.urlAt(port)))) {
      node = started;
      try (DevRegistry registry = DevRegistry.start(SharedKafka.bootstrapServers(), port)) {
        sql(
            "CREATE TABLE origin (id INT PRIMARY KEY, a INT) PARTITIONS 1 WITH (CHANGE_TOPIC = '$',"
                + " CHANGE_FORMAT = 'avro')");
        sql("UPSERT INTO origin VALUES (1, 1), (2, 2)");
        patiently()
            .ignoreExceptions()
            .untilAsserted(
                () ->
                    sql(
                        "CREATE TABLE $ (PRIMARY KEY (id)) PARTITIONS 1 WITH (KAFKA_TOPIC = '$',"
                            + " VALUE_FORMAT = 'avro')"));
        sql("DELETE FROM origin WHERE id = 2");
        awaitStatus("RUNNING, 0, 3, 0");
        assertThat(freshRows()).isEqualTo("[[1, 1]]");

        // This change takes a schema that the source has not fetched yet.
        sql("ALTER SOURCE $ ON $ PAUSE");
        sql("ALTER TABLE origin ADD COLUMN b INT");
        sql("UPSERT INTO origin VALUES (3, 3, 3)");
        patiently().until(() -> !status().contains("PAUSED, 0,"));
      }
      sql("ALTER SOURCE $ ON $ RESUME");
      awaitStatus("PAUSED", "3, 0, The schema registry", "keeps trying");
      sql("ALTER TABLE origin ADD COLUMN c INT");
      sql("UPSERT INTO origin (id, a) VALUES (4, 4)");
      awaitChangeTopic("RESTARTING, [1-9]\\d*, The schema registry .*");

      try (DevRegistry registry = DevRegistry.start(SharedKafka.bootstrapServers(), port)) {
        awaitChangeTopic("RUNNING, 0, null");
        awaitStatus("[RUNNING, 0, 5, 0, null]");
        assertThat(freshRows())
            .isEqualTo("[[1, 1, null, null], [3, 3, 3, null], [4, 4, null, null]]");
      }
    }
  }

  @Test
  void avroIsRefusedWithoutARegistry() {
    String create =
        "CREATE TABLE t (id INT PRIMARY KEY) WITH (KAFKA_TOPIC = 't', VALUE_FORMAT = 'avro')";
    assertThat(TestNode.shared().http().sql(create).body())
        .contains("INVALID_DEFINITION", "registry.url");
  }

  private void awaitChangeTopic(String pattern) {
    awaitAsserted(
        () ->
            assertThat(sql("SHOW CHANGE TOPICS").toString())
                .matches("\\[\\[origin, " + topic + ", " + pattern + "]]"));
  }

  /** Runs a statement in which $ stands for the name of the topic, its source and the copy. */
  private List<List<Object>> sql(String statement) {
    return node.sql(statement.replace("$", topic)).rows();
  }

  private String freshRows() {
    return node.freshRows("SELECT * FROM " + topic + " ORDER BY id").toString();
  }

  /** STATE, LAG, ACCEPTED, REJECTED and MESSAGE. */
  private String status() {
    return sql("SHOW SOURCES").get(0).subList(3, 8).toString();
  }

  private void awaitStatus(String... parts) {
    awaitAsserted(() -> assertThat(status()).contains(parts));
  }
}
