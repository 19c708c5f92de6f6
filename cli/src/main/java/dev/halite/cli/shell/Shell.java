package dev.halite.cli.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.halite.cli.output.TerminalText;
import dev.halite.cli.script.ScriptStatement;
import dev.halite.cli.script.StatementRunner;
import dev.halite.cli.script.StatementSplitter;
import dev.halite.connectors.client.HaliteClient;
import dev.halite.connectors.client.HaliteClientException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;

/** Prompts for statements until the user leaves. A failure is shown, and the prompt returns. */
public final class Shell {
  private static final String HELP =
      """
      A statement ends with a semicolon, and may take several lines.

        Tab           Completes keywords, tables, and the columns and indexes of tables in the statement
        Up, Ctrl-R    Recall and search earlier statements
        Ctrl-C        Cancels the running statement, or discards what you typed
        USE name      Changes the database
        exit, Ctrl-D  Leave

      To look around: SHOW TABLES;  DESCRIBE t;  SHOW INDEX FROM t;  SHOW SOURCES;  EXPLAIN SELECT ...;\
      """;

  private final Terminal terminal;
  private final HaliteClient.Builder options;
  private final StatementRunner statements;
  private final NameCompleter names;
  private final LineReader reader;
  private HaliteClient client;
  private String prompt = "halite> ";

  /** The shell never retries a request: the user is waiting, and can repeat it with the Up key. */
  Shell(Terminal terminal, HaliteClient.Builder options, StatementRunner statements, Path history) {
    this.terminal = terminal;
    this.options = options.retryFor(Duration.ZERO);
    this.statements = statements;
    this.client = options.build();
    this.names = new NameCompleter(() -> client);
    this.reader =
        LineReaderBuilder.builder()
            .terminal(terminal)
            .appName("halite")
            .parser(new InputParser())
            .completer(names)
            .variable(LineReader.HISTORY_FILE, history)
            .variable(LineReader.SECONDARY_PROMPT_PATTERN, "%P -> ")
            .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
            .option(LineReader.Option.HISTORY_REDUCE_BLANKS, false)
            .option(LineReader.Option.CASE_INSENSITIVE, true)
            .build();
  }

  /** Runs a shell on the terminal that the process has. */
  public static void onProcessTerminal(
      HaliteClient.Builder options, StatementRunner statements, Path history) throws IOException {
    try (Terminal terminal =
        TerminalBuilder.builder().system(true).dumb(true).encoding(UTF_8).build()) {
      new Shell(terminal, options, statements, history).run();
    }
  }

  /** Fails at once if no node answers. */
  void run() throws IOException {
    client.sql("SHOW DATABASES");
    println("End a statement with a semicolon. Type help for the keys, or exit to leave.");
    boolean more = true;
    while (more) {
      try {
        more = executeUntilInterrupted(reader.readLine(prompt));
      } catch (UserInterruptException discarded) {
        // Ctrl-C at the prompt only discards what was typed.
      } catch (EndOfFileException left) {
        more = false;
      }
    }
  }

  /** Ctrl-C interrupts this thread, which closes the connection; the node then stops the work. */
  private boolean executeUntilInterrupted(String input) throws IOException {
    Thread running = Thread.currentThread();
    Terminal.SignalHandler before =
        terminal.handle(Terminal.Signal.INT, signal -> running.interrupt());
    try {
      return execute(input);
    } finally {
      terminal.handle(Terminal.Signal.INT, before);
      Thread.interrupted();
    }
  }

  private boolean execute(String input) throws IOException {
    ShellCommand command = ShellCommand.of(input).orElse(null);
    if (command instanceof ShellCommand.Help) {
      println(HELP);
    } else if (command instanceof ShellCommand.Use use) {
      use(use.database());
    } else if (command == null) {
      runAll(StatementSplitter.ofFinished(input).orElse(List.of()));
    }
    names.forget();
    return !(command instanceof ShellCommand.Exit);
  }

  private void use(String database) {
    try {
      client.sql("SHOW TABLES FROM " + HaliteClient.quote(database));
      client = options.database(database).build();
      // In a prompt, JLine reads % as the start of a pattern.
      prompt = TerminalText.escape(database).replace("%", "%%") + "> ";
    } catch (HaliteClientException refused) {
      println(TerminalText.escape("error " + refused.code() + ": " + refused.getMessage()));
    }
  }

  private void runAll(List<ScriptStatement> typed) throws IOException {
    for (ScriptStatement statement : typed) {
      if (!statements.run(client, statement, "")) {
        return;
      }
    }
  }

  private void println(String text) {
    terminal.writer().println(text);
    terminal.flush();
  }
}
