package dev.halite.cli.commands;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.halite.cli.output.CsvOutput;
import dev.halite.cli.output.JsonOutput;
import dev.halite.cli.output.OutputFormat;
import dev.halite.cli.output.TableOutput;
import dev.halite.cli.script.ScriptRunner;
import dev.halite.cli.script.StatementRunner;
import dev.halite.cli.shell.Shell;
import dev.halite.connectors.client.HaliteClient;
import dev.halite.connectors.client.SqlRequest;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.io.StringReader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "sql",
    abbreviateSynopsis = true,
    description = {
      "Runs statements, or opens a shell.",
      "Without -e or -f it reads standard input; on a terminal, that is a shell with history and"
          + " completion. A script stops at its first error. Ctrl-C stops a statement on the node"
          + " too."
    },
    footerHeading = "%nExamples:%n",
    footer = {
      "  halite sql -e 'SHOW TABLES'",
      "  halite sql --format csv -e 'SELECT * FROM orders' > orders.csv",
      "  halite sql --url https://node1:7070 --token-file token -f schema.sql"
    })
public final class SqlCommand extends ClientCommand {
  enum Format {
    TABLE,
    CSV,
    JSON
  }

  /** One {@code -e} or {@code -f}; they run in the order given. */
  static final class Script {
    @Option(
        names = {"-e", "--execute"},
        order = 1,
        paramLabel = "SQL",
        description = "Statements, separated by semicolons.")
    @Nullable String text;

    @Option(
        names = {"-f", "--file"},
        order = 2,
        paramLabel = "FILE",
        description = "A UTF-8 file of statements; - is standard input.")
    @Nullable Path file;
  }

  @ArgGroup(multiplicity = "0..*")
  private List<Script> scripts = new ArrayList<>();

  @Option(
      names = "--format",
      order = 3,
      paramLabel = "table|csv|json",
      description = "Default: table.")
  private Format format = Format.TABLE;

  @Option(
      names = "--fresh",
      order = 4,
      description = "Each query first waits for what is already in its table's topics.")
  private boolean fresh;

  @Option(
      names = "--timing",
      order = 5,
      description = "Reports each statement's time and what it read, as the shell does.")
  private boolean timing;

  @Option(
      names = "--timeout",
      order = 6,
      paramLabel = "SECONDS",
      description = "The time limit of each statement, or page of rows. Default: 60.")
  private @Nullable Integer timeoutSeconds;

  @Option(
      names = "--history",
      order = 7,
      paramLabel = "FILE",
      description = "Where the shell keeps what you type.%nDefault: ~/.halite_history.")
  private Path history = Path.of(System.getProperty("user.home"), ".halite_history");

  @Mixin private DatabaseOption database = new DatabaseOption();

  public SqlCommand() {
    this(Terminal.ofProcess());
  }

  public SqlCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  boolean run() throws IOException {
    // Programs read CSV and JSON, so nothing but rows goes to standard output with those.
    PrintStream outcomes = format == Format.TABLE ? terminal.out() : terminal.err();
    boolean shell = scripts.isEmpty() && terminal.interactive();
    StatementRunner statements =
        new StatementRunner(
            requestOf(),
            new StatementRunner.Outputs(
                outputFormat(),
                terminal.out(),
                outcomes,
                terminal.err(),
                shell || timing,
                terminal.interactive()));
    HaliteClient client = connect(database.name());
    if (shell) {
      Shell.onProcessTerminal(options(database.name()), statements, history);
      return true;
    }
    ScriptRunner runner = new ScriptRunner(client, statements);
    if (scripts.isEmpty()) {
      return runStream(runner, terminal.in(), "stdin");
    }
    for (Script script : scripts) {
      if (!runScript(runner, script)) {
        return false;
      }
    }
    return true;
  }

  private Function<String, SqlRequest> requestOf() {
    Integer seconds = timeoutSeconds;
    if (seconds != null && seconds < 1) {
      throw new UsageException("--timeout takes a number of seconds from 1 up.");
    }
    return sql -> {
      SqlRequest request = fresh ? SqlRequest.of(sql).fresh() : SqlRequest.of(sql);
      return seconds == null ? request : request.timeout(Duration.ofSeconds(seconds));
    };
  }

  private OutputFormat outputFormat() {
    return switch (format) {
      case TABLE -> TableOutput::new;
      case CSV -> terminal.show(CsvOutput::new);
      case JSON -> terminal.show(JsonOutput::array);
    };
  }

  private boolean runScript(ScriptRunner runner, Script script) throws IOException {
    if (script.file == null) {
      return runner.runScript(new StringReader(Objects.requireNonNull(script.text)), "-e");
    }
    if (script.file.toString().equals("-")) {
      return runStream(runner, terminal.in(), "stdin");
    }
    try (InputStream in = Files.newInputStream(script.file)) {
      return runStream(runner, in, script.file.toString());
    }
  }

  private static boolean runStream(ScriptRunner runner, InputStream in, String name)
      throws IOException {
    try {
      return runner.runScript(new InputStreamReader(in, UTF_8.newDecoder()), name);
    } catch (CharacterCodingException e) {
      throw new IOException(name + " is not UTF-8 text. Save it as UTF-8.", e);
    }
  }
}
