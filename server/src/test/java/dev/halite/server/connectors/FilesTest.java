package dev.halite.server.connectors;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.cli.commands.ExportCommand;
import dev.halite.cli.commands.LoadCommand;
import dev.halite.cli.commands.SqlCommand;
import dev.halite.connectors.client.HaliteClient;
import dev.halite.server.testing.CommandRun;
import dev.halite.server.testing.TestNode;
import dev.halite.testkit.Unused;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The client commands against a real node. */
class FilesTest {
  private static final String EVERY_TYPE =
      """
      (id INT PRIMARY KEY, flag BOOLEAN, tiny TINYINT, small SMALLINT, big BIGINT, single FLOAT, wide DOUBLE,
       "unit ""price\"\"" DECIMAL(40,3), note VARCHAR, code CHAR(3), raw VARBINARY, day DATE, time TIME,
       at TIMESTAMP, doc JSON, FAMILY home (TYPE = INT)) PARTITIONS 2
      """;
  private static final String ROWS =
      """
      {"id": 1}
      {"id": 2, "flag": true, "tiny": -128, "small": 32767, "big": 9007199254740993, "single": 0.1, "wide": 4.9e-324}
      {"id": 3, "single": "NaN", "wide": "-Infinity", "unit \\"price\\"": 1.234, "note": "", "raw": "", "doc": ""}
      {"id": 4, "unit \\"price\\"": -1234567890123456789012345678901234567.891, "note": "=1+1", "code": "007", "raw": "+/8="}
      {"id": 5, "day": "0001-01-01", "time": "00:00:00.048491", "at": "9999-12-31T23:59:59.999999Z", "doc": -1.10}
      {"id": 6, "day": "2024-02-01", "time": "08:26:00", "at": "1969-12-31T23:59:59.5Z", "doc": "12", "wide": 1.234}
      {"id": 7, "note": " a,\\r\\n\\"é\\" ", "doc": {"b": [null, 12345678901234567890.5], "a": {}}, "home": {"zip": 150}}
      {"id": 8, "day": "infinity", "time": "24:00:00", "at": "-infinity"}
      {"id": 9, "day": "-infinity", "at": "infinity"}
      """;

  private final TestNode node = TestNode.shared();
  private final List<String> tables = new ArrayList<>();

  @AfterEach
  void dropTables() {
    tables.forEach(table -> node.sql("DROP TABLE IF EXISTS " + table));
  }

  @Test
  void everyTypeLoadsBackUnchangedFromEveryFormat() {
    String original = create(EVERY_TYPE);
    String copy = create(EVERY_TYPE);
    load(ROWS.getBytes(UTF_8), original, "-").assertDone();
    assertThat(rowsOf(original)).hasSize(9);
    assertThat(rowsOf(original).get(7)).containsSequence("infinity", "24:00:00", "-infinity");

    for (String format : List.of("csv", "jsonl", "avro")) {
      node.sql("DELETE FROM " + copy + " WHERE id > 0");
      load(export(original, "--format", format).bytes(), copy, "-").assertDone();

      assertThat(rowsOf(copy)).as(format).isEqualTo(rowsOf(original));
    }
  }

  @Test
  void aTablesNameMayHoldQuotesAndDots() {
    String quoted = HaliteClient.quote(Unused.name("1.5\" `pipes`"));
    tables.add(quoted);

    load("id\n7\n".getBytes(UTF_8), "--create", "--key", "id", quoted, "-").assertDone();

    assertThat(rowsOf(quoted)).containsExactly(List.of(7L));
    assertThat(export("default." + quoted).out()).isEqualTo("id\n7\n");
    assertThat(export(quoted, "--format", "avro").bytes()).isNotEmpty();
  }

  @Test
  void createsATableFromASpreadsheetsFile() {
    String table = name();
    String file = "Prices\nID;Unit price;Sold on\n1;2,55;31.01.2024\n1;1.234,5;01.02.2024\n";

    load(file.getBytes(UTF_8), "--create", "--key", "id", table, "-").assertDone();

    byte[] query = ("SELECT * FROM " + table).getBytes(UTF_8);
    assertThat(node.runWithInput(query, SqlCommand::new, "--format", "csv").assertDone().out())
        .isEqualTo("ID,Unit price,Sold on\n1,1234.50,2024-02-01\n");
  }

  @Test
  void listsTheRowsThatTheNodeOrTheTableRefuses() {
    String table = create("(id TINYINT PRIMARY KEY, note VARCHAR) PARTITIONS 1");
    String file = "id,note\n\n300,a\n2," + "x".repeat(5_000_000) + "\n3,c\n";

    load(file.getBytes(UTF_8), table, "-").assertFailed("line 3: ", "line 4: ");
    assertThat(rowsOf(table)).containsExactly(List.of(3L, "c"));
  }

  private String name() {
    String table = Unused.name("files");
    tables.add(table);
    return table;
  }

  private String create(String definition) {
    String table = name();
    node.sql("CREATE TABLE " + table + " " + definition);
    return table;
  }

  private List<List<Object>> rowsOf(String table) {
    return node.sql("SELECT * FROM " + table + " ORDER BY id").rows();
  }

  private CommandRun load(byte[] input, Object... arguments) {
    return node.runWithInput(input, LoadCommand::new, arguments);
  }

  private CommandRun export(Object... arguments) {
    return node.run(ExportCommand::new, arguments).assertDone();
  }
}
