package dev.halite.cli.files;

import java.nio.charset.Charset;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The user's options for reading the files. An option that is null is detected from each file.
 *
 * @param valuePath the path to the rows in each JSON object or Avro record; null if that is the row
 */
public record ReadOptions(
    @Nullable Format format,
    Charset encoding,
    Layout layout,
    Cells cells,
    @Nullable String valuePath) {
  public enum Format {
    CSV,
    TSV,
    JSON,
    JSONL,
    AVRO
  }

  /**
   * How a CSV file divides into named fields.
   *
   * @param headerLine the line that names the columns
   * @param columns the names of the columns of a file without a header; otherwise empty
   * @param quotes whether a field may stand in quotes; if not, a quote is an ordinary character
   */
  public record Layout(
      @Nullable Character delimiter,
      @Nullable Integer headerLine,
      List<String> columns,
      boolean quotes) {}

  /**
   * How the fields of a CSV file are interpreted.
   *
   * @param nulls unquoted fields that mean NULL, besides the empty one; JSON strings too
   * @param trim whether to drop the spaces around unquoted text
   * @param keepApostrophes whether to leave in place what looks like a {@link FormulaGuard}
   */
  public record Cells(Set<String> nulls, boolean trim, boolean keepApostrophes, TotalsRow totals) {}
}
