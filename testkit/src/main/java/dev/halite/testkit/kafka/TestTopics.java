package dev.halite.testkit.kafka;

import static dev.halite.testkit.Waiting.patiently;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Streams;
import com.google.common.util.concurrent.Futures;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.function.Predicate;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/** A test's own access to a Kafka cluster. New topics and settings are visible on return. */
public final class TestTopics implements AutoCloseable {
  private final Map<String, Object> connection;
  private final Admin admin;

  public TestTopics(Map<String, Object> connection) {
    this.connection = connection;
    admin = Admin.create(connection);
  }

  public static TestTopics at(String bootstrapServers) {
    return new TestTopics(Map.of("bootstrap.servers", bootstrapServers));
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

  public void delete(String topic) {
    Futures.getUnchecked(admin.deleteTopics(List.of(topic)).all());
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

  /** Appends records in order, and returns once the broker has them all. */
  public void send(List<ProducerRecord<byte[], byte[]>> records) {
    // A new partition may refuse one request and then take the next, which would reorder records.
    try (var producer = newProducer(Map.of("max.in.flight.requests.per.connection", 1))) {
      records.stream().map(producer::send).toList().forEach(Futures::getUnchecked);
    }
  }

  /** Appends a record without a key. */
  public void produce(String topic, byte[] value) {
    send(List.of(new ProducerRecord<>(topic, value)));
  }

  public void produce(String topic, String value) {
    produce(topic, null, value);
  }

  public void produce(String topic, @Nullable String key, @Nullable String value) {
    send(List.of(new ProducerRecord<>(topic, bytesOf(key), bytesOf(value))));
  }

  /** The committed keys of a topic's first partition, as text, once there are so many. */
  public List<String> awaitKeys(String topic, int count) {
    return awaitRecords(List.of(topic), record -> true, count).stream()
        .map(record -> new String(record.key(), UTF_8))
        .toList();
  }

  /** The wanted, committed records of the topics' first partitions, once there are so many. */
  public List<ConsumerRecord<byte[], byte[]>> awaitRecords(
      List<String> topics, Predicate<ConsumerRecord<byte[], byte[]>> wanted, int count) {
    Map<String, Object> config =
        with(Map.of("isolation.level", "read_committed", "allow.auto.create.topics", false));
    config.put("auto.offset.reset", "earliest");
    List<ConsumerRecord<byte[], byte[]>> found = new ArrayList<>();
    try (KafkaConsumer<byte[], byte[]> consumer =
        new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
      consumer.assign(topics.stream().map(topic -> new TopicPartition(topic, 0)).toList());
      patiently()
          .pollInSameThread()
          .until(
              () -> {
                Streams.stream(consumer.poll(Duration.ofMillis(100)))
                    .filter(wanted)
                    .forEach(found::add);
                return found.size() >= count;
              });
    }
    return found;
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

  private static byte @Nullable [] bytesOf(@Nullable String text) {
    return text == null ? null : text.getBytes(UTF_8);
  }

  private static <T> T resultOf(Future<T> request) {
    return requireNonNull(Futures.getUnchecked(request));
  }
}
