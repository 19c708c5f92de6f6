package dev.halite.serdes.changes;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.halite.config.catalog.Table;
import dev.halite.config.sources.SourceOptions;
import dev.halite.config.values.ValueJson;
import dev.halite.serdes.registry.RegistryClient;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes the records of a CHANGE_TOPIC, for one version of its table. Thread-safe. */
public final class ChangeEncoder {
  private static final JsonFactory JSON = new JsonFactory();

  /** Writes a key or a value. */
  interface Writer {
    void write(ChangeRecord change, OutputStream out) throws IOException;
  }

  private final Writer keys;
  private final Writer values;

  /** For Avro, this registers both schemas, and throws UNAVAILABLE if that fails. */
  public ChangeEncoder(Table table, String topic, RegistryClient registry) {
    if (table.options().changeFormat() == SourceOptions.Format.AVRO) {
      keys = AvroChanges.register("Key", PublishedField.ofKey(table), topic + "-key", registry);
      values =
          AvroChanges.register("Value", PublishedField.ofRow(table), topic + "-value", registry);
    } else {
      keys = json(PublishedField.ofKey(table));
      values = json(PublishedField.ofRow(table));
    }
  }

  public byte[] key(ChangeRecord change) {
    return bytesOf(keys, change);
  }

  /** Null, a tombstone, for a row that is gone. */
  public byte @Nullable [] value(ChangeRecord change) {
    return change.exists() ? bytesOf(values, change) : null;
  }

  private static byte[] bytesOf(Writer writer, ChangeRecord change) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try {
      writer.write(change, out);
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    return out.toByteArray();
  }

  private static Writer json(List<PublishedField> fields) {
    return (change, bytes) -> {
      try (JsonGenerator out = JSON.createGenerator(bytes)) {
        out.writeStartObject();
        for (PublishedField field : fields) {
          out.writeFieldName(field.name());
          ValueJson.write(out, field.valueIn(change));
        }
        out.writeEndObject();
      }
    };
  }
}
