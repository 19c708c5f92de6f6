package dev.halite.cli.files;

import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The fields of one CSV record, and which of them were quoted.
 *
 * @param problem why the record has no fields, if it could not be read
 */
record CsvRecord(long line, List<String> fields, BitSet quoted, @Nullable String problem) {
  static CsvRecord unreadable(long line, String problem) {
    return new CsvRecord(line, List.of(), new BitSet(), problem);
  }

  /** The fields that hold more than spaces, stripped. */
  List<String> filled() {
    return fields.stream().filter(field -> !field.isBlank()).map(String::strip).toList();
  }

  /**
   * Whether it is an empty row, as spreadsheets leave. A lone {@code ""} is not: it is the empty
   * text of a one-column table.
   */
  boolean isBlank() {
    for (int i = 0; i < fields.size(); i++) {
      if (quoted.get(i)
          ? fields.size() == 1 || !fields.get(i).isEmpty()
          : !fields.get(i).isBlank()) {
        return false;
      }
    }
    return problem == null;
  }
}
