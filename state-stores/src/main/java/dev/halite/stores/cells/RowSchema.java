package dev.halite.stores.cells;

import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Column;
import dev.halite.config.columns.Field;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.values.Binary;
import dev.halite.serdes.bytes.ByteReader;
import dev.halite.serdes.keys.KeyCodec;
import org.jspecify.annotations.Nullable;

/** A table's definition, prepared for finding fields in its rows. */
public final class RowSchema {
  private final Table table;
  private final KeyCodec keyCodec;

  /** Indexed by column id. */
  private final @Nullable CellLocator[] columns;

  public RowSchema(Table table) {
    this.table = table;
    keyCodec = new KeyCodec(table, table.key());
    columns = new CellLocator[table.lastFieldId() + 1];
    for (Column column : table.columns()) {
      Field field = column.field();
      columns[column.id()] =
          new CellLocator(CellAddress.of(field), table.key().positionOf(field), column.type());
    }
  }

  public Table table() {
    return table;
  }

  public KeyCodec keyCodec() {
    return keyCodec;
  }

  /** Locates a column or a qualifier. Returns null if the column or family has been dropped. */
  public @Nullable CellLocator find(Field field) {
    if (field instanceof Field.Declared declared) {
      return columns[declared.columnId()];
    }
    return table.has(field)
        ? new CellLocator(CellAddress.of(field), -1, table.typeOf(field))
        : null;
  }

  /** Locates a column or a qualifier that a statement reads, or fails if it has been dropped. */
  public CellLocator locate(Field field) {
    CellLocator locator = find(field);
    if (locator == null) {
      throw ErrorCode.INVALID_QUERY.error(
          "A column of table %s was dropped while a statement that reads it was running. Run the"
              + " statement again without that column.",
          table.name());
    }
    return locator;
  }

  boolean isDropped(int family) {
    return family != CellAddress.DECLARED && !table.has(new Field.WholeFamily(family));
  }

  /** Whether a cell of the declared family belongs to a column that is gone. */
  boolean isDropped(Binary name) {
    return name.bytes().length > 0 && columns[new ByteReader(name.bytes()).readCount()] == null;
  }
}
