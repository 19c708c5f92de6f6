package dev.halite.cli.commands;

import dev.halite.cli.load.LoadReport;
import dev.halite.cli.load.Loader;
import dev.halite.cli.load.NewTable;
import dev.halite.connectors.tables.ColumnType;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "load",
    abbreviateSynopsis = true,
    description = {
      "Loads CSV, TSV, JSON, JSON Lines or Avro files, gzipped or not.",
      "Returns when the rows are visible. Rejected rows are listed by line; the rest load."
    },
    footerHeading = "%nExamples:%n",
    footer = {
      "  halite load --create clicks clicks.jsonl",
      "  halite load --create --key id orders orders.csv",
      "  halite load --date-order dmy --decimal-mark comma orders 2025.csv 2026.csv"
    })
public final class LoadCommand extends ClientCommand {
  @Parameters(index = "0", paramLabel = "TABLE", description = "TABLE or DATABASE.TABLE.")
  private String table = "";

  @Parameters(
      index = "1..*",
      arity = "1..*",
      paramLabel = "FILE",
      description = "Loaded in this order; - is standard input.")
  private List<Path> files = new ArrayList<>();

  @Option(
      names = "--create",
      order = 1,
      description = "Creates the table, with types that fit every value.")
  private boolean create;

  @Option(
      names = "--key",
      order = 2,
      split = ",",
      paramLabel = "COLUMN",
      description = "The primary key of the new table. Without one, every row is kept.")
  private List<String> key = new ArrayList<>();

  @Option(
      names = "--type",
      order = 3,
      paramLabel = "COLUMN=TYPE",
      description = "The type of a new column, in place of the inferred one. Repeatable.")
  private Map<String, String> types = new LinkedHashMap<>();

  @Mixin private FileOptions fileOptions = new FileOptions();

  @Mixin private DatabaseOption database = new DatabaseOption();

  public LoadCommand() {
    this(Terminal.ofProcess());
  }

  public LoadCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  boolean run() throws IOException {
    NewTable definition = newTable();
    TableArgument target = TableArgument.parse(table);
    LoadReport report = new LoadReport(terminal.out(), terminal.err(), terminal.interactive());
    try (FileArguments inputs =
        new FileArguments(files, terminal.in(), fileOptions.readOptions())) {
      Loader loader =
          new Loader(
              connect(database.nameFor(target)),
              inputs,
              fileOptions.spellings(),
              report,
              Clock.systemUTC());
      if (create) {
        loader.createAndLoad(target.name(), definition);
      } else {
        loader.load(target.name());
      }
    }
    return report.rejected() == 0;
  }

  private NewTable newTable() {
    if (!create && !(key.isEmpty() && types.isEmpty())) {
      throw new UsageException("--key and --type describe a new table, so they need --create.");
    }
    Map<String, ColumnType> given = new LinkedHashMap<>();
    types.forEach(
        (column, type) -> {
          if (!ColumnType.isWellFormed(type)) {
            throw new UsageException(
                "--type takes a type such as VARCHAR or DECIMAL(10,2), not '" + type + "'.");
          }
          given.put(column, ColumnType.of(type));
        });
    return new NewTable(key.stream().map(String::strip).toList(), given);
  }
}
