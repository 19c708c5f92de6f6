package dev.halite.topology.sources;

import static dev.halite.testkit.Waiting.awaitAsserted;
import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.testkit.kafka.SharedKafka;
import dev.halite.topology.testing.DirectNode;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** A mirror stops, and says why, rather than go on with a hole. */
class PausedMirrorTest {
  private static final String HALF = "'" + "x".repeat(3 << 20) + "'";
  private static final String UNCHANGED = "'__debezium_unavailable_value'";

  @AutoClose private final FedTable table = new FedTable(DirectNode.shared());

  private void create(String key, String options) {
    table.createTopic(2);
    table.sql(
        "CREATE TABLE $ (id INT, code INT, a VARCHAR, b VARCHAR, PRIMARY KEY ("
            + key
            + ")) PARTITIONS 2 WITH (KAFKA_TOPIC = '$'"
            + options
            + ")");
  }

  private void change(int id, Object code, String a, String b, String... headers) {
    table.send(
        id % 2,
        "{'id': " + id + "}",
        "{'op': 'u', 'after': {'id': %d, 'code': %s, 'a': %s, 'b': %s}}".formatted(id, code, a, b),
        headers);
  }

  private String freshRows() {
    return table
        .node
        .freshRows("SELECT id, code, LEFT(a, 5), LEFT(b, 5) FROM " + table.name + " ORDER BY id")
        .toString();
  }

  @Test
  void atANullKeyAndAtARowThatIsTooLargeWithNothingAfterThemApplied() {
    create("code", "");
    change(2, null, "null", "null");
    change(4, 4, HALF, HALF);
    change(6, 6, "null", "null");
    assertThat(table.freshStatus())
        .contains("PAUSED, 3, 0, 0", "offset 0", "code is NULL", "the key 2");
    assertThat(table.freshRejects()).isEmpty();

    table.alterSource("RESUME SKIP");
    assertThat(table.freshStatus()).contains("PAUSED, 2, 0, 1", "offset 1", "family.max.bytes");
    assertThat(table.sql("SELECT * FROM $")).isEmpty();
    table.alterSource("RESUME SKIP");
    assertThat(freshRows()).isEqualTo("[[6, 6, null, null]]");
    assertThat(table.freshRejects())
        .extracting(reject -> reject.get(5))
        .containsExactly("{\"id\": 4}", "{\"id\": 2}");
  }

  @Test
  void atEachWriteThatTheTableRefusesUntilItIsSkippedOrFits() {
    create("id", ", ENVELOPE = 'debezium'");
    table.alterSource("PAUSE");
    for (int id : List.of(2, 4)) {
      change(id, 1, HALF, "null");
      change(id, 2, UNCHANGED, HALF);
    }
    table.alterSource("RESUME");
    table.awaitStatus("PAUSED", "family.max.bytes");
    assertThat(table.freshFailureWithin(30_000)).startsWith("UNAVAILABLE");
    table.alterSource("RESUME");
    assertThat(table.freshStatus()).contains("PAUSED", "family.max.bytes");

    table.alterSource("RESUME SKIP");
    assertThat(table.freshStatus()).contains("PAUSED, 0, 2, 2", "family.max.bytes");
    table.sql("DELETE a FROM $");
    table.alterSource("RESUME");
    assertThat(freshRows()).containsOnlyOnce("1, null, null]").containsOnlyOnce("2, null, xxxxx]");
    assertThat(table.status()).isEqualTo("[RUNNING, 0, 3, 1, null]");
  }

  @Test
  void atTwoRowsThatStayOnOneKeyUntilTheDatabasePartsThem() {
    create("code", "");
    change(1, 7, "'first'", "null");
    assertThat(freshRows()).isEqualTo("[[1, 7, first, null]]");
    change(2, 7, "'other'", "null");
    table.awaitStatus("PAUSED", "keys 1 and 2", "(code) = (7)");
    assertThat(table.freshFailureWithin(30_000)).startsWith("UNAVAILABLE");

    change(1, 8, UNCHANGED, "null");
    table.alterSource("RESUME");
    assertThat(freshRows()).isEqualTo("[[1, 8, first, null], [2, 7, other, null]]");
  }

  @Test
  void atAKeyChangeWhoseValuesNeverCome() {
    create("id", "");
    change(2, 1, UNCHANGED, "null", "__debezium.oldkey", "{'id': 1}");
    change(2, 2, "'later'", "null");
    assertThat(table.freshStatus()).contains("PAUSED", "offset 0", "incremental snapshot");

    table.alterSource("RESUME SKIP");
    assertThat(freshRows()).isEqualTo("[[2, 2, later, null]]");
    assertThat(table.status()).isEqualTo("[RUNNING, 0, 1, 1, null]");
  }

  @Test
  void unlessItIsToldToReject() {
    create("code", ", ON_ERROR = 'reject'");
    change(2, 7, "'first'", "null");
    assertThat(freshRows()).isEqualTo("[[2, 7, first, null]]");
    change(4, 7, "'other'", "null");
    change(6, null, "null", "null");
    assertThat(freshRows()).isEqualTo("[[2, 7, first, null]]");
    assertThat(table.status()).isEqualTo("[RUNNING, 0, 1, 2, null]");
  }

  @Test
  void theRecordIsShownButNotTheOneAtItsOffsetInARecreatedTopic() {
    create("code", "");
    change(2, null, "null", "null");
    table.awaitStatus("PAUSED");
    List<Object> shown = table.sql("SHOW PAUSED RECORDS FROM $").get(0);
    assertThat(shown).startsWith(table.name, table.name, 0L, 0L).endsWith("{\"id\": 2}");
    assertThat((String) shown.get(5)).contains("\"code\": null");

    SharedKafka.topics().delete(table.name);
    table.createTopic(2);
    change(4, 4, "null", "null");
    awaitAsserted(
        () ->
            assertThat(table.sql("SHOW PAUSED RECORDS FROM $").get(0).subList(5, 7))
                .containsOnlyNulls());
  }
}
