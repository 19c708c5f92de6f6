package dev.halite.serdes.changes;

import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Column;
import dev.halite.config.columns.Field;
import dev.halite.config.columns.Widening;
import dev.halite.config.values.Type;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A column or a family, as a field of a published key or value.
 *
 * @param type of the column, or of the family's cells
 */
record PublishedField(int id, String name, Type type, boolean isKey, boolean isFamily) {
  static List<PublishedField> ofKey(Table table) {
    return table.key().fields().stream()
        .map(field -> of(table, table.column(((Field.Declared) field).columnId())))
        .toList();
  }

  static List<PublishedField> ofRow(Table table) {
    return Stream.concat(
            table.columns().stream().map(column -> of(table, column)),
            table.families().stream()
                .map(
                    family ->
                        new PublishedField(family.id(), family.name(), family.type(), false, true)))
        .toList();
  }

  private static PublishedField of(Table table, Column column) {
    boolean isKey = table.key().positionOf(column.field()) >= 0;
    return new PublishedField(column.id(), column.name(), column.type(), isKey, false);
  }

  /**
   * The field's value in a change. A family's value is JSON. A column's value is converted, since
   * the column may have been widened after the change was logged.
   */
  @Nullable Object valueIn(ChangeRecord change) {
    Object value = change.values().get(id);
    return isFamily || value == null ? value : Widening.widen(value, type);
  }
}
