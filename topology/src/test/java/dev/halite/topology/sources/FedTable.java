package dev.halite.topology.sources;

import static dev.halite.testkit.Waiting.awaitAsserted;
import static dev.halite.testkit.Waiting.patiently;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.common.util.concurrent.Futures;
import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.Table;
import dev.halite.config.errors.HaliteException;
import dev.halite.testkit.Unused;
import dev.halite.testkit.kafka.SharedKafka;
import dev.halite.topology.kafka.PipelineId;
import dev.halite.topology.node.PipelineStatus;
import dev.halite.topology.testing.DirectNode;
import dev.halite.topology.testing.DirectNode.Option;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;

/** A table {@code (id INT PRIMARY KEY, a INT)} on a topic of the same name. */
final class FedTable implements AutoCloseable {

  final String name = Unused.name("fed");
  final Admin admin = SharedKafka.topics().admin();
  DirectNode node;

  FedTable(DirectNode node) {
    this.node = node;
  }

  void create(String moreOptions) {
    sql(
        "CREATE TABLE $ (id INT PRIMARY KEY, a INT) PARTITIONS 1 WITH (KAFKA_TOPIC = '$'"
            + moreOptions
            + ")");
  }

  void createTopic(int partitions) {
    createTopic(partitions, Map.of());
  }

  void createTopic(int partitions, Map<String, String> config) {
    SharedKafka.topics().create(name, partitions, config);
  }

  /** Runs a statement in which $ stands for the name. */
  List<List<Object>> sql(String statement) {
    return node.sql(statement.replace("$", name)).rows();
  }

  String freshRows() {
    return node.freshRows("SELECT * FROM " + name + " ORDER BY id").toString();
  }

  /** JSON with single quotes, to one partition. */
  void produce(int partition, String... values) {
    SharedKafka.topics().send(Stream.of(values).map(value -> record(partition, value)).toList());
  }

  /**
   * One record with a key. A null value is a tombstone, and headers are names and values in turn.
   */
  void send(int partition, String key, String value, String... headers) {
    Map<String, Object> config = Map.of("compression.type", "gzip", "max.request.size", 16 << 20);
    ProducerRecord<byte[], byte[]> record =
        new ProducerRecord<>(name, partition, bytes(key), bytes(value));
    for (int i = 0; i < headers.length; i += 2) {
      record.headers().add(headers[i], bytes(headers[i + 1]));
    }
    try (Producer<byte[], byte[]> producer = SharedKafka.topics().newProducer(config)) {
      Futures.getUnchecked(producer.send(record));
    }
  }

  static byte[] bytes(String json) {
    return json == null ? null : json.replace('\'', '"').getBytes(UTF_8);
  }

  void alterSource(String action) {
    sql("ALTER SOURCE $ ON $ " + action);
  }

  /** A reader that has not yet seen a pause goes on fetching. */
  void pauseAndAwaitStop() {
    alterSource("PAUSE");
    patiently().until(() -> !sourcePipeline().running());
  }

  /** Whether the catalog has noted a position of the source. */
  boolean hasPosition() {
    Catalog catalog = node.node().backend().definitions().current();
    return !catalog.logs().positionedIn(definition().sources().get(0)).isEmpty();
  }

  Table definition() {
    return node.node().backend().definitions().current().table(Catalog.DEFAULT_DATABASE, name);
  }

  /** The offsets of the rejects, in order. A record that is read twice is among them twice. */
  List<Long> freshRejectOffsets() {
    return node.freshRows("SHOW REJECTS FROM " + name + " LIMIT 1000").stream()
        .map(row -> ((Number) row.get(2)).longValue())
        .sorted()
        .toList();
  }

  PipelineStatus sourcePipeline() {
    return node.node().readPipelines().stream()
        .filter(each -> each.kind() == PipelineId.Kind.SOURCE && each.table().name().equals(name))
        .findFirst()
        .orElseThrow();
  }

  /** TOPIC, PARTITION, OFFSET, REASON, PAYLOAD and KEY of each reject, the newest first. */
  List<List<Object>> freshRejects() {
    return node.freshRows("SHOW REJECTS FROM " + name);
  }

  String freshStatus() {
    return node.freshRows("SHOW SOURCES FROM " + name).get(0).subList(3, 8).toString();
  }

  /** The code and the message with which a fresh read fails. */
  String freshFailureWithin(int millis) {
    HaliteException failure =
        assertThrows(
            HaliteException.class,
            () -> node.within(Duration.ofMillis(millis), "SELECT * FROM " + name, Option.FRESH));
    return failure.code() + " " + failure.getMessage();
  }

  ProducerRecord<byte[], byte[]> record(int partition, String value) {
    return new ProducerRecord<>(name, partition, null, bytes(value));
  }

  /** STATE, LAG, ACCEPTED, REJECTED and MESSAGE. */
  String status() {
    return sql("SHOW SOURCES").stream()
        .filter(row -> name.equals(row.get(1)))
        .findAny()
        .orElseThrow()
        .subList(3, 8)
        .toString();
  }

  void awaitStatus(String... parts) {
    awaitAsserted(() -> assertThat(status()).contains(parts));
  }

  @Override
  public void close() {

    sql("DROP TABLE IF EXISTS $");
  }
}
