package dev.halite.cli.files;

import dev.halite.config.events.LogicalType;
import dev.halite.config.events.ObjectFields;
import dev.halite.config.values.Binary;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericFixed;
import org.apache.avro.generic.GenericRecord;
import org.jspecify.annotations.Nullable;

/** Turns the data of one Avro file into values, by logical type at any depth. */
final class AvroValues {
  private final IdentityHashMap<Schema, LogicalType> types = new IdentityHashMap<>();

  /** Throws a {@code HaliteException} if the datum is not what its logical type says. */
  FileValue valueOf(Schema schema, @Nullable Object datum) {
    return FileValue.of(treeOf(schema, datum));
  }

  private @Nullable Object treeOf(Schema schema, @Nullable Object datum) {
    if (datum == null) {
      return null;
    }
    Object plain =
        switch (schema.getType()) {
          case UNION ->
              treeOf(schema.getTypes().get(GenericData.get().resolveUnion(schema, datum)), datum);
          case INT -> ((Number) datum).longValue();
          case NULL, BOOLEAN, LONG, FLOAT, DOUBLE -> datum;
          case STRING, ENUM -> datum.toString();
          case BYTES -> binary((ByteBuffer) datum);
          case FIXED -> new Binary(((GenericFixed) datum).bytes());
          case RECORD -> record(schema, (GenericRecord) datum);
          case ARRAY -> array(schema, (Collection<?>) datum);
          case MAP -> map(schema, (Map<?, ?>) datum);
        };
    return schema.isUnion()
        ? plain
        : types.computeIfAbsent(schema, AvroFileTypes::logicalType).convert(plain);
  }

  private static Binary binary(ByteBuffer buffer) {
    byte[] bytes = new byte[buffer.remaining()];
    buffer.duplicate().get(bytes);
    return new Binary(bytes);
  }

  private ObjectFields record(Schema schema, GenericRecord record) {
    ObjectFields fields = new ObjectFields();
    for (Schema.Field field : schema.getFields()) {
      fields.add(field.name(), treeOf(field.schema(), record.get(field.pos())));
    }
    return fields;
  }

  private List<@Nullable Object> array(Schema schema, Collection<?> elements) {
    List<@Nullable Object> items = new ArrayList<>(elements.size());
    elements.forEach(element -> items.add(treeOf(schema.getElementType(), element)));
    return items;
  }

  private ObjectFields map(Schema schema, Map<?, ?> map) {
    ObjectFields entries = new ObjectFields();
    map.forEach((key, value) -> entries.add(key.toString(), treeOf(schema.getValueType(), value)));
    return entries;
  }
}
