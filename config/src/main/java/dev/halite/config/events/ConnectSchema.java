package dev.halite.config.events;

import dev.halite.config.values.Coercion;
import dev.halite.config.values.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The schema in the {@code {"schema", "payload"}} object of Kafka Connect's JSON converter,
 * compiled once for any number of payloads. Immutable.
 */
public final class ConnectSchema {
  private static final ConnectSchema NONE = new ConnectSchema();

  private record Field(String name, ConnectSchema schema, @Nullable Object defaultValue) {}

  private final LogicalType logical;
  private final boolean bytes;

  /** The schema of an array's items or a map's values; null for any other type. */
  private final @Nullable ConnectSchema elements;

  private final List<Field> fields = new ArrayList<>();
  private final Map<String, Field> fieldsByName = new HashMap<>();
  private final Map<String, Type> columns = new HashMap<>();

  private ConnectSchema() {
    logical = new LogicalType(Type.JSON, null);
    bytes = false;
    elements = null;
  }

  private ConnectSchema(ObjectFields schema) {
    logical =
        LogicalTypes.ofConnect(
            String.valueOf(schema.get("type")),
            schema.get("name") instanceof String name ? name : null,
            parametersOf(schema));
    bytes = "bytes".equals(schema.get("type"));
    Object inner = schema.get("items") != null ? schema.get("items") : schema.get("values");
    elements = inner == null ? null : of(inner);
    if (schema.get("fields") instanceof List<?> declared) {
      for (Object item : declared) {
        if (item instanceof ObjectFields member && member.get("field") instanceof String name) {
          ConnectSchema type = of(member);
          Field field = new Field(name, type, type.convert(member.get("default")));
          fields.add(field);
          fieldsByName.put(name, field);
          columns.put(name, type.logical.column());
        }
      }
    }
  }

  /** Compiles the tree of a schema. A null schema converts nothing. */
  public static ConnectSchema of(@Nullable Object schema) {
    return schema instanceof ObjectFields object ? new ConnectSchema(object) : NONE;
  }

  /** Whether the tree is a {@code {"schema", "payload"}} wrapper. */
  public static boolean wraps(ObjectFields tree) {
    if (!tree.hasOnly("schema", "payload")) {
      return false;
    }
    Object schema = tree.get("schema");
    return schema == null || (schema instanceof ObjectFields object && object.get("type") != null);
  }

  /** The payload of a wrapper, with the types that its schema gives it. */
  public static @Nullable Object unwrap(ObjectFields wrapper) {
    return of(wrapper.get("schema")).convert(wrapper.get("payload"));
  }

  private static Map<String, @Nullable Object> parametersOf(ObjectFields schema) {
    Map<String, @Nullable Object> parameters = new HashMap<>();
    if (schema.get("parameters") instanceof ObjectFields given) {
      for (int i = 0; i < given.size(); i++) {
        parameters.put(given.name(i), given.value(i));
      }
    }
    return parameters;
  }

  /** Applies the schema's logical types and defaults to a node. An object is changed in place. */
  public @Nullable Object convert(@Nullable Object node) {
    if (node instanceof String) {
      return logical.convert(
          bytes && !UnchangedValue.is(node) ? Coercion.toType(node, Type.VARBINARY) : node);
    } else if (node == null || node instanceof Number) {
      return logical.convert(node);
    } else if (node instanceof ObjectFields struct && !fields.isEmpty()) {
      convertFields(struct);
    } else if (node instanceof ObjectFields map && elements != null) {
      for (int i = 0; i < map.size(); i++) {
        map.set(i, elements.convert(map.value(i)));
      }
    } else if (node instanceof List<?> items && elements != null) {
      List<@Nullable Object> converted = new ArrayList<>(items.size());
      for (Object item : items) {
        converted.add(elements.convert(item));
      }
      return converted;
    }
    return logical.convert(node);
  }

  /** Looks for each field by position first, since the converter writes them in schema order. */
  private void convertFields(ObjectFields struct) {
    boolean complete = struct.size() == fields.size();
    for (int i = 0; i < struct.size(); i++) {
      Field field = i < fields.size() ? fields.get(i) : null;
      if (field == null || !field.name().equals(struct.name(i))) {
        complete = false;
        field = fieldsByName.get(struct.name(i));
      }
      if (field != null && field.schema().changesNodes()) {
        struct.set(i, field.schema().convert(struct.value(i)));
      }
    }
    if (!complete) {
      addDefaults(struct);
    }
    struct.declare(columns);
  }

  private boolean changesNodes() {
    return bytes || logical.conversion() != null || elements != null || !fields.isEmpty();
  }

  /** Gives absent fields their defaults. A field that is null stays null. */
  private void addDefaults(ObjectFields struct) {
    for (Field field : fields) {
      if (field.defaultValue() != null && struct.positionOf(field.name()) < 0) {
        struct.add(field.name(), field.defaultValue());
      }
    }
  }
}
