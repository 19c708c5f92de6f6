package dev.halite.topology.sources;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import dev.halite.testkit.Unused;
import dev.halite.testkit.kafka.SharedKafka;
import dev.halite.testkit.kafka.TestTopics;
import dev.halite.topology.testing.DirectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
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
      List<ProducerRecord<byte[], byte[]>> records = new ArrayList<>();
      for (String value :
          List.of(
              "{'id': 1, 'a': 1}",
              "{'id': 1, 'a': 3000000000, 'b': 'new'}",
              "{'id': 2, 'a': 3000000000}",
              "{'id': 2, 'a': 2}",
              "{'id': 3, 'a': 3000000000}",
              "{'id': 4, 'a': 1.5}")) {
        records.add(new ProducerRecord<>(table.name, 0, now, null, FedTable.bytes(value)));
      }
      SharedKafka.topics().send(records);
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
  void aRecordOfSeveralRowsIsRejectedAndReplayedWhole() {
    try (FedTable table = new FedTable(DirectNode.shared())) {
      table.createTopic(1);
      table.create(", VALUE_PATH = 'data'");
      table.produce(
          0, "{'data': [{'id': 1, 'a': 1}, {'id': 2, 'a': 3000000000}]}", "{'data': {'id': 3}}");
      assertThat(table.freshRows()).isEqualTo("[[3, null]]");
      assertThat(table.freshRejects()).singleElement().asString().contains("Row 2 of 2");

      table.sql("ALTER TABLE $ ALTER COLUMN a TYPE BIGINT");
      table.alterSource("REPLAY REJECTS");
      assertThat(table.freshRows()).isEqualTo("[[1, 1], [2, 3000000000], [3, null]]");
      assertThat(table.freshStatus()).isEqualTo("[RUNNING, 0, 2, 0, null]");
    }
  }

  @Test
  void aRecordThatTheTableRefusesIsKeptAsItCameAndCountedAsRejected() {
    try (FedTable table = new FedTable(DirectNode.shared())) {
      table.createTopic(1);
      table.sql(
          "CREATE TABLE $ (id INT PRIMARY KEY, a VARCHAR, b VARCHAR) PARTITIONS 1 WITH (KAFKA_TOPIC"
              + " = '$')");
      table.send(0, "1", "{'a': '" + HALF + "'}");
      table.send(0, "1", "{'b': '" + HALF + "'}", "trace", "abc");
      assertThat(table.freshStatus()).isEqualTo("[RUNNING, 0, 1, 1, null]");
      ConsumerRecord<byte[], byte[]> reject = deadLetterOf(table);
      assertThat(reject.headers().lastHeader("halite.key").value()).asString().isEqualTo("1");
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

  private static ConsumerRecord<byte[], byte[]> deadLetterOf(FedTable table) {
    TestTopics topics = SharedKafka.topics();
    List<String> rejects =
        topics.startingWith("").stream().filter(topic -> topic.endsWith(".rejects")).toList();
    Header origin = new RecordHeader("halite.topic", table.name.getBytes(UTF_8));
    return topics
        .awaitRecords(rejects, record -> Iterables.contains(record.headers(), origin), 1)
        .get(0);
  }
}
