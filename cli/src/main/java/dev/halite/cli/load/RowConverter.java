package dev.halite.cli.load;

import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.io.SerializedString;
import dev.halite.cli.files.FileValue;
import dev.halite.cli.files.NameMatch;
import dev.halite.config.keys.RowIds;
import dev.halite.connectors.tables.ColumnType;
import dev.halite.connectors.tables.TableSchema;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Turns a file's row into the cells of a table's row. A field named {@code family:qualifier} fills
 * that qualifier.
 */
final class RowConverter {
  private static final int MAX_NOTES = 50;
  private static final SerializableString ROW_ID = new SerializedString(RowIds.COLUMN);

  /** Where a field goes: a column, or one qualifier of a family. */
  private record Target(SerializableString column, ColumnType.Kind type) {
    Target(String column, ColumnType.Kind type) {
      this(new SerializedString(column), type);
    }
  }

  /** A value on its way to the server. */
  record Cell(SerializableString column, FileValue value) {}

  /** The cells of a row, and its {@link KeyHash} or, without a key, its number in the load. */
  record Row(List<Cell> cells, long keyHash) {}

  private final TableSchema table;
  private final FieldMapping mapping;
  private final ValueConverter converter;
  private final RowIds ids;
  private final Consumer<String> notes;
  private final Set<String> noted = new HashSet<>();
  private @Nullable List<String> fields;
  private int[] keyFields = {};
  private List<@Nullable Target> targets = List.of();

  private long added;

  /** A keyless table's rows take their ids from {@code ids}, and so sort in the files' order. */
  RowConverter(TableSchema table, ValueConverter converter, RowIds ids, Consumer<String> notes) {
    this.ids = ids;
    this.table = table;
    this.mapping = new FieldMapping(table.columns().keySet());
    this.converter = converter;
    this.notes = notes;
  }

  /** Prepares for rows with these fields. Reports each ignored or loosely matched field once. */
  void expect(List<String> names) throws RejectedRow {
    List<@Nullable String> columns = mapping.columnsOf(names);
    fields = null;
    keyFields = table.key().stream().mapToInt(columns::indexOf).toArray();
    targets = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      targets.add(target(names.get(i), columns.get(i)));
    }
    if (table.isKeyless() && !names.isEmpty() && targets.stream().allMatch(Objects::isNull)) {
      throw new RejectedRow(
          "None of the fields has a column in table "
              + table.name()
              + ". Check the names, or give the --value-path of nested rows.");
    }
    fields = names;
  }

  Row convert(List<String> names, List<FileValue> values) throws RejectedRow {
    if (!Objects.equals(names, fields)) {
      expect(names);
    }
    long keyHash = 0;
    for (int field : keyFields) {
      if (field < 0 || values.get(field).isNull()) {
        throw new RejectedRow(
            "The row lacks a value for its key (" + String.join(", ", table.key()) + ").");
      }
      Target target = Objects.requireNonNull(targets.get(field));
      keyHash = KeyHash.extend(keyHash, convert(values.get(field), target).text(), target.type());
    }
    List<Cell> cells = new ArrayList<>(values.size());
    for (int i = 0; i < values.size(); i++) {
      Target target = targets.get(i);
      if (target != null) {
        cells.add(new Cell(target.column(), convert(values.get(i), target)));
      }
    }
    return table.isKeyless() ? withNewId(cells) : new Row(cells, keyHash);
  }

  private Row withNewId(List<Cell> cells) throws RejectedRow {
    for (Cell cell : cells) {
      if (cell.column().getValue().equals(TableSchema.DELETE_FIELD)
          && cell.value().text().equals("true")) {
        throw new RejectedRow(
            "Table "
                + table.name()
                + " has no primary key, so a file cannot delete its rows. Use DELETE.");
      }
    }
    long number = added++;
    cells.add(new Cell(ROW_ID, FileValue.string(ids.at(number).toString())));
    return new Row(cells, number);
  }

  private FileValue convert(FileValue value, Target target) throws RejectedRow {
    return converter.convert(value, target.column().getValue(), target.type());
  }

  private @Nullable Target target(String field, @Nullable String column) {
    if (field.equals(TableSchema.DELETE_FIELD)) {
      return new Target(field, ColumnType.Kind.BOOLEAN);
    }
    if (column != null) {
      if (!noted.contains(field) && NameMatch.of(field, column) == NameMatch.LOOSE) {
        note(field, "Field '%s' fills column %s.".formatted(field, column));
      }
      return new Target(column, Objects.requireNonNull(table.columns().get(column)).kind());
    }
    if (table.isQualifier(field)) {
      // BINARY means that the value is sent unchanged; the server reads it by the family's type.
      return new Target(field, ColumnType.Kind.BINARY);
    }
    String why =
        table.isKeyless() && TableSchema.namesRowId(field)
            ? "each row gets a new id"
            : "table " + table.name() + " has no column for it";
    note(field, "Field '%s' is left out: %s.".formatted(field, why));
    return null;
  }

  private void note(String field, String message) {
    if (noted.size() < MAX_NOTES && noted.add(field)) {
      notes.accept(
          noted.size() < MAX_NOTES ? message : message + " Further fields are not listed.");
    }
  }
}
