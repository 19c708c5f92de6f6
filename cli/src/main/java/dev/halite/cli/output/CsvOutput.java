package dev.halite.cli.output;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import dev.halite.cli.files.FormulaGuard;
import dev.halite.cli.files.TotalsRow;
import dev.halite.connectors.client.Result.Column;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * CSV that loads back unchanged: a header, NULL as an empty field, empty text as {@code ""}, and
 * formulas disarmed.
 */
public final class CsvOutput implements RowOutput {
  private final CsvWriter csv;

  public CsvOutput(List<Column> columns, OutputStream out) {
    csv =
        CsvWriter.builder()
            .lineDelimiter(LineDelimiter.LF)
            .quoteStrategy(new WhereMisreadable())
            .build(out);
    csv.writeRecord(columns.stream().map(column -> FormulaGuard.add(column.name())).toList());
  }

  @Override
  public void write(List<List<@Nullable Object>> rows) throws IOException {
    List<@Nullable String> cells = new ArrayList<>();
    for (List<@Nullable Object> row : rows) {
      cells.clear();
      for (Object value : row) {
        cells.add(value == null ? null : cell(value));
      }
      csv.writeRecord(cells);
    }
    csv.flush();
  }

  @Override
  public void finish() throws IOException {
    csv.flush();
  }

  private static String cell(Object value) {
    boolean number =
        value instanceof Long
            || value instanceof BigDecimal
            || (value instanceof Double real && Double.isFinite(real));
    return number ? ResultText.of(value) : FormulaGuard.add(ResultText.of(value));
  }

  /** Also quotes any text that a lenient reader would trim, split or take for totals. */
  private static final class WhereMisreadable implements QuoteStrategy {
    @Override
    public boolean quoteEmpty(int line, int field) {
      return true;
    }

    @Override
    public boolean quoteValue(int line, int field, String value) {
      return value.strip().length() != value.length()
          || value.indexOf(';') >= 0
          || value.indexOf('\t') >= 0
          || TotalsRow.isLabel(value);
    }
  }
}
