package dev.halite.cli.commands;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.halite.testkit.fakes.FakeNode;
import dev.halite.testkit.fakes.FakeNode.Reply;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

class SqlCommandTest {
  private static final Reply ROWS =
      Reply.ok(
          """
          {"columns": [{"name": "name", "type": "VARCHAR"}, {"name": "price", "type": "DECIMAL(8,2)"}],
           "rows": [["Café", -2.50], ["=1\\u001b", null], ["", 100.00]]}
          """);
  private static final Reply SYNTAX_ERROR =
      new Reply(
          400,
          "{\"error\": {\"code\": \"SYNTAX\", \"message\": \"Expected FROM.\", \"line\": 2,"
              + " \"column\": 3}}");

  @AutoClose private final FakeNode node = new FakeNode();
  @TempDir Path folder;

  @Test
  void printsAnAlignedTableThatCannotCommandTheTerminal() {
    node.queue(ROWS);

    assertThat(Run.of(SqlCommand::new, node, "-e", "q").out())
        .isEqualTo(
            """
             name   |  price
            --------+--------
             Café   |  -2.50
             =1\\x1b |   NULL
                    | 100.00
            (3 rows)
            """);
  }

  @Test
  void printsOnlyRowsOnStandardOutputAsCsvOrJson() {
    node.queue(Reply.ok("{\"affected\": 1}"), ROWS, ROWS);

    Run csv = Run.of(SqlCommand::new, node, "--format", "csv", "-e", "write; read");
    Run json = Run.of(SqlCommand::new, node, "--format=json", "-e", "read");

    assertThat(csv.out()).isEqualTo("name,price\nCafé,-2.50\n'=1\u001b,\n\"\",100.00\n");
    assertThat(csv.err()).contains("1 row affected");
    assertThat(json.out())
        .isEqualTo(
            """
            [{"name":"Café","price":-2.50},
             {"name":"=1\\u001B","price":null},
             {"name":"","price":100.00}]
            """);
  }

  @Test
  void csvCannotCommandATerminalEither() {
    node.queue(
        Reply.ok(
            """
            {"columns": [{"name": "a", "type": "VARCHAR"}], "rows": [["x\\u001b\\u009b\\u202eé"]]}
            """));

    Run run = Run.withInput(SqlCommand::new, node, "", true, "--format=csv", "-e", "q");

    assertThat(run.out()).isEqualTo("a\nx\\x1b\\x9b\\u202eé\n");
  }

  @Test
  void runsScriptsInTheOrderGiven() throws IOException {
    Path file = Files.writeString(folder.resolve("a.sql"), "\uFEFFtwo;\r\nthree");

    Run run =
        Run.withInput(
            SqlCommand::new, node, "four", false, "-e", "one", "-f", file, "-f", "-", "-e", "five");

    run.assertDone();
    assertThat(node.statements()).containsExactly("one", "two", "three", "four", "five");
  }

  @Test
  void stopsAScriptAtItsFirstErrorAndPointsAtThePlace() {
    node.queue(Reply.ok("{}"), SYNTAX_ERROR);

    Run run = Run.withInput(SqlCommand::new, node, "one;\nSELECT a\n  FORM t;\nthree;", false);

    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).isEqualTo("stdin:3:3: error SYNTAX: Expected FROM.\n    FORM t\n    ^\n");
    assertThat(node.statements()).hasSize(2);
  }

  @Test
  void alignsWideAndCombiningCharacters() {
    node.queue(
        Reply.ok(
            """
            {"columns": [{"name": "a", "type": "VARCHAR"}, {"name": "b", "type": "INT"}],
             "rows": [["東京", 1], ["e\\u0301", 2]]}
            """));

    assertThat(Run.of(SqlCommand::new, node, "-e", "q").out().lines())
        .contains(" 東京 | 1", " e\u0301    | 2");
  }

  @Test
  void reportsWhatAllPagesReadWhenAskedTo() {
    String page =
        """
        {"columns": [{"name": "a", "type": "INT"}], "rows": [[1]], "cursor": %s,
         "stats": {"index": "by_day", "partitionsRead": 4, "partitionsTotal": 8,
                   "timePartitionsRead": 2, "timePartitionsTotal": 6, "rowsRead": 600}}
        """;
    node.queue(Reply.ok(page.formatted("\"more\"")), Reply.ok(page.formatted("null")));

    Run run = Run.of(SqlCommand::new, node, "--timing", "--timeout", "90", "-e", "q");

    assertThat(run.err())
        .endsWith(" ms; index by_day: 4 of 8 partitions, 2 of 6 time partitions, 1,200 examined\n");
    assertThat(node.requests())
        .allMatch(request -> request.json().path("timeoutMs").asInt() == 90_000);
  }

  @Test
  void anAddressWithoutASchemeIsAnsweredWithTheRemedy() {
    assertThatThrownBy(() -> new CommandLine(new SqlCommand()).parseArgs("--url=127.0.0.1:7070"))
        .hasMessageContaining("write it as http://host:7070");
  }

  @Test
  void onlyCommandsWithinOneDatabaseOfferItsFlag() {
    assertThat(new CommandLine(new SqlCommand()).getUsageMessage()).contains("--database");
    assertThat(new CommandLine(new BackupCommand()).getUsageMessage()).doesNotContain("--database");
  }

  @Test
  void tellsWrongUsageFromFailure() {
    assertThat(Run.of(SqlCommand::new, node, "--format", "xml").status()).isEqualTo(2);
    Run.of(SqlCommand::new, node, "-f", folder.resolve("absent.sql"))
        .assertFailed("absent.sql: no such file");
  }
}
