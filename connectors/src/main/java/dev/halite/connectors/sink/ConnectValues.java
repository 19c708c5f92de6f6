package dev.halite.connectors.sink;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Collection;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/** Writes Connect's values as the JSON that Halite has for them, by logical type at any depth. */
final class ConnectValues {
  static final ObjectMapper JSON =
      JsonMapper.builder()
          .enable(
              DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS,
              DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .disable(SerializationFeature.FLUSH_AFTER_WRITE_VALUE)
          .build();

  static final String DEBEZIUM_DECIMAL = "io.debezium.data.VariableScaleDecimal";
  static final String DEBEZIUM_JSON = "io.debezium.data.Json";
  static final String DEBEZIUM_TIMESTAMP = "io.debezium.time.ZonedTimestamp";

  private static final Pattern BELOW_MICROSECONDS = Pattern.compile("(\\.\\d{6})\\d+");

  private ConnectValues() {}

  static void write(@Nullable Schema schema, @Nullable Object value, JsonGenerator json)
      throws IOException {
    TimeEncoding time = TimeEncoding.of(schema);
    String logicalName = schema == null ? null : schema.name();
    if (value == null) {
      json.writeNull();
    } else if (value instanceof String text) {
      if (DEBEZIUM_JSON.equals(logicalName)) {
        json.writeTree(JSON.readTree(text));
      } else if (DEBEZIUM_TIMESTAMP.equals(logicalName)) {
        json.writeString(BELOW_MICROSECONDS.matcher(text).replaceFirst("$1"));
      } else {
        json.writeString(text);
      }
    } else if (time != null) {
      json.writeString(time.format(value));
    } else if (value instanceof Date date) {
      json.writeString(date.toInstant().toString());
    } else if (value instanceof Long || value instanceof Integer) {
      json.writeNumber(((Number) value).longValue());
    } else if (value instanceof Struct decimal && DEBEZIUM_DECIMAL.equals(logicalName)) {
      json.writeNumber(
          new BigDecimal(new BigInteger(decimal.getBytes("value")), decimal.getInt32("scale")));
    } else if (value instanceof Struct || value instanceof Map) {
      writeObject(Field.membersOf(schema, value).orElseThrow(), json);
    } else if (value instanceof Collection<?> elements) {
      json.writeStartArray();
      for (Object element : elements) {
        write(schema == null ? null : schema.valueSchema(), element, json);
      }
      json.writeEndArray();
    } else {
      json.writeObject(value);
    }
  }

  private static void writeObject(List<Field> fields, JsonGenerator json) throws IOException {
    json.writeStartObject();
    for (Field field : fields) {
      json.writeFieldName(field.name());
      write(field.schema(), field.value(), json);
    }
    json.writeEndObject();
  }
}
