package dev.halite.serdes.events;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.halite.config.events.EpochTime;
import dev.halite.config.events.ObjectFields;
import dev.halite.config.events.TreeJson;
import dev.halite.config.values.Binary;
import dev.halite.config.values.JsonText;
import dev.halite.config.values.Type;
import java.nio.ByteBuffer;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** MongoDB's extended JSON, in which an object such as {@code {"$oid": "..."}} is one value. */
final class MongoJson {
  private static final int UUID_BYTES = 16;

  private MongoJson() {}

  /** Whether a field of an envelope is the text of a document. */
  static boolean isDocument(@Nullable Object node) {
    return (node instanceof String || node instanceof JsonText) && node.toString().startsWith("{");
  }

  /** Parses extended JSON, with plain values in place of its wrappers. Throws INVALID_VALUE. */
  static @Nullable Object parse(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    return plain(TreeJson.parse(bytes, 0, bytes.length));
  }

  private static @Nullable Object plain(@Nullable Object node) {
    if (node instanceof List<?> items) {
      List<@Nullable Object> converted = new ArrayList<>(items.size());
      items.forEach(item -> converted.add(plain(item)));
      return converted;
    } else if (node instanceof ObjectFields struct) {
      for (int i = 0; i < struct.size(); i++) {
        struct.set(i, plain(struct.value(i)));
      }
      return struct.size() == 1 || (struct.size() == 2 && struct.hasOnly("$binary", "$type"))
          ? unwrapped(struct)
          : struct;
    }
    return node;
  }

  private static Object unwrapped(ObjectFields wrapper) {
    Object content = wrapper.size() == 1 ? wrapper.value(0) : wrapper.get("$binary");
    if (content == null) {
      return wrapper;
    }
    return switch (wrapper.size() == 1 ? wrapper.name(0) : "$binary") {
      case "$oid", "$uuid", "$symbol" -> content;
      case "$numberLong", "$numberInt" -> TreeValues.convert(content, Type.BIGINT);
      case "$numberDouble" -> TreeValues.convert(content, Type.DOUBLE);
      case "$numberDecimal" -> decimalOf(content);
      case "$date" ->
          content instanceof Long millis
              ? new EpochTime(millis, ChronoUnit.MILLIS, false)
              : TreeValues.convert(content, Type.TIMESTAMP);
      case "$binary" ->
          content instanceof ObjectFields parts
              ? binaryOf(parts.get("base64"), parts.get("subType"))
              : binaryOf(content, wrapper.get("$type"));
      default -> wrapper;
    };
  }

  private static Object decimalOf(Object text) {
    boolean finite = text.toString().chars().anyMatch(Character::isDigit);
    return TreeValues.convert(text, finite ? Type.ANY_DECIMAL : Type.DOUBLE);
  }

  /** Subtype 4 is a UUID. */
  private static Object binaryOf(@Nullable Object base64, @Nullable Object subtype) {
    Binary binary = (Binary) TreeValues.convert(String.valueOf(base64), Type.VARBINARY);
    if (binary.bytes().length != UUID_BYTES || !("04".equals(subtype) || "4".equals(subtype))) {
      return binary;
    }
    ByteBuffer bytes = ByteBuffer.wrap(binary.bytes());
    return new UUID(bytes.getLong(), bytes.getLong()).toString();
  }
}
