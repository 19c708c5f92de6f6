package dev.halite.serdes.avro;

import dev.halite.config.events.LogicalType;
import dev.halite.config.events.LogicalTypes;
import dev.halite.config.values.Type;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;

/** Maps Avro's types to column types. */
final class AvroTypes {
  private AvroTypes() {}

  static LogicalType logicalType(Schema schema) {
    return LogicalTypes.ofAvro(
        schema.getType().getName(), schema.getFullName(), schema.getObjectProps());
  }

  /** The fields of a record as columns, in order. */
  static Map<String, Type> columnsOf(Schema record) {
    Map<String, Type> columns = new LinkedHashMap<>();
    record.getFields().forEach(field -> columns.put(field.name(), typeOf(field.schema())));
    return columns;
  }

  /** The one branch of a union that is not null; any other schema is returned as it is. */
  static Schema withoutNull(Schema schema) {
    List<Schema> branches =
        schema.isUnion()
            ? schema.getTypes().stream().filter(branch -> !branch.isNullable()).toList()
            : List.of();
    return branches.size() == 1 ? branches.get(0) : schema;
  }

  private static Type typeOf(Schema declared) {
    return logicalType(withoutNull(declared)).column();
  }
}
