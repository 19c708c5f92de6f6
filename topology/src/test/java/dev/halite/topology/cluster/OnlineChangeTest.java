package dev.halite.topology.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.halite.testkit.Unused;
import dev.halite.testkit.kafka.SharedKafka;
import dev.halite.topology.testing.DirectNode;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Definitions change on a real broker while a client writes and reads. */
class OnlineChangeTest {
  private final DirectNode node = DirectNode.shared();
  private String table = Unused.name("online");

  @AfterEach
  void dropTable() {
    sql("DROP TABLE IF EXISTS $");
  }

  private List<List<Object>> sql(String statement) {
    return node.sql(statement.replace("$", table)).rows();
  }

  @Test
  void anIndexIsReplacedAndRebuiltWithoutAGap() {
    sql("CREATE TABLE $ (id INT PRIMARY KEY, body VARCHAR) PARTITIONS 2");
    sql("CREATE INDEX words USING SEARCH ON $ (body(type=text))");
    sql(
        IntStream.range(0, 2000)
            .mapToObj(id -> "(" + id + ", 'red mugs')")
            .collect(Collectors.joining(", ", "UPSERT INTO $ VALUES ", "")));

    CompletableFuture<Void> changes =
        CompletableFuture.runAsync(
            () -> {
              sql(
                  "CREATE OR REPLACE INDEX words USING SEARCH ON $ (body(type=text,"
                      + " analyzer=english)) PARTITIONS 3");
              sql("ALTER INDEX words ON $ REBUILD");
            });
    long rows = 2000;
    do {
      sql("INSERT INTO $ VALUES (" + rows++ + ", 'red mugs')");
      assertThat(sql("SELECT COUNT(*) FROM $ WHERE MATCH(body) AGAINST('red')"))
          .containsExactly(List.of(rows));
    } while (!changes.isDone());
    changes.join();

    assertThat(sql("SELECT COUNT(*) FROM $ WHERE MATCH(body) AGAINST('mug')"))
        .containsExactly(List.of(rows));
    assertThat(sql("CHECK TABLE $").get(0)).startsWith("words", 0L, 0L);
  }

  @Test
  void aRenamedTableKeepsItsRowsAndItsSource() {
    String topic = table;
    SharedKafka.topics().create(topic, 1, Map.of());
    SharedKafka.topics().produce(topic, "{\"n\": 1}");
    sql("CREATE TABLE $ (n INT) PARTITIONS 1 WITH (KAFKA_TOPIC = '$')");
    sql("ALTER TABLE $ RENAME TO $_new");
    assertThatThrownBy(() -> sql("SELECT * FROM $")).hasMessageContaining("no table");
    table += "_new";

    SharedKafka.topics().produce(topic, "{\"n\": 2}");
    assertThat(node.freshRows("SELECT SUM(n) FROM " + table)).containsExactly(List.of(3L));
    assertThat(sql("SHOW CREATE TABLE $")).hasSize(1);
  }
}
