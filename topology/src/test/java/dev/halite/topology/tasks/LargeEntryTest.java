package dev.halite.topology.tasks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.halite.testkit.Unused;
import dev.halite.topology.testing.DirectNode;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LargeEntryTest {
  private static final int FAMILIES = 9;

  @Test
  void aRowTooLargeForANewIndexDisablesItAndTheTableGoesOn() {
    DirectNode node = DirectNode.shared();
    String table = Unused.name("large");
    node.sql(
        "CREATE TABLE "
            + table
            + " (id INT, "
            + each("FAMILY f%d (TYPE = VARCHAR)")
            + ", PRIMARY KEY (id)) PARTITIONS 1");
    String text = "x".repeat(3_800_000);
    for (int family = 0; family < FAMILIES; family++) {
      node.sql("UPSERT INTO " + table + " (id, f" + family + ":text) VALUES (7, ?)", text);
    }

    assertThatThrownBy(
            () ->
                node.sql(
                    "CREATE INDEX wide ON "
                        + table
                        + " (hash32(id), id) INCLUDE ("
                        + each("f%d:text")
                        + ") PARTITIONS 1"))
        .hasMessageContainingAll("wide", "DISABLED", "SHOW REJECTS");

    assertThat(node.freshRows("SHOW REJECTS FROM " + table).toString())
        .contains("index wide", "\"id\":7");
    node.sql("CREATE INDEX narrow ON " + table + " (hash32(id), id) PARTITIONS 1");
    assertThatThrownBy(
            () ->
                node.sql(
                    "CREATE OR REPLACE INDEX narrow ON "
                        + table
                        + " (hash32(id), id) INCLUDE ("
                        + each("f%d:text")
                        + ") PARTITIONS 1"))
        .hasMessageContainingAll("was not replaced", "SHOW REJECTS");
    assertThat(node.sql("SELECT id FROM " + table + " FORCE INDEX (narrow)").rows())
        .containsExactly(List.of(7L));

    node.sql("DELETE f0, f1, f2, f3, f4, f5, f6, f7 FROM " + table + " WHERE id = 7");
    node.sql("ALTER INDEX wide ON " + table + " REBUILD");
    assertThat(node.sql("SELECT id FROM " + table + " FORCE INDEX (wide)").rows())
        .containsExactly(List.of(7L));
    node.sql("DROP TABLE " + table);
  }

  private static String each(String pattern) {
    return IntStream.range(0, FAMILIES)
        .mapToObj(pattern::formatted)
        .collect(Collectors.joining(", "));
  }
}
