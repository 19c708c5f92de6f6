package dev.halite.connectors.sink;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/**
 * A named Connect value, or a {@code JsonNode} where the record was JSON text, with its schema if
 * it has one.
 */
record Field(String name, @Nullable Schema schema, @Nullable Object value) {
  /**
   * The fields of a struct or map. An explicit null stays null, whatever default its schema has.
   */
  static Optional<List<Field>> membersOf(@Nullable Schema schema, Object value) {
    List<Field> fields = new ArrayList<>();
    if (value instanceof Struct struct) {
      struct
          .schema()
          .fields()
          .forEach(
              field ->
                  fields.add(
                      new Field(
                          field.name(), field.schema(), struct.getWithoutDefault(field.name()))));
    } else if (value instanceof Map<?, ?> map) {
      map.forEach(
          (name, member) ->
              fields.add(
                  new Field(
                      String.valueOf(name), schema == null ? null : schema.valueSchema(), member)));
    } else if (value instanceof JsonNode node && node.isObject()) {
      node.forEachEntry(
          (name, member) -> fields.add(new Field(name, null, member.isNull() ? null : member)));
    } else {
      return Optional.empty();
    }
    return Optional.of(fields);
  }
}
