package dev.halite.topology.sources;

import static dev.halite.testkit.Waiting.patiently;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Streams;
import com.google.common.util.concurrent.Futures;
import dev.halite.testkit.Unused;
import dev.halite.testkit.kafka.SharedKafka;
import dev.halite.topology.testing.DirectNode;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.junit.jupiter.api.Test;

/** Rejects stay, with all that they came with, until they are replayed or discarded. */
class RejectsTest {
  private static final String HALF = "x".repeat(3 << 20);

  @Test
  void aReplayAppliesWhatNowFitsOnceAndUndoesNothing() {
    try (FedTable table = new FedTable(DirectNode.shared())) {
      table.createTopic(1);
      table.create(", ON_UNKNOWN_FIELD = 'add'");
      table.sql("ALTER TABLE $ SET (VERSIONS = 3)");
      long now = System.currentTimeMillis();
      try (Producer<byte[], byte[]> producer = SharedKafka.topics().newProducer()) {
        for (String value :
            List.of(
                "{'id': 1, 'a': 1}",
                "{'id': 1, 'a': 3000000000, 'b': 'new'}",
                "{'id': 2, 'a': 3000000000}",
                "{'id': 2, 'a': 2}",
                "{'id': 3, 'a': 3000000000}",
                "{'id': 4, 'a': 1.5}")) {
          Futures.getUnchecked(
              producer.send(
                  new ProducerRecord<>(table.name, 0, now, null, table.record(0, value).value())));
        }
      }
      table.send(0, "3", null);
      assertThat(table.freshRejects()).hasSize(4);

      table.sql("ALTER TABLE $ ALTER COLUMN a TYPE BIGINT");
      for (int repeat = 0; repeat < 2; repeat++) {
        table.alterSource("REPLAY REJECTS");
        assertThat(table.freshRows()).isEqualTo("[[1, 3000000000, new], [2, 2, null]]");
        assertThat(table.freshRejects()).singleElement().asString().contains(", 0, 5,", "BIGINT");
        assertThat(table.status()).isEqualTo("[RUNNING, 0, 6, 1, null]");
      }
      table.alterSource("DISCARD REJECTS");
      assertThat(table.freshRejects()).isEmpty();
    }
  }

  @Test
  void aRecordThatTheTableRefusesIsKeptAsItCameAndCountedAsRejected() throws Exception {
    try (FedTable table = new FedTable(DirectNode.shared())) {
      table.createTopic(1);
      table.sql(
          "CREATE TABLE $ (id INT PRIMARY KEY, a VARCHAR, b VARCHAR) PARTITIONS 1 WITH (KAFKA_TOPIC"
              + " = '$')");
      table.send(0, "1", "{'a': '" + HALF + "'}");
      table.send(0, "1", "{'b': '" + HALF + "'}", "trace", "abc");
      assertThat(table.freshStatus()).isEqualTo("[RUNNING, 0, 1, 1, null]");
      ConsumerRecord<byte[], byte[]> reject = deadLetterOf(table);
      assertThat(reject.key()).asString().isEqualTo("1");
      assertThat(reject.value()).hasSize(HALF.length() + 9);
      assertThat(reject.headers().lastHeader("trace").value()).asString().isEqualTo("abc");

      table.alterSource("REPLAY REJECTS");
      assertThat(table.freshStatus()).isEqualTo("[RUNNING, 0, 1, 1, null]");
      table.sql("UPDATE $ SET a = 'small'");
      table.alterSource("REPLAY REJECTS");
      assertThat(table.sql("SELECT a, LENGTH(b) FROM $"))
          .containsExactly(List.of("small", (long) HALF.length()));
      assertThat(table.freshStatus()).isEqualTo("[RUNNING, 0, 2, 0, null]");
    }
  }

  @Test
  void aSourcePausesAtItsLimitUntilItsRejectsAreDiscarded() {
    try (DirectNode node =
            DirectNode.start(
                Unused.name("full"), Map.of("rejects.max.bytes", "1MB"), Unused.path());
        FedTable table = new FedTable(node)) {
      table.createTopic(1);
      table.create("");
      String bad = "x".repeat(600_000);
      table.produce(0, bad, bad, bad, "{'id': 1}");
      assertThat(table.freshStatus()).contains("PAUSED, 2, 0, 2", "rejects.max.bytes");

      table.alterSource("DISCARD REJECTS");
      table.alterSource("RESUME");
      assertThat(table.freshRows()).isEqualTo("[[1, null]]");
      assertThat(table.freshRejects()).hasSize(1);
    }
  }

  private static ConsumerRecord<byte[], byte[]> deadLetterOf(FedTable table) throws Exception {
    Map<String, Object> config =
        Map.of(
            "bootstrap.servers", SharedKafka.bootstrapServers(), "auto.offset.reset", "earliest");
    try (KafkaConsumer<byte[], byte[]> consumer =
        new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
      consumer.assign(
          table.admin.listTopics().names().get().stream()
              .filter(topic -> topic.endsWith(".rejects"))
              .map(topic -> new TopicPartition(topic, 0))
              .toList());
      return patiently()
          .pollInSameThread()
          .until(
              () ->
                  Streams.stream(consumer.poll(Duration.ofMillis(100)))
                      .filter(
                          record ->
                              table.name.equals(
                                  new String(
                                      record.headers().lastHeader("halite.topic").value(), UTF_8)))
                      .findAny(),
              Optional::isPresent)
          .orElseThrow();
    }
  }
}
