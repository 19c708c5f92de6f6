package dev.halite.cli.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.halite.connectors.client.Result.Column;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Aligned columns for people. The first page sets the widths, so that a long result streams; no
 * value is cut.
 */
public final class TableOutput implements RowOutput {
  private static final Set<String> RIGHT_ALIGNED =
      Set.of("TINYINT", "SMALLINT", "INT", "BIGINT", "FLOAT", "DOUBLE", "DECIMAL");

  /** A longer value overhangs its column, rather than padding every other row. */
  private static final int WIDEST = 100;

  private final List<Column> columns;
  private final Writer out;
  private final int[] widths;
  private boolean started;
  private long rowCount;

  public TableOutput(List<Column> columns, OutputStream out) {
    this.columns = columns;
    this.out = new BufferedWriter(new OutputStreamWriter(out, UTF_8));
    this.widths = new int[columns.size()];
  }

  @Override
  public void write(List<List<@Nullable Object>> rows) throws IOException {
    List<List<String>> lines =
        rows.stream().map(row -> row.stream().map(TableOutput::cell).toList()).toList();
    if (!started) {
      List<String> header = columns.stream().map(column -> cell(column.name())).toList();
      widen(header);
      lines.forEach(this::widen);
      writeLine(header);
      out.write(
          String.join("+", Arrays.stream(widths).mapToObj(width -> "-".repeat(width + 2)).toList())
              + "\n");
      started = true;
    }
    for (List<String> line : lines) {
      writeLine(line);
    }
    rowCount += rows.size();
    out.flush();
  }

  @Override
  public void finish() throws IOException {
    out.write(rowCount == 1 ? "(1 row)\n" : "(" + rowCount + " rows)\n");
    out.flush();
  }

  private void widen(List<String> cells) {
    for (int i = 0; i < widths.length; i++) {
      widths[i] = Math.max(widths[i], Math.min(WIDEST, TerminalText.width(cells.get(i))));
    }
  }

  private void writeLine(List<String> cells) throws IOException {
    StringJoiner line = new StringJoiner(" | ", " ", "\n");
    for (int i = 0; i < widths.length; i++) {
      String cell = cells.get(i);
      String padding = " ".repeat(Math.max(0, widths[i] - TerminalText.width(cell)));
      if (RIGHT_ALIGNED.contains(columns.get(i).baseType())) {
        line.add(padding + cell);
      } else {
        line.add(i == widths.length - 1 ? cell : cell + padding);
      }
    }
    out.write(line.toString());
  }

  private static String cell(@Nullable Object value) {
    return value == null ? "NULL" : TerminalText.escape(ResultText.of(value));
  }
}
