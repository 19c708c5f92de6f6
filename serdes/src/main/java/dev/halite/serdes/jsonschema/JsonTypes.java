package dev.halite.serdes.jsonschema;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.halite.config.events.LogicalType;
import dev.halite.config.events.LogicalTypes;
import dev.halite.config.events.UnchangedValue;
import dev.halite.config.values.Coercion;
import dev.halite.config.values.Type;
import dev.halite.serdes.jsonschema.SchemaDocuments.Part;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Maps JSON Schema's types, and the keywords that Kafka Connect's converter adds, to column types.
 */
final class JsonTypes {
  private static final LogicalType ANY = new LogicalType(Type.JSON, null);
  private static final Map<String, Type> FORMATS =
      Map.of("date-time", Type.TIMESTAMP, "date", Type.DATE, "time", Type.TIME);
  private static final Map<String, String> CONNECT_TYPES =
      Map.of("integer", "int64", "number", "float64");

  private JsonTypes() {}

  /**
   * The meaning of a value that any of these schemas may describe. Null is not counted as a type.
   */
  static LogicalType of(Collection<Part> parts) {
    List<LogicalType> meanings = new ArrayList<>();
    for (Part part : parts) {
      typesOf(part.schema()).stream()
          .filter(type -> !type.equals("null"))
          .forEach(type -> meanings.add(meaningOf(type, part.schema())));
    }
    Set<Type> columns = meanings.stream().map(LogicalType::column).collect(Collectors.toSet());
    if (meanings.size() == 1) {
      return meanings.get(0);
    } else if (meanings.isEmpty()
        || meanings.stream().anyMatch(each -> each.conversion() != null)) {
      return ANY;
    } else if (columns.size() == 1) {
      return meanings.get(0);
    } else if (columns.stream().allMatch(Type::isNumeric)) {
      return new LogicalType(
          columns.stream().allMatch(Type::isInteger) ? Type.BIGINT : Type.DOUBLE, null);
    }
    return columns.stream()
            .allMatch(column -> column.equals(Type.VARCHAR) || FORMATS.containsValue(column))
        ? new LogicalType(Type.VARCHAR, null)
        : ANY;
  }

  /** The types that a schema names, or else those of the values that it lists. */
  private static Set<String> typesOf(JsonNode schema) {
    Set<String> types = new LinkedHashSet<>();
    JsonNode declared = schema.path("type");
    declared.forEach(type -> types.add(type.asText()));
    if (declared.isTextual()) {
      types.add(declared.asText());
    } else if (schema.isMissingNode()) {
      types.add("unknown");
    } else if (schema.has("const") && types.isEmpty()) {
      types.add(typeOf(schema.path("const")));
    } else if (types.isEmpty()) {
      schema.path("enum").forEach(value -> types.add(typeOf(value)));
    }
    return types;
  }

  private static String typeOf(JsonNode value) {
    return value.isIntegralNumber()
        ? "integer"
        : value.getNodeType().name().toLowerCase(Locale.ROOT);
  }

  /** The converter writes a logical type's name as the title, and bytes as base64. */
  private static LogicalType meaningOf(String type, JsonNode schema) {
    Type formatted = type.equals("string") ? FORMATS.get(schema.path("format").asText()) : null;
    if (formatted != null) {
      return new LogicalType(formatted, null);
    }
    Map<String, String> parameters = new HashMap<>();
    schema
        .path("connect.parameters")
        .properties()
        .forEach(each -> parameters.put(each.getKey(), each.getValue().asText()));
    String connectType = schema.path("connect.type").asText(CONNECT_TYPES.getOrDefault(type, type));
    String title = schema.path("title").asText();
    LogicalType logical =
        LogicalTypes.ofConnect(connectType, title.contains(".") ? title : null, parameters);
    if (!connectType.equals("bytes")) {
      return logical;
    }
    return new LogicalType(
        logical.column(),
        node ->
            node instanceof String && !UnchangedValue.is(node)
                ? requireNonNull(logical.convert(Coercion.toType(node, Type.VARBINARY)))
                : node);
  }
}
