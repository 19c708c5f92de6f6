package dev.halite.server.connectors;

import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.server.testing.TestNode;
import dev.halite.testkit.Unused;
import java.util.List;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class SinkWideningTest {
  private final TestNode node = TestNode.shared();
  private final String table = Unused.name("widened");

  @AfterEach
  void dropTable() {
    node.sql("DROP TABLE IF EXISTS " + table);
  }

  @Test
  void aColumnThatTheSinkAddedWidensAndLosesNothing() {
    write(1, "9007199254740993");
    write(2, "1.5");
    assertThat(sizes()).containsExactly("9007199254740993.0", "1.5");

    write(3, "\"large\"");
    assertThat(sizes()).hasSize(3).endsWith("1.5", "large");
    assertThat(sizes().get(0)).matches("9007199254740993(\\.0)?");
  }

  private void write(int id, String size) {
    String row = "{\"c0\": " + id + ", \"size\": " + size + "}";
    TypeMappingTest.sink(node, table, new SchemaAndValue(null, row));
  }

  private List<String> sizes() {
    return node.freshRows("SELECT size FROM " + table + " ORDER BY c0").stream()
        .map(row -> String.valueOf(row.get(0)))
        .toList();
  }
}
