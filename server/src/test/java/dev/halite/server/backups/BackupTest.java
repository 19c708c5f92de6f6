package dev.halite.server.backups;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.util.concurrent.Futures;
import dev.halite.cli.backup.Backup;
import dev.halite.cli.backup.BackupManifest;
import dev.halite.cli.commands.BackupCommand;
import dev.halite.cli.commands.RestoreCommand;
import dev.halite.connectors.client.SqlRequest;
import dev.halite.server.testing.CommandRun;
import dev.halite.server.testing.TestNode;
import dev.halite.testkit.Unused;
import dev.halite.testkit.kafka.SharedKafka;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** Backs up one real cluster, and restores into another on the same broker. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class BackupTest {
  private static final ObjectMapper JSON = new ObjectMapper();

  @AutoClose private final TestNode original = TestNode.start(Unused.name("original"), Map.of());
  @AutoClose private final TestNode copy = TestNode.start(Unused.name("copy"), Map.of());

  @BeforeEach
  void createTheDatabase() {
    original.sql("CREATE DATABASE shop");
  }

  @AfterEach
  void emptyBoth() {
    original.sql("DROP DATABASE shop");
    copy.sql("DROP DATABASE IF EXISTS shop");
  }

  @Test
  void bringsBackDefinitionsVersionsTombstonesAndIndexes() {
    original.sql(
        """
        CREATE TABLE shop.t (id INT, gone INT, n INT, note VARCHAR, at TIMESTAMP,
          FAMILY home (TYPE = INT, VERSIONS = 3), FAMILY old (TYPE = INT), PRIMARY KEY (hash32(id), id))
        PARTITIONS 2 WITH (VERSIONS = 2)
        """);
    original.sql("CREATE INDEX beside ON shop.t (n)");
    original.sql("CREATE INDEX off ON shop.t (note) WITH (indexState = DISABLED)");
    original.sql("CREATE INDEX words USING SEARCH ON shop.t (n, note(type=text)) PARTITIONS 1");
    Random random = new Random(1);
    Map<Long, Long> model = new TreeMap<>();
    for (int round = 0; round < 4; round++) {
      StringJoiner rows = new StringJoiner(", ");
      for (int row = 0; row < 50; row++) {
        long id = random.nextInt(100);
        model.put(id, (long) random.nextInt(9));
        rows.add("(%d, 1, %d, 'red mug', %d, 1)".formatted(id, model.get(id), random.nextInt()));
      }
      original.sql("UPSERT INTO shop.t (id, gone, n, note, home:zip, old:x) VALUES " + rows);
    }
    original.sql("DELETE FROM shop.t WHERE n = 0");
    original.sql("DELETE FROM shop.t WHERE id = 500");
    model.values().removeIf(n -> n == 0);
    original.sql("ALTER TABLE shop.t DROP COLUMN gone");
    original.sql("ALTER TABLE shop.t DROP FAMILY old");
    original.sql("ALTER DATABASE shop SET (KAFKA_TOPIC_PREFIX = '" + Unused.name("none") + "')");

    original.sql("CREATE VIEW shop.counts (k, v) AS SELECT id, n FROM t");
    restore(backup()).assertDone();
    copy.sql("UPSERT INTO shop.t (id, n) VALUES (500, 1) USING TIMESTAMP 1000");
    assertThat(copy.sql("SELECT k, v FROM shop.counts ORDER BY k").rows()).isEqualTo(rowsOf(model));
    for (String question :
        List.of(
            "SHOW DATABASES",
            "SHOW CREATE DATABASE shop",
            "SHOW CREATE TABLE shop.t",
            "SHOW INDEX FROM shop.t",
            "SHOW COLUMNS FROM shop.t FAMILY home",
            "CHECK TABLE shop.t",
            "SELECT * FROM CELLS(shop.t) ORDER BY id, _family, _qualifier, _ts",
            "SELECT id FROM shop.t WHERE MATCH(note) AGAINST('mug') AND n = 3 ORDER BY id")) {
      assertThat(copy.sql(question).rows())
          .as(question)
          .isNotEmpty()
          .isEqualTo(original.sql(question).rows());
    }
  }

  @Test
  void bringsBackARowThatIsLargerThanAnyRecord() {
    List<String> families = List.of("a", "b", "c", "d", "e");
    original.sql("CREATE TABLE shop.t (id INT PRIMARY KEY) PARTITIONS 1");
    for (String family : families) {
      original.sql("ALTER TABLE shop.t ADD FAMILY " + family + " (TYPE = VARCHAR)");
      original.sql(
          "UPSERT INTO shop.t (id, " + family + ":x) VALUES (1, ?), (2, 'z')",
          family.repeat(3_500_000));
    }

    restore(backup()).assertDone();

    assertThat(copy.sql("SELECT id, LENGTH(a:x), LENGTH(e:x) FROM shop.t ORDER BY id").rows())
        .containsExactly(List.of(1L, 3_500_000L, 3_500_000L), List.of(2L, 1L, 1L));
  }

  @Test
  void aSourceThatRanDuringTheBackupResumesAndLosesNothing() {
    String topic = Unused.name("events");
    Map<Long, Long> model = new TreeMap<>();
    Random random = new Random(2);
    Path folder;
    try (Producer<byte[], byte[]> producer = SharedKafka.topics().newProducer()) {
      Runnable produce =
          () -> {
            long id = random.nextInt(2000);
            model.put(id, random.nextLong());
            byte[] event = "{\"id\": %d, \"n\": %d}".formatted(id, model.get(id)).getBytes(UTF_8);
            Futures.getUnchecked(producer.send(new ProducerRecord<>(topic, 0, null, event)));
          };
      produce.run();
      model.clear();
      original.sql(
          "CREATE TABLE shop.t (id INT PRIMARY KEY, n BIGINT) PARTITIONS 2 WITH (START_FROM ="
              + " 'latest', KAFKA_TOPIC = '"
              + topic
              + "')");
      produce.run();
      long deleted = (Long) original.freshRows("SELECT id FROM shop.t").get(0).get(0);
      original.sql("DELETE FROM shop.t WHERE id = ?", deleted);
      model.clear();
      CompletableFuture<Path> running = CompletableFuture.supplyAsync(this::backup);
      while (!running.isDone()) {
        produce.run();
      }
      folder = running.join();
      produce.run();
    }

    restore(folder).assertDone();

    assertThat(copy.client().sql(SqlRequest.of("SHOW SOURCES").database("shop")).rows().toString())
        .contains("PAUSED", "backup");
    copy.sql("ALTER SOURCE t ON shop.t RESUME");
    assertThat(copy.freshRows("SELECT id, n FROM shop.t ORDER BY id")).isEqualTo(rowsOf(model));
  }

  @Test
  void tablesWithoutAKeyKeepTheirIdsAndTheirSourcesAddNothingTwice() {
    String topic = Unused.name("clicks");
    String event = "{\"data\": [{\"n\": 1}, {\"n\": 1}, {\"n\": 0}]}";
    SharedKafka.topics().produce(topic, event);
    String from = " WITH (KAFKA_TOPIC = '" + topic + "', VALUE_PATH = 'data')";
    original.sql("CREATE TABLE shop.inferred PARTITIONS 2" + from);
    original.sql("CREATE TABLE shop.mapped (n INT, pos BIGINT) PARTITIONS 1");
    original.sql(
        "CREATE SOURCE mapped ON shop.mapped"
            + from
            + " AS SELECT n + 1 AS n, _offset AS pos WHERE n > 0");
    assertThat(original.freshRows("SELECT * FROM shop.inferred")).hasSize(3);
    assertThat(original.freshRows("SELECT * FROM shop.mapped")).hasSize(2);

    restore(backup()).assertDone();
    SharedKafka.topics().produce(topic, "{\"data\": {\"n\": 2, \"more\": true}}");
    for (String table : List.of("inferred", "mapped")) {
      copy.sql("ALTER SOURCE %s ON shop.%<s RESUME FROM 'earliest'".formatted(table));
      for (String question : List.of("SELECT _rowid, * FROM shop.", "SHOW CREATE TABLE shop.")) {
        assertThat(copy.freshRows(question + table))
            .isEqualTo(original.freshRows(question + table));
      }
    }
    assertThat(copy.freshRows("SELECT * FROM shop.mapped")).hasToString("[[2, 0], [2, 0], [3, 1]]");
  }

  @Test
  void refusesWhatIsNotWholeOrIsNewerBeforeAnythingChanges() throws IOException {
    Path folder = backupOfTwoRows();
    Random random = new Random(3);

    for (String name : List.of("manifest.json", "table-1.rows.gz", "SHA256SUMS")) {
      Path file = folder.resolve(name);
      byte[] whole = Files.readAllBytes(file);
      byte[] flipped = whole.clone();
      flipped[random.nextInt(whole.length - 1)] ^= 1;
      for (byte[] damaged : List.of(flipped, Arrays.copyOf(whole, whole.length / 2))) {
        Files.write(file, damaged);
        restore(folder).assertFailed("is damaged");
      }
      Files.delete(file);
      restore(folder).assertFailed(name.equals("SHA256SUMS") ? "interrupted" : "is missing");
      Files.write(file, whole);
    }
    CommandRun.of(RestoreCommand::new, "--check", folder).assertDone();
    original.run(BackupCommand::new, folder).assertFailed("not empty");
    original.run(RestoreCommand::new, folder).assertFailed("without tables", "shop.t");
    assertThat(
            copy.http()
                .post("/v1/restore/begin", "{\"databases\": \"Aw==\", \"definitions\": []}")
                .body())
        .contains("backup has format version 3");
    for (String body : List.of("null", "{}", "{\"definition\": \"AQE=\"}")) {
      assertThat(copy.http().post("/v1/restore/table", body).outcome())
          .isEqualTo("400 BAD_REQUEST");
    }
    Files.writeString(folder.resolve("manifest.json"), "{\"format\": 2}");
    restore(folder).assertFailed("format version 2", "Upgrade");

    assertThat(copy.sql("SHOW DATABASES").rows()).containsExactly(List.of("default"));
  }

  @Test
  void anInterruptedRestoreShowsNoTableAndTheNextStartsOver() throws IOException {
    Path folder = backupOfTwoRows();
    JsonNode manifest = JSON.readTree(folder.resolve("manifest.json").toFile());
    ObjectNode begin = JSON.createObjectNode().set("databases", manifest.get("databases"));
    begin.putArray("definitions");
    copy.client().post("/v1/restore/begin", begin);
    copy.client()
        .post(
            "/v1/restore/table",
            JSON.createObjectNode().set("definition", manifest.at("/tables/0/definition")));

    assertThat(copy.http().sql("SELECT * FROM shop.t").outcome()).isEqualTo("404 NOT_FOUND");
    copy.run(BackupCommand::new, Unused.path()).assertFailed("has not finished");
    restore(folder).assertDone();

    assertThat(copy.sql("SELECT COUNT(*) FROM shop.t").rows()).containsExactly(List.of(2L));
    assertThat(copy.sql("SHOW DATABASES").rows())
        .containsExactly(List.of("default"), List.of("shop"));
  }

  @Test
  void leavesOutATableThatIsDroppedMeanwhile() throws IOException {
    original.sql("CREATE TABLE shop.first (id INT PRIMARY KEY) PARTITIONS 1");
    original.sql("CREATE TABLE shop.second (id INT PRIMARY KEY) PARTITIONS 1");
    Path folder = Unused.path();

    BackupManifest manifest =
        new Backup(
                original.client(), folder, line -> original.sql("DROP TABLE IF EXISTS shop.first"))
            .run(Clock.systemUTC());

    assertThat(manifest.tables()).map(BackupManifest.Table::name).containsExactly("shop.second");
    assertThat(folder.resolve("table-1.rows.gz")).doesNotExist();
  }

  private static List<List<Long>> rowsOf(Map<Long, Long> model) {
    return model.entrySet().stream().map(row -> List.of(row.getKey(), row.getValue())).toList();
  }

  private Path backupOfTwoRows() {
    original.sql("CREATE TABLE shop.t (id INT PRIMARY KEY) PARTITIONS 1");
    original.sql("UPSERT INTO shop.t VALUES (1), (2)");
    return backup();
  }

  private Path backup() {
    Path folder = Unused.path();
    original.run(BackupCommand::new, folder).assertDone();
    return folder;
  }

  private CommandRun restore(Path folder) {
    return copy.run(RestoreCommand::new, folder);
  }
}
