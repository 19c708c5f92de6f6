package dev.halite.topology.sources;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.halite.testkit.kafka.SharedKafka;
import dev.halite.topology.testing.DirectNode;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Tables that are created from their topics alone, on a real broker. */
class InferredTableTest {
  @AutoClose private final FedTable table = new FedTable(DirectNode.shared());

  private void create() {
    table.sql("CREATE TABLE $ PARTITIONS 2 WITH (KAFKA_TOPIC = '$')");
  }

  private String fresh(String sql) {
    return table.node.freshRows(sql.replace("$", table.name)).toString();
  }

  private String columns() {
    return table.sql("DESCRIBE $").stream()
        .map(row -> row.get(2) + " " + row.get(3))
        .toList()
        .toString();
  }

  @Test
  void bothEndsOfEveryPartitionAreSampledAndTheRestIsNotLost() {
    table.createTopic(2);
    assertThatThrownBy(this::create).hasMessageContaining("is empty");
    String[] values =
        IntStream.range(0, 1500)
            .mapToObj(i -> "{'n': 1, 'at': '2026-03-02', 'seen': '2026-03-02T09:15:00Z'}")
            .toArray(String[]::new);
    values[700] =
        "{'n': 0.5, 'at': '2026-03-02T09:15:00Z', 'seen': 5, 'middle': '2026-03-02T09:15:00Z'}";
    values[1499] = "{'last': true}";
    table.produce(0, values);
    table.produce(1, "{'other': []}");

    String proposed = (String) table.sql("DESCRIBE TOPIC '$'").get(0).get(0);
    assertThat(proposed)
        .contains(
            "(n BIGINT INFERRED, at DATE INFERRED, seen TIMESTAMP INFERRED, last BOOLEAN INFERRED,"
                + " other JSON)",
            "ON_UNKNOWN_FIELD = 'add'");
    table.sql(proposed.replaceFirst("TABLE \\S+", "TABLE " + table.name));

    assertThat(fresh("SELECT COUNT(*), SUM(n), MIN(at), MAX(at), MAX(seen), COUNT(middle) FROM $"))
        .isEqualTo("[[1501, 1498.5, 2026-03-02T00:00:00Z, 2026-03-02T09:15:00Z, 5, 1]]");
    assertThat(columns()).contains("middle TIMESTAMP");
    assertThat(table.sql("SHOW TOPICS"))
        .contains(List.of(table.name, 2L, 1501L, table.name))
        .noneMatch(row -> row.get(0).toString().startsWith("shared"));
  }

  @Test
  void aReplayAddsNothingAndARecreatedTopicOverwritesNothing() {
    table.createTopic(1);
    table.produce(0, "{'a': 1}", "[{'a': 1}, {'a': 1}]", "{'a': 'late'}");
    table.sql("CREATE TABLE $ (a INT) PARTITIONS 2 WITH (KAFKA_TOPIC = '$')");
    assertThat(fresh("SELECT COUNT(*) FROM $")).isEqualTo("[[3]]");
    table.alterSource("RESUME FROM 'earliest'");
    assertThat(fresh("SELECT COUNT(*) FROM $")).isEqualTo("[[3]]");

    SharedKafka.topics().delete(table.name);
    table.createTopic(1);
    table.produce(0, "{'a': 2}", "{'a': 2}", "{'a': 2}");
    assertThat(fresh("SELECT a, COUNT(*) FROM $ GROUP BY a ORDER BY a"))
        .isEqualTo("[[1, 3], [2, 3]]");

    // The old topic's record is among the rejects twice, at an offset that the new topic has too.
    table.alterSource("AS SELECT LENGTH(a) AS a");
    table.alterSource("REPLAY REJECTS");
    assertThat(fresh("SELECT a, COUNT(*) FROM $ GROUP BY a ORDER BY a"))
        .isEqualTo("[[1, 3], [2, 3], [4, 1]]");
  }

  @Test
  void aCompactedTopicGivesTheLastValueOfEachKey() {
    table.createTopic(1, Map.of("cleanup.policy", "compact"));
    table.send(0, "a", "{'n': 1, 'm': 1}");
    table.send(0, "b", "{'n': 2}");
    table.send(0, "a", "{'n': 3}");
    table.send(0, "b", null);
    create();
    assertThat(fresh("SELECT * FROM $")).isEqualTo("[[a, 3, null]]");
  }

  @Test
  void idsThatBeginToBeUsedAsNamesAreCollected() {
    table.createTopic(1);
    table.produce(0, "{'n': 0}");
    create();
    table.produce(
        0,
        IntStream.range(0, 3000)
            .mapToObj(i -> "{'n': 1, 'user_" + i + "': 1}")
            .toArray(String[]::new));

    assertThat(fresh("SELECT SUM(n), COUNT(_rest->'user_2999') FROM $")).isEqualTo("[[3000, 1]]");
    int ownColumns = table.sql("DESCRIBE $").size() - 2;
    assertThat(ownColumns).isLessThan(300);
    assertThat(fresh("SELECT COUNT(_rest) FROM $")).isEqualTo("[[" + (3000 - ownColumns) + "]]");
    assertThat(table.sql("SHOW CREATE TABLE $").toString())
        .contains("ON_UNKNOWN_FIELD = 'collect'");
  }
}
