package dev.halite.cli.output;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.halite.connectors.client.Result.Column;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One JSON object on a line for each row: alone (JSON Lines), or as the elements of an array. */
public final class JsonOutput implements RowOutput {
  private static final ObjectMapper JSON =
      JsonMapper.builder()
          .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
          .disable(SerializationFeature.FLUSH_AFTER_WRITE_VALUE)
          .build();

  private final List<Column> columns;
  private final JsonGenerator json;
  private final boolean array;
  private boolean empty = true;

  private JsonOutput(List<Column> columns, OutputStream out, boolean array) throws IOException {
    this.columns = columns;
    this.json = JSON.createGenerator(out).setRootValueSeparator(null);
    this.array = array;
  }

  public static JsonOutput lines(List<Column> columns, OutputStream out) throws IOException {
    return new JsonOutput(columns, out, false);
  }

  public static JsonOutput array(List<Column> columns, OutputStream out) throws IOException {
    return new JsonOutput(columns, out, true);
  }

  @Override
  public void write(List<List<@Nullable Object>> rows) throws IOException {
    for (List<@Nullable Object> row : rows) {
      if (array) {
        json.writeRaw(empty ? "[" : ",\n ");
      }
      json.writeStartObject();
      for (int i = 0; i < columns.size(); i++) {
        json.writeFieldName(columns.get(i).name());
        writeValue(row.get(i));
      }
      json.writeEndObject();
      if (!array) {
        json.writeRaw('\n');
      }
      empty = false;
    }
    json.flush();
  }

  @Override
  public void finish() throws IOException {
    if (array) {
      json.writeRaw(empty ? "[]\n" : "]\n");
    }
    json.close();
  }

  private void writeValue(@Nullable Object value) throws IOException {
    if (value == null) {
      json.writeNull();
    } else if (value instanceof Long || value instanceof BigDecimal) {
      json.writeNumber(ResultText.of(value));
    } else if (value instanceof Double real) {
      json.writeNumber(real);
    } else if (value instanceof Boolean flag) {
      json.writeBoolean(flag);
    } else if (value instanceof JsonNode tree) {
      json.writeTree(tree);
    } else {
      json.writeString(value.toString());
    }
  }
}
