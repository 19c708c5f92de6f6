package dev.halite.serdes.changes;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.google.common.primitives.Ints;
import dev.halite.config.values.Binary;
import dev.halite.config.values.Coercion;
import dev.halite.config.values.Times;
import dev.halite.config.values.Type;
import dev.halite.config.values.ValueJson;
import dev.halite.serdes.registry.RegistryClient;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.io.Encoder;
import org.apache.avro.io.EncoderFactory;

/**
 * Rows as Avro records in Confluent's wire format. Every field but the key's is optional, with the
 * default null, so adding or dropping a column is a compatible change. An infinite time is the
 * highest or lowest number of its Avro type, as in PostgreSQL.
 */
final class AvroChanges implements ChangeEncoder.Writer {
  private static final JsonFactory JSON = new JsonFactory();

  private final List<PublishedField> published;
  private final int schemaId;

  private AvroChanges(List<PublishedField> published, int schemaId) {
    this.published = published;
    this.schemaId = schemaId;
  }

  static AvroChanges register(
      String name, List<PublishedField> published, String subject, RegistryClient registry) {
    return new AvroChanges(
        published, registry.register(subject, schemaOf(name, published).toString()));
  }

  private static Schema schemaOf(String recordName, List<PublishedField> published) {
    List<Schema.Field> fields = new ArrayList<>();
    Set<String> taken = new HashSet<>();
    for (PublishedField field : published) {
      String name = field.name().replaceAll("[^A-Za-z0-9_]", "_").replaceFirst("^\\d", "_$0");
      while (!taken.add(name)) {
        name += "_";
      }
      Schema cell = schemaOf(field.type());
      Schema type = field.isFamily() ? Schema.createMap(cell) : cell;
      fields.add(
          field.isKey()
              ? new Schema.Field(name, type)
              : new Schema.Field(
                  name,
                  Schema.createUnion(Schema.create(Schema.Type.NULL), type),
                  null,
                  Schema.Field.NULL_DEFAULT_VALUE));
    }
    return Schema.createRecord(recordName, null, "dev.halite.changes", false, fields);
  }

  private static Schema schemaOf(Type type) {
    return switch (type.kind()) {
      case BOOLEAN -> Schema.create(Schema.Type.BOOLEAN);
      case TINYINT, SMALLINT, INT -> Schema.create(Schema.Type.INT);
      case BIGINT -> Schema.create(Schema.Type.LONG);
      case FLOAT -> Schema.create(Schema.Type.FLOAT);
      case DOUBLE -> Schema.create(Schema.Type.DOUBLE);
      case DECIMAL ->
          LogicalTypes.decimal(type.precision(), type.scale())
              .addToSchema(Schema.create(Schema.Type.BYTES));
      case VARCHAR, UNKNOWN, INTERVAL -> Schema.create(Schema.Type.STRING);
      case VARBINARY -> Schema.create(Schema.Type.BYTES);
      case DATE -> LogicalTypes.date().addToSchema(Schema.create(Schema.Type.INT));
      case TIME -> LogicalTypes.timeMicros().addToSchema(Schema.create(Schema.Type.LONG));
      case TIMESTAMP -> LogicalTypes.timestampMicros().addToSchema(Schema.create(Schema.Type.LONG));
      case JSON -> {
        // The name by which Connect sinks, and Halite's own sources, know JSON in a string.
        Schema text = Schema.create(Schema.Type.STRING);
        text.addProp("connect.name", "io.debezium.data.Json");
        yield text;
      }
    };
  }

  @Override
  public void write(ChangeRecord change, OutputStream bytes) throws IOException {
    bytes.write(0);
    bytes.write(Ints.toByteArray(schemaId));
    Encoder out = EncoderFactory.get().directBinaryEncoder(bytes, null);
    for (PublishedField field : published) {
      Object value = field.valueIn(change);
      if (!field.isKey()) {
        out.writeIndex(value == null ? 0 : 1);
      }
      if (value != null && field.isFamily()) {
        writeFamily(out, value.toString(), field.type());
      } else if (value != null) {
        write(out, value, field.type());
      }
    }
  }

  private static void writeFamily(Encoder out, String json, Type type) throws IOException {
    Map<String, Object> cells = new LinkedHashMap<>();
    try (JsonParser in = JSON.createParser(json)) {
      in.nextToken();
      while (in.nextToken() == JsonToken.FIELD_NAME) {
        String qualifier = in.currentName();
        in.nextToken();
        cells.put(qualifier, requireNonNull(Coercion.toType(ValueJson.copy(in), type)));
      }
    }
    out.writeMapStart();
    out.setItemCount(cells.size());
    for (Map.Entry<String, Object> cell : cells.entrySet()) {
      out.startItem();
      out.writeString(cell.getKey());
      write(out, cell.getValue(), type);
    }
    out.writeMapEnd();
  }

  private static void write(Encoder out, Object value, Type type) throws IOException {
    switch (type.kind()) {
      case BOOLEAN -> out.writeBoolean((Boolean) value);
      case TINYINT, SMALLINT, INT -> out.writeInt(((Long) value).intValue());
      case BIGINT -> out.writeLong((Long) value);
      case FLOAT -> out.writeFloat(((Double) value).floatValue());
      case DOUBLE -> out.writeDouble((Double) value);
      case DECIMAL -> out.writeBytes(((BigDecimal) value).unscaledValue().toByteArray());
      case VARCHAR, JSON, UNKNOWN, INTERVAL -> out.writeString(value.toString());
      case VARBINARY -> out.writeBytes(((Binary) value).bytes());
      case DATE -> out.writeInt(daysOf((LocalDate) value));
      case TIME -> out.writeLong(Times.microsOfDay((LocalTime) value));
      case TIMESTAMP -> out.writeLong(microsOf((Instant) value));
    }
  }

  private static int daysOf(LocalDate date) {
    if (Times.isInfinite(date)) {
      return Times.infinitySign(date) > 0 ? Integer.MAX_VALUE : Integer.MIN_VALUE;
    }
    return (int) date.toEpochDay();
  }

  private static long microsOf(Instant time) {
    if (Times.isInfinite(time)) {
      return Times.infinitySign(time) > 0 ? Long.MAX_VALUE : Long.MIN_VALUE;
    }
    return TimeUnit.SECONDS.toMicros(time.getEpochSecond())
        + TimeUnit.NANOSECONDS.toMicros(time.getNano());
  }
}
