package dev.halite.cli.shell;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.cli.output.TableOutput;
import dev.halite.cli.script.StatementRunner;
import dev.halite.connectors.client.HaliteClient;
import dev.halite.connectors.client.SqlRequest;
import dev.halite.testkit.fakes.FakeNode;
import dev.halite.testkit.fakes.FakeNode.Reply;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Semaphore;
import org.jline.terminal.Size;
import org.jline.terminal.Terminal;
import org.jline.terminal.impl.DumbTerminal;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class ShellTest {
  private static final String UP = "\020";

  private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
  private final Semaphore abandoned = new Semaphore(0);
  @AutoClose private final FakeNode node = new FakeNode(this::answer);
  @TempDir Path folder;
  private volatile Terminal terminal;

  @Test
  void aStatementEndsAtASemicolonOutsideQuotesAndKeepsItsText() throws IOException {
    type("SELECT 'a;\r  b\\n !!'\rFROM t; two;\r\r-- remark\rexit\rnever;\r");

    assertThat(statements()).containsExactly("SELECT 'a;\n  b\\n !!'\nFROM t", "two");
  }

  @Test
  void anErrorEndsItsLineButNotTheShell() throws IOException {
    type("wrong; skipped;\rnext;\r");

    assertThat(statements()).containsExactly("wrong", "next");
    assertThat(printed.toString(UTF_8)).contains("error SYNTAX");
  }

  @Test
  void aLaterShellRecallsAWholeStatement() throws IOException {
    type("SELECT 'a  b'\rFROM t;\r");
    type(UP + "\r");

    assertThat(statements()).containsExactly("SELECT 'a  b'\nFROM t", "SELECT 'a  b'\nFROM t");
  }

  @Test
  void tabCompletesKeywordsTablesAndColumns() throws IOException {
    type("sele\t* FROM ord\tWHERE sto\t= \"uni\t;\r");

    assertThat(statements()).containsExactly("SELECT * FROM orders WHERE storeId = \"unit price\"");
  }

  @Test
  void useChangesTheDatabase() throws IOException {
    type("use \"my shop\"\rone;\r");

    assertThat(node.requests())
        .last()
        .matches(request -> request.json().path("database").asText().equals("my shop"));
  }

  @Test
  void controlCCancelsTheStatementAndThePromptReturns() throws IOException {
    type("endless; skipped;\rnext;\r");

    assertThat(statements()).containsExactly("endless", "next");
    assertThat(printed.toString(UTF_8)).contains("Cancelled");
  }

  private void type(String keys) throws IOException {
    PrintStream out =
        new PrintStream(printed, true, UTF_8) {
          @Override
          public void print(String text) {
            super.print(text);
            if (text.startsWith("Cancelled")) {
              abandoned.release();
            }
          }
        };
    try (Terminal typed =
        new DumbTerminal(
            "test",
            "xterm",
            new ByteArrayInputStream(keys.getBytes(UTF_8)),
            OutputStream.nullOutputStream(),
            UTF_8)) {
      typed.setSize(Size.of(80, 24));
      terminal = typed;
      new Shell(
              typed,
              HaliteClient.builder(node.url()),
              new StatementRunner(
                  SqlRequest::of,
                  new StatementRunner.Outputs(TableOutput::new, out, out, out, true, true)),
              folder.resolve("history"))
          .run();
    }
  }

  private List<String> statements() {
    return node.statements().stream().filter(sql -> !sql.matches("(SHOW|DESCRIBE) .*")).toList();
  }

  private Reply answer(FakeNode.Request request) {
    return switch (request.sql()) {
      case "wrong" -> Reply.error(400, "SYNTAX");
      case "SHOW TABLES" -> listing("[\"orders\"], [\"stores\"]", 1);
      case "DESCRIBE \"orders\"" ->
          listing("[\"\", \"\", \"storeId\"], [\"\", \"\", \"unit price\"]", 3);
      case "endless" -> {
        terminal.raise(Terminal.Signal.INT);
        abandoned.acquireUninterruptibly();
        yield Reply.NONE;
      }
      default -> Reply.ok("{}");
    };
  }

  private static Reply listing(String rows, int columns) {
    return Reply.ok(
        "{\"columns\": %s, \"rows\": [%s]}"
            .formatted(
                Collections.nCopies(columns, "{\"name\": \"N\", \"type\": \"VARCHAR\"}"), rows));
  }
}
