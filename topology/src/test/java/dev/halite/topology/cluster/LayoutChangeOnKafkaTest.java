package dev.halite.topology.cluster;

import static dev.halite.testkit.Waiting.PATIENCE;
import static dev.halite.testkit.Waiting.patiently;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.util.concurrent.Futures;
import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Field;
import dev.halite.config.limits.Deadline;
import dev.halite.plan.backend.Writes;
import dev.halite.plan.mutations.Mutation;
import dev.halite.testkit.Unused;
import dev.halite.testkit.kafka.SharedKafka;
import dev.halite.topology.testing.DirectNode;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Layouts change on a real broker while clients write and read. */
class LayoutChangeOnKafkaTest {
  private final DirectNode node = DirectNode.shared();
  private final String table = Unused.name("layout");

  @AfterEach
  void dropTable() {
    DirectNode.shared().sql("DROP TABLE IF EXISTS " + table);
  }

  private List<List<Object>> sql(String statement) {
    return node.sql(statement.replace("$", table)).rows();
  }

  private void fill(int rows) {
    sql(
        IntStream.range(0, rows)
            .mapToObj(id -> "(%d, %d, 0)".formatted(id, id % 10))
            .collect(Collectors.joining(", ", "UPSERT INTO $ VALUES ", "")));
  }

  private Table definition() {
    return node.node().backend().definitions().current().table(Catalog.DEFAULT_DATABASE, table);
  }

  @Test
  void noWriteOfAStatementOrASourceIsLost() {
    SharedKafka.topics().create(table, 2, Map.of());
    sql(
        "CREATE TABLE $ (id INT PRIMARY KEY, shop INT, n INT) PARTITIONS 2 WITH (KAFKA_TOPIC ="
            + " '$')");
    sql("CREATE INDEX idx USING SEARCH ON $ (shop, n) PARTITIONS 1");
    fill(2000);
    CompletableFuture<Void> changes =
        CompletableFuture.runAsync(
            () -> {
              sql("ALTER TABLE $ SET PARTITIONS 3");
              sql("ALTER TABLE $ SET PRIMARY KEY (hash32(shop), shop, id)");
            });
    CompletableFuture<Long> events =
        CompletableFuture.supplyAsync(
            () -> {
              long sent = 0;
              try (Producer<byte[], byte[]> producer = SharedKafka.topics().newProducer()) {
                do {
                  byte[] event =
                      "{\"id\": %d, \"shop\": 99, \"n\": 1}".formatted(- ++sent).getBytes(UTF_8);
                  Futures.getUnchecked(
                      producer.send(new ProducerRecord<>(table, (int) sent % 2, null, event)));
                } while (!changes.isDone());
              }
              return sent;
            });
    long rounds = 0;
    do {
      node.within(
          PATIENCE,
          "UPSERT INTO %s VALUES (1, 1, %d)".formatted(table, ++rounds),
          DirectNode.Option.DURABLE);
      assertThat(node.sql("UPDATE " + table + " SET n = n + 1 WHERE shop = 7").affected())
          .isEqualTo(200);
      assertThat(sql("SELECT SUM(n) FROM $ FORCE INDEX (idx) WHERE shop = 7"))
          .containsExactly(List.of(200 * rounds));
    } while (!changes.isDone());
    changes.join();

    assertThat(node.freshRows("SELECT COUNT(*), SUM(n) FROM " + table))
        .containsExactly(List.of(2000 + events.join(), 201 * rounds + events.join()));
    assertThat(sql("SHOW REJECTS FROM $")).isEmpty();
    assertThat(sql("CHECK TABLE $").get(0)).startsWith("idx", 0L, 0L);
  }

  @Test
  void aWriteForTheFormerLayoutIsAppliedOnceAndTheChangeTopicFollows() {
    sql(
        "CREATE TABLE $ (id INT PRIMARY KEY, shop INT, n INT) PARTITIONS 1 WITH (CHANGE_TOPIC ="
            + " '$')");
    fill(2);
    Table former = definition();
    Writes writes = node.node().backend().writes();
    Mutation.Put put =
        new Mutation.Put(
            List.of(0L),
            List.of(new Mutation.Cell(new Field.Declared(3), 5L)),
            Mutation.Mode.MERGE,
            new Mutation.Stamp(System.currentTimeMillis(), false));
    Writes.Writer straddling = writes.open(former, "once", Deadline.after(PATIENCE));
    straddling.add(put);

    sql("ALTER TABLE $ SET PRIMARY KEY (shop, id)");
    assertThat(straddling.finish(Writes.Ack.DURABLE).affected()).isEqualTo(1);
    assertThat(sql("SELECT n FROM $ WHERE shop = 0 AND id = 0")).containsExactly(List.of(5L));

    sql("UPDATE $ SET n = 6 WHERE id = 0");
    assertThat(writes.tableOfRequest(definition(), "other", Deadline.after(PATIENCE)))
        .isEqualTo(definition());
    Writes.Writer retry =
        writes.open(
            writes.tableOfRequest(definition(), "once", Deadline.after(PATIENCE)),
            "once",
            Deadline.after(PATIENCE));
    retry.add(put);
    assertThat(retry.finish(Writes.Ack.VISIBLE).affected()).isEqualTo(1);
    assertThat(sql("SELECT n FROM $ WHERE id = 0")).containsExactly(List.of(6L));

    assertThat(
            SharedKafka.topics().awaitRecords(List.of(table), record -> true, 8).stream()
                .map(
                    record ->
                        new String(record.key(), UTF_8).replace("\"", "")
                            + (record.value() == null ? " gone" : "")))
        .containsExactly(
            "{id:0}",
            "{id:1}",
            "{id:0} gone",
            "{id:1} gone",
            "{shop:0,id:0}",
            "{shop:1,id:1}",
            "{shop:0,id:0}",
            "{shop:0,id:0}");
  }

  @Test
  void aTableMovesToItsOwnPoolAndBackWithItsSourceAndRejects() {
    SharedKafka.topics().create(table, 1, Map.of());
    sql("CREATE TABLE $ (id INT PRIMARY KEY) PARTITIONS 1 WITH (KAFKA_TOPIC = '$')");
    long rounds = 0;
    for (String placement : List.of("own", "shared")) {
      SharedKafka.topics().produce(table, "{\"id\": \"unfit\"}");
      sql("ALTER TABLE $ SET (PLACEMENT = '" + placement + "')");
      SharedKafka.topics().produce(table, "{\"id\": " + ++rounds + "}");
      assertThat(definition().isPooled()).isEqualTo(placement.equals("shared"));
      assertThat(node.freshRows("SELECT COUNT(*) FROM " + table)).containsExactly(List.of(rounds));
      assertThat(sql("SHOW REJECTS FROM $")).hasSize((int) rounds);
      assertThat(sql("SHOW SOURCES FROM $").get(0).subList(5, 7)).containsOnly(rounds);
    }
  }

  @Test
  void aChangeThatFailsLeavesNoShadow() {
    sql("CREATE TABLE $ (id INT PRIMARY KEY, shop INT, n INT) PARTITIONS 1");
    fill(20);
    assertThatThrownBy(() -> sql("ALTER TABLE $ SET PRIMARY KEY (shop)"))
        .hasMessageContaining("would both have the key");
    patiently()
        .until(
            () ->
                node.node().backend().definitions().current().tables().stream()
                    .noneMatch(each -> each.name().equals(table) && each.isHidden()));
    assertThat(sql("SELECT COUNT(*) FROM $")).containsExactly(List.of(20L));
  }
}
