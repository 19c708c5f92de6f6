package dev.halite.server.connectors;

import static dev.halite.testkit.Waiting.awaitAsserted;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.reflect.Reflection;
import dev.halite.cli.commands.ExportCommand;
import dev.halite.cli.commands.LoadCommand;
import dev.halite.connectors.sink.HaliteSinkTask;
import dev.halite.server.registry.DevRegistry;
import dev.halite.server.testing.CommandRun;
import dev.halite.server.testing.Http;
import dev.halite.server.testing.TestNode;
import dev.halite.testkit.Unused;
import dev.halite.testkit.kafka.SharedKafka;
import java.net.URLEncoder;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.apache.kafka.connect.sink.SinkRecord;
import org.apache.kafka.connect.sink.SinkTaskContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A table without a primary key, through the routes and the client commands. */
class KeylessTablesTest {
  private final TestNode node = TestNode.shared();
  private final String table = Unused.name("keyless");
  private final String rows = "/v1/tables/" + table + "/rows";

  @AfterEach
  void dropTable() {
    node.sql("DROP TABLE IF EXISTS " + table);
  }

  @Test
  void theRowsRouteKeepsEqualLinesAndFindsARowByItsId() {
    node.sql("CREATE TABLE " + table + " (n INT) PARTITIONS 2");
    Http http = node.http();
    String equal = "{\"n\": 1}\n{\"n\": 1}";
    http.post(rows + "?requestId=once", equal);
    http.post(rows + "?requestId=once", equal);
    assertThat(select("n")).hasSize(2);
    http.post(rows, equal);
    assertThat(select("n")).hasSize(4);

    String id = (String) select("_rowid").get(0).get(0);
    String row = rows + "/" + URLEncoder.encode(id, UTF_8);
    http.post(rows, "{\"_rowid\": \"%s\", \"n\": 2}".formatted(id));
    assertThat(http.get(row).body()).isEqualTo("{\"n\":2}");
    assertThat(http.post(rows, "{\"_delete\": true, \"n\": 1}").body())
        .contains("\"accepted\":0", "_rowid");
    http.post(rows, "{\"_delete\": true, \"_rowid\": \"%s\"}".formatted(id));
    assertThat(http.get(row).outcome()).isEqualTo("404 NOT_FOUND");
    assertThat(select("*")).hasToString("[[1], [1], [1]]");
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "jsonl", "avro"})
  void anExportKeepsTheFilesOrderAndLoadsBackIntoANewTable(String format) {
    String lines =
        new Random(1)
            .ints(300, 0, 9)
            .mapToObj(n -> "t" + n + "," + n + "\n")
            .collect(Collectors.joining());
    load(("town,n\n" + lines).getBytes(UTF_8));
    byte[] exported = export(format).bytes();
    dropTable();
    load(exported);
    load(exported);
    assertThat(export("csv").out()).isEqualTo("town,n\n" + lines + lines);
  }

  @Test
  void theSinkAddsNothingWhenRecordsAreDeliveredAgain() {
    List<SinkRecord> records =
        LongStream.range(0, 3)
            .mapToObj(offset -> new SinkRecord(table, 0, null, null, null, Map.of("n", 1), offset))
            .toList();
    for (int run = 0; run < 2; run++) {
      HaliteSinkTask task = new HaliteSinkTask();
      task.initialize(
          Reflection.newProxy(SinkTaskContext.class, (context, method, arguments) -> null));
      task.start(
          Map.of(
              "halite.url",
              node.url().toString(),
              "auto.create",
              "true",
              "consumer.override.isolation.level",
              "read_committed"));
      task.put(records);
      task.preCommit(Map.of());
      assertThat(select("*")).hasToString("[[1], [1], [1]]");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"json", "avro"})
  void aChangeTopicNamesEachRowByItsId(String format) {
    int port = Unused.port();
    try (DevRegistry registry = DevRegistry.start(SharedKafka.bootstrapServers(), port);
        TestNode own =
            TestNode.start(
                Unused.name("changes"), Map.of("registry.url", DevRegistry.urlAt(port)))) {
      own.sql(
          "CREATE TABLE origin (n INT) PARTITIONS 1 WITH (CHANGE_TOPIC = '%s', CHANGE_FORMAT = '%s')"
              .formatted(table, format));
      own.sql(
          "CREATE TABLE copy (_rowid VARBINARY PRIMARY KEY, n INT) PARTITIONS 1 WITH (KAFKA_TOPIC = '%s', VALUE_FORMAT = '%s', KEY_FORMAT = '%<s')"
              .formatted(table, format));
      own.sql("INSERT INTO origin VALUES (1), (1), (2), (3)");
      own.sql("UPDATE origin SET n = 4 WHERE n = 3");
      own.sql("DELETE FROM origin WHERE n = 2");
      List<List<Object>> expected = own.freshRows("SELECT _rowid, n FROM origin ORDER BY 1");
      assertThat(expected).hasSize(3);
      awaitAsserted(
          () -> assertThat(own.freshRows("SELECT * FROM copy ORDER BY 1")).isEqualTo(expected));
    }
  }

  private List<List<Object>> select(String columns) {
    return node.freshRows("SELECT " + columns + " FROM " + table);
  }

  private void load(byte[] file) {
    node.runWithInput(file, LoadCommand::new, "--create", table, "-").assertDone();
  }

  private CommandRun export(String format) {
    return node.run(ExportCommand::new, table, "--format", format).assertDone();
  }
}
