package dev.halite.server.connectors;

import static dev.halite.testkit.Waiting.PATIENCE;
import static dev.halite.testkit.Waiting.patiently;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.connectors.client.HaliteClientException;
import dev.halite.server.testing.ConnectWorker;
import dev.halite.server.testing.TestNode;
import dev.halite.testkit.Unused;
import dev.halite.testkit.kafka.SharedKafka;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;

/** The sink inside a real Connect worker, set up as the example is. */
class ConnectSinkTest {
  private static final Path EXAMPLE = Path.of("../examples/connect-sink");

  private final TestNode node = TestNode.shared();
  private final String topic = Unused.name("customers");
  private final String deadLetters = topic + "_rejected";

  @Test
  void mirrorsATopicIntoANewTableAndSetsABadRecordAside() throws Exception {
    produce("1", "{\"name\": \"Ada\", \"visits\": 9007199254740993}", "2", "{\"name\": \"Bo\"}");
    produceAndAbort("0", "{\"name\": \"Never\"}");
    try (ConnectWorker worker = new ConnectWorker(EXAMPLE.resolve("worker.properties"), Map.of())) {
      worker.start(sinkSettings());
      awaitRows(
          "id, name, visits",
          List.of(List.of("1", "Ada", 9007199254740993L), Arrays.asList("2", "Bo", null)));

      produce("3", "[\"no row\"]", "2", null, "1", "{\"city\": \"Oslo\"}");

      awaitRows("id, name, city", List.of(List.of("1", "Ada", "Oslo")));
      ConsumerRecord<String, String> rejected = firstDeadLetter();
      assertThat(rejected.key()).isEqualTo("3");
      assertThat(rejected.headers().lastHeader("__connect.errors.exception.message").value())
          .asString(UTF_8)
          .contains("no row");
    } finally {
      node.sql("DROP TABLE IF EXISTS " + topic);
    }
  }

  private Map<String, String> sinkSettings() throws IOException {
    Map<String, String> settings = ConnectWorker.settingsIn(EXAMPLE.resolve("sink.properties"));
    settings.put("topics", topic);
    settings.put("halite.url", node.url().toString());
    settings.put("errors.deadletterqueue.topic.name", deadLetters);
    return settings;
  }

  private void produce(String... keysAndValues) throws Exception {
    try (Producer<byte[], byte[]> producer = SharedKafka.topics().newProducer()) {
      for (int i = 0; i < keysAndValues.length; i += 2) {
        String value = keysAndValues[i + 1];
        producer
            .send(
                new ProducerRecord<>(
                    topic,
                    keysAndValues[i].getBytes(UTF_8),
                    value == null ? null : value.getBytes(UTF_8)))
            .get();
      }
    }
  }

  private void produceAndAbort(String key, String value) throws Exception {
    Map<String, Object> settings =
        Map.of("bootstrap.servers", SharedKafka.bootstrapServers(), "transactional.id", topic);
    try (var producer =
        new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer())) {
      producer.initTransactions();
      producer.beginTransaction();
      producer.send(new ProducerRecord<>(topic, key, value)).get();
      producer.abortTransaction();
    }
  }

  /** The table and its columns may not exist yet. */
  private void awaitRows(String columns, List<List<?>> expected) {
    patiently()
        .ignoreException(HaliteClientException.class)
        .until(
            () -> node.sql("SELECT " + columns + " FROM " + topic + " ORDER BY id").rows(),
            expected::equals);
  }

  private ConsumerRecord<String, String> firstDeadLetter() {
    Map<String, Object> settings =
        Map.of(
            "bootstrap.servers", SharedKafka.bootstrapServers(), "auto.offset.reset", "earliest");
    try (var consumer =
        new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer())) {
      consumer.assign(List.of(new TopicPartition(deadLetters, 0)));
      List<ConsumerRecord<String, String>> records = new ArrayList<>();
      consumer.poll(PATIENCE).forEach(records::add);
      assertThat(records).hasSize(1);
      return records.get(0);
    }
  }
}
