package dev.halite.connectors.sink;

import static java.util.Objects.requireNonNullElse;

import dev.halite.config.events.ConnectSchema;
import dev.halite.config.events.LogicalType;
import dev.halite.config.events.LogicalTypes;
import dev.halite.config.events.ObjectFields;
import dev.halite.config.events.TreeJson;
import dev.halite.config.values.Binary;
import dev.halite.config.values.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Date;
import java.util.List;
import java.util.Map;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/**
 * Turns Connect's values into the trees that a source would have read. Each method throws a {@code
 * HaliteException} for a value that is not what its type says.
 */
final class ConnectTrees {
  private static final long MILLIS_A_DAY = 86_400_000;

  /** Looks up a field's type in the schema on demand, since few records need it. */
  private static final class StructFields extends ObjectFields {
    private final Schema schema;

    StructFields(Schema schema) {
      super(schema.fields().size(), Map.of());
      this.schema = schema;
    }

    @Override
    public @Nullable Type declaredType(String name) {
      Field field = schema.field(name);
      return field == null ? null : typeOf(field.schema()).column();
    }
  }

  private ConnectTrees() {}

  /** Parses JSON that no converter has read, and which may still be in Connect's wrapper. */
  static @Nullable Object parse(byte[] json, boolean unwraps) {
    Object tree = TreeJson.parse(json, 0, json.length);
    return unwraps && tree instanceof ObjectFields fields && ConnectSchema.wraps(fields)
        ? ConnectSchema.unwrap(fields)
        : tree;
  }

  static LogicalType typeOf(Schema schema) {
    return LogicalTypes.ofConnect(
        schema.type().getName(), schema.name(), requireNonNullElse(schema.parameters(), Map.of()));
  }

  static @Nullable Object of(@Nullable Schema schema, @Nullable Object value) {
    if (value == null) {
      return null;
    }
    Object plain = plain(schema, value);
    return schema == null || schema.name() == null ? plain : typeOf(schema).convert(plain);
  }

  private static Object plain(@Nullable Schema schema, Object value) {
    if (value instanceof String || value instanceof Long) {
      return value;
    } else if (value instanceof Integer || value instanceof Short || value instanceof Byte) {
      return ((Number) value).longValue();
    } else if (value instanceof Struct struct) {
      return fieldsOf(struct);
    } else if (value instanceof Date date) {
      return countOf(schema, date.toInstant().toEpochMilli());
    } else if (value instanceof byte[] bytes) {
      return new Binary(bytes);
    } else if (value instanceof ByteBuffer buffer) {
      byte[] bytes = new byte[buffer.remaining()];
      buffer.duplicate().get(bytes);
      return new Binary(bytes);
    } else if (value instanceof Map<?, ?> map) {
      ObjectFields fields = new ObjectFields(map.size(), Map.of());
      Schema values = schema == null ? null : schema.valueSchema();
      map.forEach((name, element) -> fields.add(String.valueOf(name), of(values, element)));
      return fields;
    } else if (value instanceof Collection<?> elements) {
      List<@Nullable Object> items = new ArrayList<>(elements.size());
      elements.forEach(item -> items.add(of(schema == null ? null : schema.valueSchema(), item)));
      return items;
    }
    return value instanceof BigInteger whole ? new BigDecimal(whole) : value;
  }

  /** A null stays null, whatever default its schema has. */
  private static ObjectFields fieldsOf(Struct struct) {
    ObjectFields fields = new StructFields(struct.schema());
    for (Field field : struct.schema().fields()) {
      fields.add(field.name(), of(field.schema(), struct.getWithoutDefault(field.name())));
    }
    return fields;
  }

  /** Turns a {@code Date} back into the days or milliseconds from which Connect made it. */
  private static Object countOf(@Nullable Schema schema, long millis) {
    if (schema == null || schema.name() == null) {
      return Instant.ofEpochMilli(millis);
    }
    return schema.name().equals(org.apache.kafka.connect.data.Date.LOGICAL_NAME)
        ? Math.floorDiv(millis, MILLIS_A_DAY)
        : millis;
  }
}
