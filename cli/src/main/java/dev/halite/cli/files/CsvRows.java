package dev.halite.cli.files;

import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Reads the rows below a CSV file's header. */
final class CsvRows {
  private final CsvLayout layout;
  private final ReadOptions options;
  private final RowHandler handler;
  private final List<String> named;

  CsvRows(CsvLayout layout, ReadOptions options, RowHandler handler) {
    this.layout = layout;
    this.options = options;
    this.handler = handler;
    this.named = layout.names().stream().filter(name -> !name.isBlank()).toList();
  }

  void read(Reader text) throws IOException {
    handler.header(named, Map.of());
    if (layout.headerLine() > 1) {
      handler.note(
          "The header is on line " + layout.headerLine() + "; what stands above it is skipped.");
    }
    // Each record waits for the next, because only the last one can be a row of totals.
    CsvRecord held = null;
    CsvRecords records =
        new CsvRecords(text, layout.delimiter(), options.layout().quotes(), layout.padded());
    for (CsvRecord record = records.next(); record != null; record = records.next()) {
      if (record.line() > layout.headerLine() && !record.isBlank()) {
        if (held != null) {
          emit(held);
        }
        held = record;
      }
    }
    if (held != null) {
      emitLast(held);
    }
  }

  private void emitLast(CsvRecord record) throws IOException {
    boolean totals = !record.quoted().get(0) && TotalsRow.describes(record.filled());
    if (!totals || options.cells().totals() == TotalsRow.LOAD) {
      emit(record);
    } else if (options.cells().totals() == TotalsRow.REJECT) {
      handler.unreadable(
          record.line(),
          "The last row looks like totals, not data. Say --totals skip or --totals load.");
    }
  }

  private void emit(CsvRecord record) throws IOException {
    List<String> fields = record.fields();
    int width = layout.names().size();
    if (record.problem() != null) {
      handler.unreadable(record.line(), record.problem());
      return;
    }
    if (fields.size() < width
        || (fields.size() > width && !fields.stream().skip(width).allMatch(String::isBlank))) {
      handler.unreadable(
          record.line(),
          "The header has %d fields, and this row has %d. Text that holds the delimiter or a quote must stand in quotes."
              .formatted(width, fields.size()));
      return;
    }
    List<String> names = named.size() == width ? named : new ArrayList<>();
    List<FileValue> values = new ArrayList<>(width);
    for (int i = 0; i < width; i++) {
      String name = layout.names().get(i);
      if (named.size() < width) {
        if (name.isBlank() && fields.get(i).isBlank()) {
          continue;
        }
        names.add(name.isBlank() ? "column_" + (i + 1) : name);
      }
      values.add(value(fields.get(i), record.quoted().get(i), i));
    }
    handler.row(record.line(), names, values);
  }

  private FileValue value(String field, boolean quoted, int index) {
    String text = field;
    if (!quoted) {
      if (options.cells().trim()) {
        text = text.strip();
      } else if (layout.padded() && index > 0) {
        text = text.stripLeading();
      }
      if (text.isEmpty()
          || (!options.cells().nulls().isEmpty()
              && options.cells().nulls().contains(text.strip()))) {
        return FileValue.NULL;
      }
    }
    return new FileValue(
        FileValue.Kind.CELL, options.cells().keepApostrophes() ? text : FormulaGuard.remove(text));
  }
}
