package dev.halite.cli.commands;

import dev.halite.cli.files.ReadOptions;
import dev.halite.cli.files.TotalsRow;
import dev.halite.cli.spelling.DateOrder;
import dev.halite.cli.spelling.DecimalMark;
import dev.halite.cli.spelling.FileEpochUnit;
import dev.halite.cli.spelling.Spellings;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags of {@code load} that say how its files are written. Most files need none. */
final class FileOptions {
  @Option(
      names = "--format",
      order = 10,
      paramLabel = "FORMAT",
      description = "csv, tsv, json, jsonl or avro, if neither name nor content shows it.")
  private ReadOptions.@Nullable Format format;

  @Option(
      names = "--encoding",
      order = 11,
      paramLabel = "NAME",
      description = "Such as windows-1252 or UTF-16. Default: UTF-8.")
  private Charset encoding = StandardCharsets.UTF_8;

  @Option(
      names = "--delimiter",
      order = 12,
      paramLabel = "CHAR",
      description = "One character, or tab. Default: comma, semicolon, tab or bar.")
  private @Nullable String delimiter;

  @Option(
      names = "--header-line",
      order = 13,
      paramLabel = "N",
      description = "The line that names the columns. Default: the one that names the key.")
  private @Nullable Integer headerLine;

  @Option(
      names = "--columns",
      order = 14,
      split = ",",
      paramLabel = "NAME",
      description = "The columns of a file without a header.")
  private List<String> columns = new ArrayList<>();

  @Option(
      names = "--decimal-mark",
      order = 15,
      paramLabel = "point|comma",
      description = "Settles what 1.234 and 1,234 mean.")
  private @Nullable DecimalMark decimalMark;

  @Option(
      names = "--date-order",
      order = 16,
      paramLabel = "dmy|mdy|ymd",
      description = "Settles what 01/02/2024 means.")
  private @Nullable DateOrder dateOrder;

  @Option(
      names = "--epoch",
      order = 17,
      paramLabel = "UNIT",
      description =
          "What a number in a column of dates or times counts: seconds, millis, micros, nanos or"
              + " spreadsheet (days).")
  private @Nullable FileEpochUnit epoch;

  @Option(
      names = "--null",
      order = 18,
      paramLabel = "TEXT",
      description = "A field or a JSON string that means NULL, such as n/a. Repeatable.")
  private List<String> nulls = new ArrayList<>();

  @Option(names = "--trim", order = 19, description = "Drops the spaces around unquoted text.")
  private boolean trim;

  @Option(
      names = "--totals",
      order = 20,
      paramLabel = "skip|load",
      description = "What to do with a last row that reads Total.")
  private TotalsRow totals = TotalsRow.REJECT;

  @Option(
      names = "--keep-apostrophes",
      order = 21,
      description = "Keeps the apostrophe in '=text, which export puts there to disarm formulas.")
  private boolean keepApostrophes;

  @Option(
      names = "--no-quotes",
      order = 22,
      description = "Takes quotes as ordinary characters, as many TSV files mean them.")
  private boolean noQuotes;

  @Option(
      names = "--value-path",
      order = 23,
      paramLabel = "PATH",
      description = "Takes the rows from below this path in JSON or Avro, such as data.items.")
  private @Nullable String valuePath;

  ReadOptions readOptions() {
    if (valuePath != null
        && (valuePath.isBlank() || valuePath.startsWith(".") || valuePath.endsWith("."))) {
      throw new UsageException(
          "--value-path takes a path such as data.items, not '" + valuePath + "'.");
    }
    if (headerLine != null && (headerLine < 1 || !columns.isEmpty())) {
      throw new UsageException("--header-line counts from 1, and does not go with --columns.");
    }
    return new ReadOptions(
        format,
        encoding,
        new ReadOptions.Layout(delimiter(), headerLine, columns, !noQuotes),
        new ReadOptions.Cells(Set.copyOf(nulls), trim, keepApostrophes, totals),
        valuePath);
  }

  Spellings spellings() {
    return Spellings.of(decimalMark, dateOrder, epoch, Set.copyOf(nulls));
  }

  private @Nullable Character delimiter() {
    if (delimiter == null) {
      return null;
    }
    if (delimiter.equals("tab") || delimiter.equals("\\t")) {
      return '\t';
    }
    if (delimiter.length() != 1 || "\"\r\n".contains(delimiter)) {
      throw new UsageException(
          "--delimiter takes one character other than a quote, or the word tab; not '"
              + delimiter
              + "'.");
    }
    return delimiter.charAt(0);
  }
}
