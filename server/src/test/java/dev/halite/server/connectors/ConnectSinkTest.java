package dev.halite.server.connectors;

import static dev.halite.testkit.Waiting.patiently;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import dev.halite.connectors.client.HaliteClientException;
import dev.halite.server.testing.ConnectWorker;
import dev.halite.server.testing.TestNode;
import dev.halite.testkit.Unused;
import dev.halite.testkit.kafka.SharedKafka;
import dev.halite.testkit.kafka.TestTopics;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;

/** The sink inside a real Connect worker, set up as the example is. */
class ConnectSinkTest {
  private static final Path EXAMPLE = Path.of("../examples/connect-sink");

  private final TestNode node = TestNode.shared();
  private final TestTopics topics = SharedKafka.topics();
  private final String topic = Unused.name("customers");
  private final String deadLetters = topic + "_rejected";

  @Test
  void mirrorsATopicIntoANewTableAndSetsABadRecordAside() throws Exception {
    topics.produce(topic, "1", "{\"name\": \"Ada\", \"visits\": 9007199254740993}");
    topics.produce(topic, "2", "{\"name\": \"Bo\"}");
    produceAndAbort("0", "{\"name\": \"Never\"}");
    try (ConnectWorker worker = new ConnectWorker(EXAMPLE.resolve("worker.properties"), Map.of())) {
      worker.start(sinkSettings());
      awaitRows(
          "id, name, visits",
          List.of(List.of("1", "Ada", 9007199254740993L), Arrays.asList("2", "Bo", null)));

      topics.produce(topic, "3", "[\"no row\"]");
      topics.produce(topic, "2", null);
      topics.produce(topic, "1", "{\"city\": \"Oslo\"}");

      awaitRows("id, name, city", List.of(List.of("1", "Ada", "Oslo")));
      ConsumerRecord<byte[], byte[]> rejected =
          Iterables.getOnlyElement(topics.awaitRecords(List.of(deadLetters), record -> true, 1));
      assertThat(rejected.key()).asString(UTF_8).isEqualTo("3");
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

  private void produceAndAbort(String key, String value) throws Exception {
    try (var producer = topics.newProducer(Map.of("transactional.id", topic))) {
      producer.initTransactions();
      producer.beginTransaction();
      producer.send(new ProducerRecord<>(topic, key.getBytes(UTF_8), value.getBytes(UTF_8))).get();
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
}
