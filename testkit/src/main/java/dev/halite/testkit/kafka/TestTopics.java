package dev.halite.testkit.kafka;

import static dev.halite.testkit.Waiting.patiently;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.Futures;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** A test's own access to a Kafka cluster. Each change returns once the broker shows it. */
public final class TestTopics implements AutoCloseable {
  private final Map<String, Object> connection;
  private final Admin admin;

  public TestTopics(Map<String, Object> connection) {
    this.connection = connection;
    admin = Admin.create(connection);
  }

  public Admin admin() {
    return admin;
  }

  public void create(String topic, int partitions, Map<String, String> settings) {
    Futures.getUnchecked(
        admin
            .createTopics(List.of(new NewTopic(topic, partitions, (short) 1).configs(settings)))
            .all());
    patiently().pollDelay(Duration.ZERO).until(() -> startingWith(topic).contains(topic));
  }

  public List<String> startingWith(String prefix) {
    return resultOf(admin.listTopics().names()).stream()
        .filter(topic -> topic.startsWith(prefix))
        .toList();
  }

  public String settingOf(String topic, String name) {
    ConfigResource resource = new ConfigResource(ConfigResource.Type.TOPIC, topic);
    return requireNonNull(resultOf(admin.describeConfigs(List.of(resource)).all()).get(resource))
        .get(name)
        .value();
  }

  public void set(String topic, String name, String value) {
    AlterConfigOp change =
        new AlterConfigOp(new ConfigEntry(name, value), AlterConfigOp.OpType.SET);
    Futures.getUnchecked(
        admin
            .incrementalAlterConfigs(
                Map.of(new ConfigResource(ConfigResource.Type.TOPIC, topic), List.of(change)))
            .all());
    patiently().until(() -> settingOf(topic, name).equals(value));
  }

  /** The caller closes it. */
  public Producer<byte[], byte[]> newProducer() {
    return newProducer(Map.of());
  }

  public Producer<byte[], byte[]> newProducer(Map<String, Object> settings) {
    return new KafkaProducer<>(
        with(settings), new ByteArraySerializer(), new ByteArraySerializer());
  }

  /** Appends a record without a key. */
  public void produce(String topic, String value) {
    try (Producer<byte[], byte[]> producer = newProducer()) {
      Futures.getUnchecked(producer.send(new ProducerRecord<>(topic, value.getBytes(UTF_8))));
    }
  }

  /** The committed keys of a topic's first partition, as text, once there are so many. */
  public List<String> awaitKeys(String topic, int count) {
    Map<String, Object> config =
        with(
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
      patiently()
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

  @Override
  public void close() {
    admin.close();
  }

  private Map<String, Object> with(Map<String, Object> settings) {
    Map<String, Object> all = new HashMap<>(connection);
    all.putAll(settings);
    return all;
  }

  private static <T> T resultOf(Future<T> request) {
    return requireNonNull(Futures.getUnchecked(request));
  }
}
