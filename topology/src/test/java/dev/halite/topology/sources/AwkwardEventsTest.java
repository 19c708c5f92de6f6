package dev.halite.topology.sources;

import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.testkit.Unused;
import dev.halite.topology.testing.DirectNode;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Events whose right result takes a source, its table and the table's indexes together. */
class AwkwardEventsTest {
  private static final String UNAVAILABLE = "'__debezium_unavailable_value'";
  private static final long YEAR_9999 = 253_402_214_400_000L;

  private final String cluster = Unused.name("awkward");
  private final Path folder = Unused.path();

  @Test
  void everyAccessPathAgreesThroughDisorderDeletesAndARestart() throws Exception {
    FedTable table;
    try (DirectNode node = start()) {
      table = new FedTable(node);
      table.createTopic(2);
      table.sql(
          """
          CREATE TABLE $ (id INT PRIMARY KEY, v INT, `shop.name` VARCHAR, `sold at` TIMESTAMP, big VARCHAR,
            bigger VARCHAR) PARTITIONS 1
          WITH (KAFKA_TOPIC = '$', ENVELOPE = 'debezium', ON_ERROR = 'reject',
              VERSION_COLUMN = 'v', VERSION_FIELD = 'source.lsn')
          """);
      table.sql("CREATE INDEX beside ON $ (`shop.name`)");
      table.sql(
          """
          CREATE INDEX apart USING SEARCH ON $ (`shop.name`, `sold at`) PARTITION BY hash(`shop.name`) PARTITIONS 2
          PARTITION BY RANGE time(`sold at`)
          WITH (RANGE_TIME_PARTITION_START = '2', RANGE_TIME_PARTITION_INTERVAL = '1')
          """);
      table.produce(
          0,
          put(1, 20, "'shop.name': 'newer', 'sold at': '1970-01-20T16:13:20Z'"),
          put(2, 10, "'shop.name': 'deleted'"),
          "{'op': 'd', 'before': {'id': 2}, 'source': {'lsn': 30}}",
          put(3, 10, "'shop.name': 'kept', 'sold at': 0"),
          put(3, 11, "'shop.name': " + UNAVAILABLE + ", 'sold at': " + YEAR_9999),
          put(4, 10, "'shop.name': 'before'"));
      table.produce(1, put(1, 10, "'shop.name': 'older'"), put(4, 11, "'shop.name': 'moved'"));
      assertThat(node.freshRows("SELECT id FROM " + table.name)).hasSize(3);
    }

    try (DirectNode node = start();
        table) {
      table.node = node;
      table.produce(0, put(2, 29, "'shop.name': 'revived'"));
      table.send(0, null, put(4, 12, "'big': '" + "x".repeat(3 << 20) + "'"));
      table.send(
          0, null, put(4, 13, "'shop.name': 'grown', 'bigger': '" + "x".repeat(3 << 20) + "'"));
      table.produce(0, put(5, 10, "'shop.name': 'after'"));

      for (String path : List.of("PRIMARY", "beside", "apart")) {
        assertThat(
                node.freshRows(
                    "SELECT id, `shop.name`, `sold at` FROM %s FORCE INDEX (%s) WHERE `shop.name` > '' ORDER BY id"
                        .formatted(table.name, path)))
            .as(path)
            .hasToString(
                "[[1, newer, 1970-01-20T16:13:20Z], [3, kept, 9999-12-31T00:00:00Z], [4, moved,"
                    + " null], [5, after, null]]");
      }
      assertThat(node.freshRows("SHOW REJECTS FROM " + table.name))
          .singleElement()
          .satisfies(reject -> assertThat(reject.get(3)).asString().contains("family.max.bytes"));
    }
  }

  private DirectNode start() {
    return DirectNode.start(cluster, Map.of(), folder);
  }

  private static String put(int id, int lsn, String fields) {
    return "{'op': 'u', 'after': {'id': %d, %s}, 'source': {'lsn': %d}}".formatted(id, fields, lsn);
  }
}
