package dev.halite.cli.commands;

import dev.halite.cli.output.AvroOutput;
import dev.halite.cli.output.CsvOutput;
import dev.halite.cli.output.JsonOutput;
import dev.halite.cli.output.OutputFormat;
import dev.halite.cli.output.ResultPrinter;
import dev.halite.connectors.client.HaliteClient;
import dev.halite.connectors.client.Result;
import dev.halite.connectors.client.SqlRequest;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "export",
    description = {
      "Writes a table's current rows to standard output.",
      "halite load reads each format back unchanged."
    },
    footerHeading = "%nExamples:%n",
    footer = {
      "  halite export orders > orders.csv",
      "  halite export --format avro shop.orders > orders.avro"
    })
public final class ExportCommand extends ClientCommand {
  private static final int FIRST_PAGE_ROWS = 4;
  private static final int MAX_PAGE_ROWS = 10_000;
  private static final long PAGE_MEMORY = 16 << 20;
  private static final int VALUE_OVERHEAD = 48;

  enum Format {
    CSV,
    JSONL,
    AVRO
  }

  @Parameters(paramLabel = "TABLE", description = "TABLE or DATABASE.TABLE.")
  private String table = "";

  @Option(
      names = "--format",
      order = 1,
      paramLabel = "csv|jsonl|avro",
      description = "Default: csv.")
  private Format format = Format.CSV;

  @Mixin private DatabaseOption database = new DatabaseOption();

  public ExportCommand() {
    this(Terminal.ofProcess());
  }

  public ExportCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  boolean run() throws IOException {
    if (format == Format.AVRO && terminal.interactive()) {
      throw new UsageException("Avro is binary. Send standard output to a file.");
    }
    TableArgument source = TableArgument.parse(table);
    HaliteClient client = connect(database.nameFor(source));
    ResultPrinter printer =
        new ResultPrinter(outputFormat(source.name()), terminal.out(), terminal.err());
    SqlRequest everything = SqlRequest.of("SELECT * FROM " + HaliteClient.quote(source.name()));
    SqlRequest next = everything.fresh().pageSize(FIRST_PAGE_ROWS);
    while (next != null) {
      Result page = client.page(next);
      printer.print(page);
      next =
          page.cursor() == null
              ? null
              : everything.cursor(page.cursor()).pageSize(nextPageSize(page.rows()));
    }
    return true;
  }

  private OutputFormat outputFormat(String name) {
    return switch (format) {
      case CSV -> terminal.show(CsvOutput::new);
      case JSONL -> terminal.show(JsonOutput::lines);
      case AVRO -> (columns, out) -> new AvroOutput(name, columns, out);
    };
  }

  /**
   * The number of rows that fit {@link #PAGE_MEMORY} if each is as large as the largest of the last
   * page; at most 16 times that page's rows.
   */
  private static int nextPageSize(List<List<@Nullable Object>> rows) {
    long largest = 1;
    for (List<@Nullable Object> row : rows) {
      long size = 0;
      for (Object value : row) {
        size +=
            VALUE_OVERHEAD
                + (value == null || value instanceof Number ? 0 : 2L * value.toString().length());
      }
      largest = Math.max(largest, size);
    }
    return (int)
        Math.max(1, Math.min(PAGE_MEMORY / largest, Math.min(MAX_PAGE_ROWS, 16L * rows.size())));
  }
}
