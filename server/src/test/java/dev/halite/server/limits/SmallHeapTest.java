package dev.halite.server.limits;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.primitives.Bytes;
import dev.halite.server.testing.ForkedNode;
import dev.halite.server.testing.Http;
import dev.halite.server.testing.TestRegistry;
import dev.halite.testkit.Unused;
import dev.halite.testkit.kafka.SharedKafka;
import dev.halite.testkit.processes.Child;
import java.io.IOException;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/**
 * A node with a heap of 512 MB outlives any single request or record. For a longer search, set the
 * properties {@code fuzz.seed} and {@code fuzz.statements}.
 */
class SmallHeapTest {
  private static final long SEED = Long.getLong("fuzz.seed", 1);
  private static final int STATEMENTS = Integer.getInteger("fuzz.statements", 30);
  private static final String REFUSED = "413 LIMIT_EXCEEDED";
  private static final String TOPIC = Unused.name("costly");
  private static final String AVRO_TOPIC = Unused.name("costly");

  @AutoClose private static TestRegistry registry;
  @AutoClose private static ForkedNode node;
  private static Http http;

  @BeforeAll
  static void start() throws Exception {
    registry = new TestRegistry(SharedKafka.bootstrapServers());
    SharedKafka.topics().create(TOPIC, 1, Map.of());
    SharedKafka.topics().create(AVRO_TOPIC, 1, Map.of());
    node = new ForkedNode();
    node.start("--set=registry.url=" + registry.url());
    http = Http.to(node.url());
    http.assertRuns(
        "CREATE TABLE u (id INT PRIMARY KEY, v TEXT, a TEXT, b TEXT, c TEXT, doc JSON) PARTITIONS 4"
            + " WITH (KAFKA_TOPIC = '"
            + TOPIC
            + "')");
    for (int id = 1; id <= 8; id++) {
      http.assertRuns("UPSERT INTO u (id, v) VALUES (" + id + ", 'a')");
    }
  }

  @AfterEach
  void theNodeStillWritesAndHasAllOfItsMemoryBack() throws IOException {
    http.assertRuns("UPDATE u SET a = v, b = NULL, c = NULL WHERE id = 1");
    Child process = node.process();
    assertThat(process.output()).doesNotContain("OutOfMemoryError");
    process.await(
        "the memory to be given back",
        () -> http.get("/metrics").body().contains("halite_requests_memory_bytes 0"));
  }

  @Test
  void inputsThatWouldFillTheHeapAreRefused() {
    String huge = "LPAD(v, 16000000, '€')";
    String constants = ("," + huge.replace("v", "'a'")).repeat(20);
    http.assertRuns(
        "CREATE TABLE pairs (a TEXT, b INT, FAMILY f, PRIMARY KEY (a, b)) PARTITIONS 1");
    String manyKeys =
        " FROM pairs WHERE a = LPAD('', 2000000) AND b IN "
            + IntStream.range(0, 5000)
                .mapToObj(Integer::toString)
                .collect(Collectors.joining(",", "(", ")"));
    for (String sql :
        new String[] {
          "SELECT b" + manyKeys,
          "DELETE" + manyKeys,
          "UPSERT INTO pairs (a, b, f) VALUES ('', 1, '{' || LPAD('', 6000000, '\"\":\"\",') ||"
              + " '\"\":\"\"}')",
          "CREATE TABLE wide (id INT PRIMARY KEY"
              + IntStream.range(0, 4096)
                  .mapToObj(i -> ", c" + i + " INT")
                  .collect(Collectors.joining())
              + ")",
          "UPDATE u SET a = %1$s, b = %1$s, c = %1$s WHERE id = 1".formatted(huge),
          "UPDATE u SET a = 'x' WHERE id = 1 AND LPAD(v, 3000000, v) LIKE '%"
              + "a_".repeat(20_000)
              + "b%'",
          "SELECT id" + ("," + huge).repeat(20) + " FROM u",
          "SELECT id FROM u WHERE v IN ('a'" + constants + ")",
          "SELECT 1" + ",1".repeat(740_000)
        }) {
      assertThat(http.sql(sql).outcome()).as("%.80s", sql).isEqualTo(REFUSED);
    }
    String objects = "{},".repeat(2_700_000);
    assertThat(
            http.post("/v1/tables/u/rows", "{\"id\":50,\"doc\":[" + objects + "0]}\n{\"id\":51}")
                .body())
        .contains("\"accepted\":1", "64 MB");

    assertThat(http.send("PUT", "/cloudant/docs", BodyPublishers.noBody()).status()).isEqualTo(201);
    assertThat(
            http.post("/cloudant/docs/_bulk_docs", "{\"docs\":[" + "{},".repeat(999_999) + "{}]}")
                .status())
        .isEqualTo(413);
    String empties = "[" + "{},".repeat(1_300_000) + "{}]}";
    assertThat(http.post("/cloudant/docs/_bulk_get", "{\"docs\":" + empties).status())
        .isEqualTo(413);
    assertThat(http.post("/cloudant/docs/_design_docs/queries", "{\"queries\":" + empties).status())
        .isEqualTo(413);
  }

