package dev.halite.cli.files;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.google.common.base.Splitter;
import dev.halite.config.errors.HaliteException;
import dev.halite.connectors.tables.ColumnType;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.jspecify.annotations.Nullable;

/** Reads the records of an Avro container file as rows. */
final class AvroRows {
  private final RowHandler handler;
  private final AvroValues avro = new AvroValues();
  private final List<String> path;
  private long count;

  AvroRows(RowHandler handler, @Nullable String valuePath) {
    this.path = valuePath == null ? List.of() : Splitter.on('.').splitToList(valuePath);
    this.handler = handler;
  }

  void read(InputStream bytes) throws IOException {
    // The fast reader would instantiate classes that the file's schema names.
    GenericData plainData = new GenericData().setFastReaderEnabled(false);
    try (var records =
        new DataFileStream<>(bytes, new GenericDatumReader<>(null, null, plainData))) {
      List<String> names = announce(rowSchemaIn(records.getSchema()));
      while (records.hasNext()) {
        Object datum = records.next();
        count++;
        for (Object item : itemsOf(datum)) {
          emitBelowPath(names, item);
        }
      }
      // In a block that is cut short, Avro first reports the end, and then that records remain.
      if (records.hasNext()) {
        throw new IOException("The file is cut short after record " + count + ".");
      }
    } catch (AvroRuntimeException | HaliteException | UnsupportedOperationException e) {
      throw new IOException(
          "The file is not readable as Avro after record " + count + ": " + e.getMessage(), e);
    } catch (StackOverflowError e) {
      throw new IOException("Record " + (count + 1) + " is nested too deeply to read.", e);
    }
  }

  private Schema rowSchemaIn(Schema file) throws IOException {
    Schema schema = itemSchemaOf(file);
    for (String name : path) {
      Schema.Field field = schema.getType() == Schema.Type.RECORD ? schema.getField(name) : null;
      if (field == null) {
        throw new IOException(JsonRows.nothingAt(String.join(".", path)));
      }
      schema = AvroFileTypes.withoutNull(field.schema());
    }
    return path.isEmpty() ? schema : itemSchemaOf(schema);
  }

  private static Schema itemSchemaOf(Schema schema) {
    return schema.getType() == Schema.Type.ARRAY
        ? AvroFileTypes.withoutNull(schema.getElementType())
        : schema;
  }

  private static Collection<?> itemsOf(@Nullable Object datum) {
    return datum instanceof Collection<?> items ? items : Collections.singletonList(datum);
  }

  private void emitBelowPath(List<String> names, @Nullable Object datum) throws IOException {
    Object found = datum;
    for (String name : path) {
      found = found instanceof GenericRecord record ? record.get(name) : null;
    }
    for (Object item : itemsOf(found)) {
      if (item instanceof GenericRecord row) {
        emit(names, row);
      } else {
        handler.unreadable(count, "A row must be a record, and this one is null.");
      }
    }
  }

  private List<String> announce(Schema schema) throws IOException {
    if (schema.getType() != Schema.Type.RECORD) {
      throw new IOException(
          "The file holds values of type " + schema.getName() + ", where rows need records.");
    }
    List<String> names = schema.getFields().stream().map(AvroFileTypes::columnName).toList();
    Map<String, ColumnType> types = new HashMap<>();
    for (Schema.Field field : schema.getFields()) {
      types.put(names.get(field.pos()), AvroFileTypes.columnType(field));
    }
    handler.header(names, types);
    return names;
  }

  private void emit(List<String> names, GenericRecord record) throws IOException {
    List<FileValue> values = new ArrayList<>(names.size());
    long length = 0;
    for (Schema.Field field : record.getSchema().getFields()) {
      try {
        FileValue value = avro.valueOf(field.schema(), record.get(field.pos()));
        boolean jsonText =
            value.isText() && "JSON".equals(field.getProp(AvroFileTypes.TYPE_PROPERTY));
        values.add(jsonText ? JsonValues.parse(value.text()) : value);
        length += value.text().length();
      } catch (JsonProcessingException | HaliteException e) {
        handler.unreadable(
            count,
            "Field " + field.name() + " does not hold a value of its type: " + e.getMessage());
        return;
      }
    }
    if (length > RowLimits.MAX_LENGTH) {
      handler.unreadable(count, RowLimits.TOO_LONG);
    } else {
      handler.row(count, names, values);
    }
  }
}
