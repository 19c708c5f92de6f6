package dev.halite.server.sources;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Strings;
import dev.halite.cli.commands.SqlCommand;
import dev.halite.server.testing.TestNode;
import dev.halite.testkit.kafka.SharedKafka;
import java.nio.file.Files;
import java.nio.file.Path;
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
    node.run(SqlCommand::new, "-f", EXAMPLE.resolve("table.sql")).assertDone();
    for (String event : Files.readAllLines(EXAMPLE.resolve("events.txt"))) {
      String[] keyAndValue = event.split("\\|", 2);
      SharedKafka.topics().produce(TOPIC, keyAndValue[0], Strings.emptyToNull(keyAndValue[1]));
    }

    assertThat(node.freshRows("SELECT * FROM customers")).hasToString("[[1, gold, A long text]]");
    assertThat(node.freshRows("SHOW REJECTS FROM customers")).isEmpty();
  }
}
