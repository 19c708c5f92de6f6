package dev.halite.topology.streams;

import static dev.halite.testkit.Waiting.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.testkit.Unused;
import dev.halite.testkit.kafka.SharedKafka;
import dev.halite.topology.testing.DirectNode;
import java.nio.file.Path;
import java.util.Map;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;

class AbandonedTransactionTest {
  private final String cluster = Unused.name("abandoned");
  private final Path folder = Unused.path();

  @Test
  void aNewOwnerDoesNotWaitForTheTransactionOfANodeThatHasGone() throws Exception {
    try (DirectNode node = start()) {
      node.sql("CREATE TABLE t (id INT PRIMARY KEY, n BIGINT) PARTITIONS 1");
      node.fill(10);
    }
    String changelog =
        SharedKafka.topics().startingWith(cluster + ".table.").stream()
            .filter(topic -> topic.endsWith("changelog"))
            .findFirst()
            .orElseThrow();
    Map<String, Object> config =
        Map.of(
            ProducerConfig.TRANSACTIONAL_ID_CONFIG,
            changelog.replace("state-changelog", "gone-7070-1"),
            ProducerConfig.TRANSACTION_TIMEOUT_CONFIG,
            (int) PATIENCE.multipliedBy(5).toMillis());
    try (Producer<byte[], byte[]> gone = SharedKafka.topics().newProducer(config)) {
      gone.initTransactions();
      gone.beginTransaction();
      gone.send(new ProducerRecord<>(changelog, 0, new byte[] {1}, new byte[] {1})).get();

      try (DirectNode node = start()) {
        assertThat(node.value("SELECT COUNT(*) FROM t")).isEqualTo(10L);
      }
    }
  }

  private DirectNode start() {
    return DirectNode.start(cluster, Map.of(), folder);
  }
}
