package dev.halite.cli.files;

import dev.halite.connectors.tables.ColumnType;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/**
 * Takes what a file holds, in order. A line is the one on which a row starts or, in Avro, the
 * record's number; both count from 1.
 */
public interface RowHandler {
  /**
   * The fields that a header or schema announces before the rows, and the types of those for which
   * it gives one.
   */
  void header(List<String> names, Map<String, ColumnType> types) throws IOException;

  /** A row: one value for each name. */
  void row(long line, List<String> names, List<FileValue> values) throws IOException;

  /** A row that cannot be read. Those after it still come. */
  void unreadable(long line, String reason) throws IOException;

  /** Something that was passed over and that the user should know of. */
  void note(String message);
}
