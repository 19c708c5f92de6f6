package dev.halite.serdes.events;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.halite.config.events.EventValueReader;
import dev.halite.config.events.EventValueReader.Form;
import dev.halite.config.events.EventValueReader.Route;
import dev.halite.config.events.LogicalValue;
import dev.halite.config.events.ObjectFields;
import dev.halite.config.events.TreeJson;
import dev.halite.config.sources.EpochUnit;
import dev.halite.config.values.Coercion;
import dev.halite.config.values.JsonText;
import dev.halite.config.values.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Converts the nodes of a tree to the values of columns. */
final class TreeValues {
  static final EventValueReader LINES = new EventValueReader(Route.ROWS, Form.PLAIN);
  static final EventValueReader EVENTS = new EventValueReader(Route.SOURCE, Form.PLAIN);
  static final EventValueReader FLATTENED = new EventValueReader(Route.SOURCE, Form.FLATTENED);
  static final EventValueReader ENVELOPES = new EventValueReader(Route.SOURCE, Form.ENVELOPE);

  private TreeValues() {}

  /**
   * The node as a value of the type, by SQL's strict rules, or INVALID_VALUE. Text in a JSON column
   * is a JSON string.
   */
  static @Nullable Object toType(@Nullable Object node, Type type) {
    if (node == null) {
      return null;
    } else if (type.kind() == Type.Kind.JSON) {
      return new JsonText((String) convert(TreeJson.print(node), Type.VARCHAR));
    } else if (node instanceof String || node instanceof Number) {
      return Coercion.toType(node, type);
    } else if (node instanceof LogicalValue logical) {
      return convert(logical.valueFor(type), type);
    } else if (node instanceof ObjectFields || node instanceof List) {
      return Coercion.toType(new JsonText(TreeJson.print(node)), type);
    }
    return Coercion.toType(node, type);
  }

  /**
   * A field of an event as a value of its column, or INVALID_VALUE.
   *
   * @param unit what a bare number counts if the column is a time; null if no unit is set
   */
  static @Nullable Object toColumn(
      @Nullable Object node, Type type, EventValueReader reader, @Nullable EpochUnit unit) {
    return toType(reader.read(node, type, unit), type);
  }

  /** The node as an object, also if it is JSON text that holds one; otherwise null. */
  static @Nullable ObjectFields toObject(Object node, EventValueReader reader) {
    Object value = node instanceof String ? reader.read(node, Type.JSON, null) : node;
    if (value instanceof LogicalValue logical) {
      value = logical.valueFor(Type.JSON);
    }
    if (value instanceof JsonText json && json.text().stripLeading().startsWith("{")) {
      byte[] bytes = json.text().getBytes(UTF_8);
      value = TreeJson.parse(bytes, 0, bytes.length);
    }
    return value instanceof ObjectFields object ? object : null;
  }

  /** A node that is a single value, and not null, as a value of the type. */
  static Object convert(Object scalar, Type type) {
    return requireNonNull(Coercion.toType(scalar, type));
  }

  /** Refuses text that a VARCHAR could not hold. */
  static void requireValidText(String text) {
    convert(text, Type.VARCHAR);
  }

  /** Names the kind of a node, for a message. */
  static String describe(@Nullable Object node) {
    if (node == null) {
      return "null";
    } else if (node instanceof List) {
      return "an array";
    } else if (node instanceof String) {
      return "a string";
    }
    return node instanceof Number ? "a number" : "a single value";
  }
}
