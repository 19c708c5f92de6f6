package dev.halite.cli.output;

import dev.halite.cli.files.AvroFileTypes;
import dev.halite.connectors.client.Result.Column;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.apache.avro.JsonProperties;
import org.apache.avro.LogicalType;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.jspecify.annotations.Nullable;

/**
 * A deflated Avro container file with logical types. Each field also carries its SQL type, and its
 * column's name where that differs. An infinite time is the highest or lowest number of its Avro
 * type.
 */
public final class AvroOutput implements RowOutput {
  private record Encoding(Schema schema, Function<Object, Object> toDatum) {}

  private final List<Encoding> encodings;
  private final GenericRecord record;
  private final DataFileWriter<GenericRecord> file;

  public AvroOutput(String name, List<Column> columns, OutputStream out) throws IOException {
    encodings = columns.stream().map(AvroOutput::encoding).toList();
    List<Schema.Field> fields = new ArrayList<>();
    Set<String> taken = new HashSet<>();
    for (int i = 0; i < columns.size(); i++) {
      fields.add(field(columns.get(i), encodings.get(i).schema(), taken));
    }
    Schema schema = Schema.createRecord(avroName(name) + "_row", null, "halite", false, fields);
    record = new GenericData.Record(schema);
    file =
        new DataFileWriter<GenericRecord>(new GenericDatumWriter<>(schema))
            .setCodec(CodecFactory.deflateCodec(1))
            .create(schema, out);
  }

  @Override
  public void write(List<List<@Nullable Object>> rows) throws IOException {
    for (List<@Nullable Object> row : rows) {
      for (int i = 0; i < encodings.size(); i++) {
        Object value = row.get(i);
        record.put(i, value == null ? null : encodings.get(i).toDatum().apply(value));
      }
      file.append(record);
    }
    file.flush();
  }

  @Override
  public void finish() throws IOException {
    file.flush();
  }

  private static Schema.Field field(Column column, Schema type, Set<String> taken) {
    String name = avroName(column.name());
    while (!taken.add(name)) {
      name += "_";
    }
    Schema.Field field =
        new Schema.Field(
            name,
            Schema.createUnion(Schema.create(Schema.Type.NULL), type),
            null,
            JsonProperties.NULL_VALUE);
    field.addProp(AvroFileTypes.TYPE_PROPERTY, column.type());
    if (!name.equals(column.name())) {
      field.addProp(AvroFileTypes.NAME_PROPERTY, column.name());
    }
    return field;
  }

  private static String avroName(String name) {
    return name.replaceAll("\\W", "_").replaceFirst("^(?=\\d|$)", "_");
  }

  private static Encoding encoding(Column column) {
    return switch (column.baseType()) {
      case "BOOLEAN" -> new Encoding(Schema.create(Schema.Type.BOOLEAN), value -> value);
      case "TINYINT", "SMALLINT", "INT" ->
          new Encoding(Schema.create(Schema.Type.INT), value -> ((Number) value).intValue());
      case "BIGINT" -> new Encoding(Schema.create(Schema.Type.LONG), value -> value);
      case "FLOAT" ->
          new Encoding(Schema.create(Schema.Type.FLOAT), value -> ((Number) value).floatValue());
      case "DOUBLE" -> new Encoding(Schema.create(Schema.Type.DOUBLE), value -> value);
      case "DECIMAL" -> decimal(column.type());
      case "VARBINARY" ->
          new Encoding(
              Schema.create(Schema.Type.BYTES),
              value -> ByteBuffer.wrap(Base64.getDecoder().decode((String) value)));
      case "DATE" ->
          new Encoding(
              logical(LogicalTypes.date(), Schema.Type.INT), value -> days((String) value));
      case "TIME" ->
          new Encoding(
              logical(LogicalTypes.timeMicros(), Schema.Type.LONG),
              value -> microsOfDay((String) value));
      case "TIMESTAMP" ->
          new Encoding(
              logical(LogicalTypes.timestampMicros(), Schema.Type.LONG),
              value -> micros((String) value));
      default -> new Encoding(Schema.create(Schema.Type.STRING), Object::toString);
    };
  }

  private static Encoding decimal(String type) {
    int precision = Integer.parseInt(type.substring(type.indexOf('(') + 1, type.indexOf(',')));
    int scale = Integer.parseInt(type.substring(type.indexOf(',') + 1, type.indexOf(')')));
    return new Encoding(
        logical(LogicalTypes.decimal(precision, scale), Schema.Type.BYTES),
        value ->
            ByteBuffer.wrap(((BigDecimal) value).setScale(scale).unscaledValue().toByteArray()));
  }

  private static Schema logical(LogicalType logicalType, Schema.Type type) {
    return logicalType.addToSchema(Schema.create(type));
  }

  private static int days(String date) {
    return switch (date) {
      case "infinity" -> Integer.MAX_VALUE;
      case "-infinity" -> Integer.MIN_VALUE;
      default -> (int) LocalDate.parse(date).toEpochDay();
    };
  }

  private static long microsOfDay(String time) {
    return time.equals("24:00:00")
        ? TimeUnit.DAYS.toMicros(1)
        : LocalTime.parse(time).getLong(ChronoField.MICRO_OF_DAY);
  }

  private static long micros(String timestamp) {
    return switch (timestamp) {
      case "infinity" -> Long.MAX_VALUE;
      case "-infinity" -> Long.MIN_VALUE;
      default -> {
        Instant instant = Instant.parse(timestamp);
        yield instant.getEpochSecond() * 1_000_000 + instant.getLong(ChronoField.MICRO_OF_SECOND);
      }
    };
  }
}
