package dev.halite.connectors.sink;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.sink.SinkRecord;
import org.jspecify.annotations.Nullable;

/**
 * A record taken apart: the fields of its value, none for a delete. Text and bytes are read as a
 * JSON object.
 */
record Change(SinkRecord record, List<Field> fields) {
  /** What Debezium sends for a large value that did not change. */
  private static final String UNAVAILABLE = "__debezium_unavailable_value";

  private static final byte[] UNAVAILABLE_BYTES = UNAVAILABLE.getBytes(UTF_8);
  private static final String UNAVAILABLE_BASE64 =
      Base64.getEncoder().encodeToString(UNAVAILABLE_BYTES);

  static Change of(SinkRecord record) {
    if (record.value() == null) {
      return new Change(record, List.of());
    }
    List<Field> fields =
        fieldsOf(record.valueSchema(), record.value())
            .orElseThrow(
                () ->
                    new DataException(
                        "The value is not a struct, a map or a JSON object, so it is no row. Check"
                            + " value.converter."));
    fields.removeIf(field -> isUnavailable(field.value()));
    return new Change(record, fields);
  }

  /** Debezium spells the placeholder to suit its column: as text, bytes, an array or a map. */
  private static boolean isUnavailable(@Nullable Object value) {
    if (value == null || value instanceof Number) {
      return false;
    } else if (value instanceof String text) {
      return text.equals(UNAVAILABLE) || text.equals(UNAVAILABLE_BASE64);
    } else if (value instanceof byte[] bytes) {
      return Arrays.equals(bytes, UNAVAILABLE_BYTES);
    } else if (value instanceof ByteBuffer bytes) {
      return bytes.equals(ByteBuffer.wrap(UNAVAILABLE_BYTES));
    } else if (value instanceof JsonNode node) {
      return isUnavailable(node.textValue())
          || (node.size() == 1 && (node.has(UNAVAILABLE) || isUnavailable(node.get(0))));
    } else if (value instanceof List<?> items) {
      return items.size() == 1 && isUnavailable(items.get(0));
    }
    return value instanceof Map<?, ?> map
        && map.size() == 1
        && isUnavailable(map.keySet().iterator().next());
  }

  boolean isDelete() {
    return record.value() == null;
  }

  /**
   * The fields of the record's key. A key without fields is the value of the only key column, if
   * there is just one.
   */
  List<Field> keyFields(List<String> keyColumns) {
    Object key = record.key();
    if (key == null) {
      return List.of();
    }
    return fieldsOf(record.keySchema(), key)
        .orElseGet(
            () ->
                keyColumns.size() == 1
                    ? List.of(new Field(keyColumns.get(0), record.keySchema(), key))
                    : List.of());
  }

  private static Optional<List<Field>> fieldsOf(@Nullable Schema schema, Object value) {
    if (value instanceof String text) {
      return text.stripLeading().startsWith("{") ? parse(text.getBytes(UTF_8)) : Optional.empty();
    }
    return value instanceof byte[] bytes ? parse(bytes) : Field.membersOf(schema, value);
  }

  private static Optional<List<Field>> parse(byte[] json) {
    try {
      return Field.membersOf(null, ConnectValues.JSON.readTree(json));
    } catch (IOException notJson) {
      return Optional.empty();
    }
  }
}
