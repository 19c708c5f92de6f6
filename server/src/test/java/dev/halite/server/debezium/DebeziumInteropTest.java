package dev.halite.server.debezium;

import static dev.halite.testkit.Waiting.patiently;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.halite.cli.commands.SqlCommand;
import dev.halite.server.testing.ConnectWorker;
import dev.halite.server.testing.ForkedNode;
import dev.halite.server.testing.TestNode;
import dev.halite.testkit.Unused;
import dev.halite.testkit.servers.Postgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A real PostgreSQL, and a real Debezium that is set up as the example is. */
@Tag("interop")
class DebeziumInteropTest {
  private static final Path EXAMPLE = Path.of("../examples/debezium");
  private static final Path PLUGINS = Path.of("target/debezium");

  private static Postgres postgres;
  private static Connection shop;
  private static ConnectWorker worker;

  private record Lane(TableHistory history, LiveTable table, Mirrors mirrors) {}

  @BeforeAll
  static void start() throws Exception {
    assertThat(PLUGINS).as("Run .ci/install-debezium first.").isDirectory();
    postgres =
        new Postgres(
            Postgres.newestInstallation(),
            Unused.path(),
            Unused.path(),
            "--wal_level=logical",
            "--fsync=off");
    try (Connection first = postgres.connect("postgres");
        Statement statement = first.createStatement()) {
      statement.execute("CREATE DATABASE shop");
    }
    shop = postgres.connect("shop");
    run(Files.readString(EXAMPLE.resolve("database.sql")));
    worker =
        new ConnectWorker(
            EXAMPLE.resolve("worker.properties"),
            Map.of("plugin.path", PLUGINS.toAbsolutePath().toString()));
  }

  @AfterAll
  static void stop() throws Exception {
    try (Postgres server = postgres;
        Connection connection = shop) {
      if (worker != null) {
        worker.close();
      }
    }
  }

  @Test
  void mirrorsEndEqualToTheDatabaseThoughTheirNodeIsKilled() throws Exception {
    try (ForkedNode node = new ForkedNode()) {
      node.start();
      List<Lane> lanes = new ArrayList<>();
      for (EventForm form : EventForm.values()) {
        TableHistory history = TableHistory.of(form);
        LiveTable table = new LiveTable(shop, form.toString());
        table.commit(history.initial().stream().map(TableChange.Insert::new).toList());
        Map<String, String> connector = exampleConnector();
        connector.putAll(table.connectorSettings());
        connector.putAll(form.connectorSettings());
        worker.start(connector);
        lanes.add(new Lane(history, table, new Mirrors(node.url(), form, table.topic())));
      }
      for (Lane lane : lanes) {
        patiently().untilAsserted(() -> lane.mirrors().assertEqualTo(lane.history().initial()));
      }

      for (int act = 0; act < lanes.get(0).history().acts().size(); act++) {
        Mirrors watched = lanes.get(0).mirrors();
        long accepted = watched.accepted();
        play(lanes, act, 0, 60);
        patiently().pollInterval(Duration.ofMillis(20)).until(() -> watched.accepted() > accepted);
        node.kill();
        play(lanes, act, 60, 75);
        node.start();
        play(lanes, act, 75, 100);
        for (Lane lane : lanes) {
          List<PostgresRow> rows = lane.table().rows();
          assertThat(rows).as("the model").isEqualTo(lane.history().acts().get(act).rows());
          patiently().untilAsserted(() -> lane.mirrors().assertEqualTo(rows));
        }
      }
    }
  }

  /** Commits the transactions between two percentages of an act, in all lanes by turns. */
  private static void play(List<Lane> lanes, int act, int from, int to) throws SQLException {
    for (int percent = from; percent < to; percent++) {
      for (Lane lane : lanes) {
        List<List<TableChange>> all = lane.history().acts().get(act).transactions();
        for (List<TableChange> transaction :
            all.subList(all.size() * percent / 100, all.size() * (percent + 1) / 100)) {
          lane.table().commit(transaction);
        }
      }
    }
  }

  @Test
  void theExampleKeepsNullsAndFollowsTruncatesAndSnapshots() throws Exception {
    try (TestNode node = TestNode.start(Unused.name("example"), Map.of())) {
      worker.start(exampleConnector());
      node.run(SqlCommand::new, "-f", EXAMPLE.resolve("table.sql")).assertDone();
      awaitCustomers(node, "id, tier, notes");

      run(
          "UPDATE customers SET tier = NULL WHERE id = 1; UPDATE customers SET id = 9 WHERE id ="
              + " 2");
      awaitCustomers(node, "id, tier, notes");

      run("TRUNCATE customers; INSERT INTO customers VALUES (3, NULL, 'After the truncate')");
      awaitCustomers(node, "id, tier, notes");

      node.sql("ALTER TABLE customers ADD COLUMN points INT");
      run("ALTER TABLE customers ADD points int DEFAULT 100; INSERT INTO customers VALUES (4)");
      run(Files.readString(EXAMPLE.resolve("snapshot.sql")));
      awaitCustomers(node, "id, tier, notes, points");
    }
  }

  private static void awaitCustomers(TestNode node, String columns) throws SQLException {
    String query = "SELECT " + columns + " FROM customers ORDER BY id";
    List<List<String>> rows = new ArrayList<>();
    try (Statement statement = shop.createStatement();
        ResultSet found = statement.executeQuery(query)) {
      while (found.next()) {
        List<String> row = new ArrayList<>();
        for (int i = 1; i <= found.getMetaData().getColumnCount(); i++) {
          row.add(found.getString(i));
        }
        rows.add(row);
      }
    }
    assertThat(rows).isNotEmpty();
    patiently().untilAsserted(() -> assertThat(node.freshRows(query)).hasToString(rows.toString()));
  }

  private static Map<String, String> exampleConnector() throws IOException {
    ObjectMapper json = new ObjectMapper();
    var example = json.readTree(EXAMPLE.resolve("connector.json").toFile());
    Map<String, String> settings =
        json.convertValue(example.get("config"), new TypeReference<>() {});
    settings.put("name", example.get("name").asText());
    settings.put("database.port", Integer.toString(postgres.port()));
    return settings;
  }

  private static void run(String sql) throws SQLException {
    try (Statement statement = shop.createStatement()) {
      statement.execute(sql);
    }
  }

  /** Gives up as soon as a connector has failed. */
  private static ConditionFactory patiently() {
    return await()
        .pollInSameThread()
        .dontCatchUncaughtExceptions()
        .atMost(Duration.ofSeconds(90))
        .pollInterval(Duration.ofMillis(500))
        .failFast(() -> assertThat(worker.failures()).isEmpty());
  }
}
