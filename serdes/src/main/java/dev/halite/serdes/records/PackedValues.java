package dev.halite.serdes.records;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializerProvider;
import dev.halite.serdes.bytes.ByteReader;
import dev.halite.serdes.bytes.ByteWriter;
import dev.halite.serdes.bytes.ValueCodec;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A SQL value, or nested lists of them, as one binary value: JSON's own types would lose their
 * classes. A list is its size plus one, then its elements; a value is 0, then {@link ValueCodec}'s
 * form.
 */
final class PackedValues {
  private PackedValues() {}

  static final class Serializer extends JsonSerializer<Object> {
    @Override
    public void serialize(Object value, JsonGenerator json, SerializerProvider provider)
        throws IOException {
      ByteWriter out = new ByteWriter();
      write(out, value);
      json.writeBinary(out.toArray());
    }
  }

  static final class Deserializer extends JsonDeserializer<Object> {
    @Override
    public @Nullable Object deserialize(JsonParser json, DeserializationContext context)
        throws IOException {
      return read(new ByteReader(json.getBinaryValue()));
    }
  }

  private static void write(ByteWriter out, @Nullable Object value) {
    if (value instanceof List<?> list) {
      out.writeUnsigned(list.size() + 1L);
      list.forEach(element -> write(out, element));
    } else {
      ValueCodec.write(out.writeUnsigned(0), value);
    }
  }

  private static @Nullable Object read(ByteReader in) {
    int size = in.readCount() - 1;
    if (size < 0) {
      return ValueCodec.read(in);
    }
    List<@Nullable Object> list = new ArrayList<>(size);
    while (list.size() < size) {
      list.add(read(in));
    }
    return list;
  }
}
