package dev.halite.cli.files;

import dev.halite.config.events.LogicalType;
import dev.halite.config.events.LogicalTypes;
import dev.halite.connectors.tables.ColumnType;
import java.util.List;
import java.util.Objects;
import org.apache.avro.Schema;

/** Maps a field of an Avro file to a column's name and type. */
public final class AvroFileTypes {
  /** A field property: the column's name, where Avro does not allow it as the field's. */
  public static final String NAME_PROPERTY = "halite.name";

  /** A field property: the column's SQL type. With {@code JSON}, the field holds JSON text. */
  public static final String TYPE_PROPERTY = "halite.type";

  private AvroFileTypes() {}

  static String columnName(Schema.Field field) {
    return Objects.requireNonNullElse(field.getProp(NAME_PROPERTY), field.name());
  }

  static ColumnType columnType(Schema.Field field) {
    String declared = field.getProp(TYPE_PROPERTY);
    return declared != null && ColumnType.isWellFormed(declared)
        ? ColumnType.of(declared)
        : ColumnType.of(logicalType(withoutNull(field.schema())).column());
  }

  static LogicalType logicalType(Schema schema) {
    return LogicalTypes.ofAvro(
        schema.getType().getName(), schema.getFullName(), schema.getObjectProps());
  }

  static Schema withoutNull(Schema schema) {
    List<Schema> branches =
        schema.isUnion()
            ? schema.getTypes().stream().filter(branch -> !branch.isNullable()).toList()
            : List.of();
    return branches.size() == 1 ? branches.get(0) : schema;
  }
}
