package dev.halite.connectors.sink;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.core.util.ByteArrayBuilder;
import dev.halite.connectors.sink.SinkConfig.OnUnknownField;
import dev.halite.connectors.tables.ColumnType;
import dev.halite.connectors.tables.TableSchema;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.time.DateTimeException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.apache.kafka.connect.errors.DataException;
import org.jspecify.annotations.Nullable;

/** Writes changes as lines for one table, as it was last described. */
final class TableWriter {
  private static final int MAX_LINE_BYTES = 8 << 20;

  private static final int MAX_REMEMBERED = 4096;

  /**
   * Where the fields of one name go.
   *
   * @param keyPosition its place in the primary key, or -1
   */
  private record Target(SerializableString name, boolean numeric, int keyPosition) {}

  private final TableSchema schema;
  private final OnUnknownField onUnknownField;
  private final Consumer<String> ignored;
  private final Map<String, String> columnsInAnyCase = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final Map<String, Optional<Target>> targets = new HashMap<>();
  private final ByteArrayBuilder buffer = new ByteArrayBuilder();

  /** Null after a line that failed part way, and before the first. */
  private @Nullable JsonGenerator idle;

  /** {@code ignored} is told the name of each field that is left out. */
  TableWriter(TableSchema schema, OnUnknownField onUnknownField, Consumer<String> ignored) {
    this.schema = schema;
    this.onUnknownField = onUnknownField;
    this.ignored = ignored;
    schema.columns().keySet().forEach(column -> columnsInAnyCase.put(column, column));
  }

  String table() {
    return schema.name();
  }

  boolean hasColumn(String field) {
    return targetOf(field) != null;
  }

  /** The line of JSON, with its end. */
  byte[] line(Change change) {
    buffer.reset();
    try {
      JsonGenerator json =
          idle != null
              ? idle
              : ConnectValues.JSON.createGenerator(buffer).setRootValueSeparator(null);
      idle = null;
      write(change, json);
      json.writeRaw('\n');
      json.flush();
      idle = json;
    } catch (IOException | DateTimeException | ArithmeticException | NumberFormatException e) {
      throw new DataException(
          "The record has a value that its type does not allow: " + e.getMessage(), e);
    }
    if (buffer.size() > MAX_LINE_BYTES) {
      throw new DataException(
          "The record takes " + buffer.size() + " bytes as JSON, and a row may take 8 MB.");
    }
    return buffer.toByteArray();
  }

  /** Key columns come from the value, else from the record's key. */
  private void write(Change change, JsonGenerator json) throws IOException {
    boolean[] inValue = new boolean[schema.key().size()];
    json.writeStartObject();
    for (Field field : change.fields()) {
      Target target = targetOf(field.name());
      if (target == null) {
        leaveOut(field);
      } else if (target.keyPosition() < 0) {
        write(target, field, json);
      } else if (field.value() != null) {
        write(target, field, json);
        inValue[target.keyPosition()] = true;
      }
    }
    for (int position = 0; position < inValue.length; position++) {
      if (!inValue[position]) {
        Field key = fromKey(change, schema.key().get(position));
        write(requireNonNull(targetOf(key.name())), key, json);
      }
    }
    if (change.isDelete()) {
      json.writeBooleanField(TableSchema.DELETE_FIELD, true);
    }
    json.writeEndObject();
  }

  /** As in a source, a column of numbers keeps the count that stands for a time. */
  private static void write(Target target, Field field, JsonGenerator json) throws IOException {
    json.writeFieldName(target.name());
    TimeEncoding time = target.numeric() ? TimeEncoding.of(field.schema()) : null;
    if (time != null && field.value() != null) {
      json.writeNumber(time.countOf(field.value()));
    } else {
      ConnectValues.write(field.schema(), field.value(), json);
    }
  }

  private @Nullable Target targetOf(String field) {
    Optional<Target> target = targets.get(field);
    if (target == null) {
      target = find(field);
      if (targets.size() < MAX_REMEMBERED) {
        targets.put(field, target);
      }
    }
    return target.orElse(null);
  }

  /** No record's own field may pass for the mark of a delete. */
  private Optional<Target> find(String field) {
    String column = columnsInAnyCase.get(field);
    if (field.equals(TableSchema.DELETE_FIELD) || (column == null && !schema.isQualifier(field))) {
      return Optional.empty();
    }
    SerializableString name = new SerializedString(field);
    if (column == null) {
      return Optional.of(new Target(name, false, -1));
    }
    boolean numeric = requireNonNull(schema.columns().get(column)).kind() == ColumnType.Kind.NUMBER;
    return Optional.of(new Target(name, numeric, schema.key().indexOf(column)));
  }

  private void leaveOut(Field field) {
    if (field.value() == null) {
      return;
    } else if (onUnknownField != OnUnknownField.IGNORE) {
      throw new DataException(
          "Table %s has no column for the field '%s'. Add one, or set on.unknown.field=ignore."
              .formatted(table(), field.name()));
    }
    ignored.accept(field.name());
  }

  private Field fromKey(Change change, String column) {
    Field key =
        change.keyFields(schema.key()).stream()
            .filter(field -> field.value() != null && field.name().equalsIgnoreCase(column))
            .findFirst()
            .orElseThrow(
                () ->
                    new DataException(
                        "Neither the record's value nor its key has the key column %s of table %s."
                            .formatted(column, table())));
    boolean rawText =
        key.value() == change.record().key()
            && !ColumnType.VARBINARY.equals(schema.columns().get(column));
    try {
      return rawText && key.value() instanceof byte[] bytes
          ? new Field(column, null, UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString())
          : key;
    } catch (CharacterCodingException e) {
      throw new DataException(
          "The record's key is not UTF-8 text. Set a key.converter that can read it.", e);
    }
  }
}
