package dev.halite.cli.files;

import dev.halite.connectors.tables.ColumnType;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/**
 * Receives a file's header and rows, in order. {@code line} is the line on which a row starts or,
 * in Avro, the record's number; both count from 1.
 */
public interface RowHandler {
  /**
   * The fields that a header or schema announces before the rows, and the types of those for which
   * it gives one.
   */
  void header(List<String> names, Map<String, ColumnType> types) throws IOException;

  /** A row: one value for each name. */
  void row(long line, List<String> names, List<FileValue> values) throws IOException;

  /** A row that cannot be read. Reading goes on with the next. */
  void unreadable(long line, String reason) throws IOException;

  /** A notice for the user about something that was skipped. */
  void note(String message);
}