  @Test
  void aShortWriteMayChangeMoreThanTheHeapHolds() {
    http.assertRuns("CREATE TABLE long_rows (id INT PRIMARY KEY, v TEXT, a TEXT) PARTITIONS 1");
    String ids =
        IntStream.range(0, 600).mapToObj(id -> "(" + id + ")").collect(Collectors.joining(","));
    http.assertRuns("UPSERT INTO long_rows (id) VALUES " + ids);
    assertThat(http.sql("UPDATE long_rows SET a = LPAD('', 1000000, 'x')").body())
        .contains("\"affected\":600");
    http.assertRuns("DROP TABLE long_rows");
  }

  @Test
  void randomStatementsAreAnsweredOrRefused() {
    CostlyStatements costly = new CostlyStatements(SEED);
    Set<String> outcomes = new TreeSet<>();
    for (int i = 0; i < STATEMENTS; i++) {
      String sql = costly.statement();
      ObjectNode request = JsonNodeFactory.instance.objectNode().put("sql", sql);
      String outcome = http.post("/v1/sql", request.put("timeoutMs", 500).toString()).outcome();
      assertThat(outcome).as("statement %d: %.1000s", i, sql).isIn("200", REFUSED, "504 TIMEOUT");
      outcomes.add(outcome);
    }
    assertThat(outcomes).contains("200", REFUSED);
  }

  @Test
  void randomRecordsAreWrittenOrRejectedAlone() {
    CostlyStatements costly = new CostlyStatements(SEED);
    for (int i = 0; i < STATEMENTS / 6; i++) {
      SharedKafka.topics().produce(TOPIC, costly.record(100, 1_000_000));
      assertThat(http.post("/v1/tables/u/rows", costly.record(101, 8 << 20)).outcome())
          .isEqualTo("200");
    }
    SharedKafka.topics().produce(TOPIC, "{\"id\":102}");
    assertThat(http.get("/v1/tables/u/rows/102?fresh=true").outcome()).isEqualTo("200");
    http.assertRuns("DELETE FROM u WHERE id >= 100");
  }

  @Test
  void randomAvroRecordsAreWrittenOrRejectedAlone() {
    CostlyStatements costly = new CostlyStatements(SEED);
    http.assertRuns(
        "CREATE SOURCE avro ON u WITH (KAFKA_TOPIC = '" + AVRO_TOPIC + "', VALUE_FORMAT = 'avro')");
    for (int i = 0; i < STATEMENTS / 4; i++) {
      CostlyStatements.AvroRecord record = costly.avroRecord();
      byte[] header = registry.register(Unused.name("costly"), record.schema());
      SharedKafka.topics().produce(AVRO_TOPIC, Bytes.concat(header, record.body()));
    }
    assertThat(http.get("/v1/tables/u/rows/1?fresh=true").outcome()).isEqualTo("200");
    assertThat(http.sql("SHOW REJECTS FROM u").json().path("rows"))
        .filteredOn(reject -> reject.path(0).asText().equals(AVRO_TOPIC))
        .isNotEmpty()
        .allSatisfy(
            reject ->
                assertThat(reject.path(3).asText())
                    .containsPattern("64 MB|limit is|far more values"));
    http.assertRuns("DELETE FROM u WHERE id >= 50");
  }
}
