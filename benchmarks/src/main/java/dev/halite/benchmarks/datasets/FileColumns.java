package dev.halite.benchmarks.datasets;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.halite.cli.files.ExpectedColumns;
import dev.halite.cli.files.FileValue;
import dev.halite.cli.files.InputFile;
import dev.halite.cli.files.ReadOptions;
import dev.halite.cli.files.RowHandler;
import dev.halite.cli.files.TotalsRow;
import dev.halite.connectors.tables.ColumnType;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/** A file's columns by their names in the header. */
final class FileColumns implements RowHandler {
  private final Map<String, FileColumn> columns = new LinkedHashMap<>();
  private int rows;

  private FileColumns() {}

  /** Reads a CSV file as {@code halite load} does. */
  static FileColumns read(Path file) throws IOException {
    FileColumns columns = new FileColumns();
    ReadOptions options =
        new ReadOptions(
            ReadOptions.Format.CSV,
            UTF_8,
            new ReadOptions.Layout(null, null, List.of(), /* quotes= */ true),
            new ReadOptions.Cells(
                Set.of(), /* trim= */ false, /* keepApostrophes= */ true, TotalsRow.SKIP),
            /* valuePath= */ null);
    InputFile.inspect(file.toString(), file, options, new ExpectedColumns(List.of(), List.of()))
        .read(columns, UnaryOperator.identity());
    return columns;
  }

  Map<String, FileColumn> byName() {
    return columns;
  }

  int rows() {
    return rows;
  }

  @Override
  public void header(List<String> names, Map<String, ColumnType> types) {
    names.forEach(name -> columns.put(name, new FileColumn()));
  }

  @Override
  public void row(long line, List<String> names, List<FileValue> values) {
    columns.forEach(
        (name, column) -> {
          FileValue value = values.get(names.indexOf(name));
          column.add(value.isNull() ? null : value.text());
        });
    rows++;
  }

  @Override
  public void unreadable(long line, String reason) throws IOException {
    throw new IOException("Line " + line + " cannot be read: " + reason);
  }

  @Override
  public void note(String message) {
    System.err.println(message);
  }
}
