package dev.halite.server.nodes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.halite.connectors.client.Ack;
import dev.halite.connectors.client.HaliteClient;
import dev.halite.server.testing.Shared;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** Rows and topics for the tests of whole nodes. */
final class Fixtures {
  static final Duration PATIENCE = Duration.ofMinutes(2);

  private Fixtures() {}

  /** Writes the rows {@code (id, n = id % 10)} for the first ids. */
  static void fill(HaliteClient client, String table, int rows) {
    String lines =
        LongStream.range(0, rows)
            .mapToObj(id -> "{\"id\": " + id + ", \"n\": " + id % 10 + "}\n")
            .collect(Collectors.joining());
    assertThat(client.write(table, lines.getBytes(UTF_8), Ack.VISIBLE).accepted()).isEqualTo(rows);
  }

  static Object value(HaliteClient client, String sql) {
    return client.sql(sql).rows().get(0).get(0);
  }

  static void assertIndexesMatchRows(HaliteClient client, String table) {
    assertThat(client.sql("CHECK TABLE " + table).rows())
        .isNotEmpty()
        .allSatisfy(
            index -> assertThat(index.subList(1, 3)).as("%s", index).containsExactly(0L, 0L));
  }

  static String settingOf(Admin admin, String topic, String name) throws Exception {
    ConfigResource resource = new ConfigResource(ConfigResource.Type.TOPIC, topic);
    return admin.describeConfigs(List.of(resource)).all().get().get(resource).get(name).value();
  }

  /** Returns once the broker shows the new value. */
  static void set(Admin admin, String topic, String name, String value) throws Exception {
    admin
        .incrementalAlterConfigs(
            Map.of(
                new ConfigResource(ConfigResource.Type.TOPIC, topic),
                List.of(new AlterConfigOp(new ConfigEntry(name, value), AlterConfigOp.OpType.SET))))
        .all()
        .get();
    await().atMost(PATIENCE).until(() -> settingOf(admin, topic, name).equals(value));
  }

  /** Text that compression cannot shrink. */
  static String noise(int characters) {
    byte[] bytes = new byte[characters / 4 * 3];
    new Random(characters).nextBytes(bytes);
    return Base64.getEncoder().encodeToString(bytes);
  }

  /** The committed keys of a topic's first partition, as text, once there are so many. */
  static List<String> awaitKeys(Map<String, Object> kafka, String topic, int count) {
    Map<String, Object> config = new HashMap<>(kafka);
    config.putAll(
        Map.of(
            "isolation.level",
            "read_committed",
            "auto.offset.reset",
            "earliest",
            "allow.auto.create.topics",
            false));
    List<String> keys = new ArrayList<>();
    try (KafkaConsumer<byte[], byte[]> consumer =
        new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
      consumer.assign(List.of(new TopicPartition(topic, 0)));
      await()
          .atMost(PATIENCE)
          .pollInSameThread()
          .until(
              () -> {
                consumer
                    .poll(Duration.ofMillis(100))
                    .forEach(each -> keys.add(new String(each.key(), UTF_8)));
                return keys.size() >= count;
              });
    }
    return keys;
  }

  static List<String> topicsStartingWith(String prefix) throws Exception {
    try (Admin admin = Admin.create(Map.of("bootstrap.servers", Shared.kafka()))) {
      return admin.listTopics().names().get().stream()
          .filter(topic -> topic.startsWith(prefix))
          .toList();
    }
  }
}
