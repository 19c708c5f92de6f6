package dev.halite.server.sources;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.cli.commands.SqlCommand;
import dev.halite.server.testing.CommandRun;
import dev.halite.server.testing.TestNode;
import dev.halite.testkit.kafka.SharedKafka;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class DebeziumExampleTest {
  private static final Path EXAMPLE = Path.of("../examples/debezium");
  private static final String TOPIC = "shop.public.customers";

  private final TestNode node = TestNode.shared();

  @AfterEach
  void dropTable() {
    node.sql("DROP TABLE IF EXISTS customers");
  }

  @Test
  void endsAsItsCommentSays() throws Exception {
    CommandRun.of(SqlCommand::new, "--url", node.url(), "-f", EXAMPLE.resolve("table.sql"))
        .assertDone();
    try (Producer<byte[], byte[]> producer = SharedKafka.topics().newProducer()) {
      for (String event : Files.readAllLines(EXAMPLE.resolve("events.txt"))) {
        byte[] key = event.substring(0, event.indexOf('|')).getBytes(UTF_8);
        byte[] value = event.substring(event.indexOf('|') + 1).getBytes(UTF_8);
        producer.send(new ProducerRecord<>(TOPIC, key, value.length == 0 ? null : value)).get();
      }
    }

    assertThat(node.freshRows("SELECT * FROM customers")).hasToString("[[1, gold, A long text]]");
    assertThat(node.freshRows("SHOW REJECTS FROM customers")).isEmpty();
  }
}
