package dev.halite.connectors.sink;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.core.util.ByteArrayBuilder;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.events.EventValueReader;
import dev.halite.config.events.EventValueReader.Route;
import dev.halite.config.events.ObjectFields;
import dev.halite.config.events.TreeJson;
import dev.halite.config.events.UnchangedValue;
import dev.halite.config.keys.RowIds;
import dev.halite.config.sources.EpochUnit;
import dev.halite.config.sources.EpochUnits;
import dev.halite.config.values.Binary;
import dev.halite.config.values.Type;
import dev.halite.connectors.sink.SinkConfig.OnUnknownField;
import dev.halite.connectors.tables.ColumnType;
import dev.halite.connectors.tables.TableSchema;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.sink.SinkRecord;
import org.jspecify.annotations.Nullable;

/** Writes changes as lines for one table, as it was last described. */
final class TableWriter {
  private static final JsonFactory JSON = new JsonFactory();
  private static final int MAX_LINE_BYTES = 8 << 20;
  private static final int MAX_REMEMBERED = 4096;

  /** The part of a row that a field is written to. */
  private enum Place {
    KEY,
    COLUMN,
    FAMILY,
    QUALIFIER
  }

  /**
   * How the fields of one name are written.
   *
   * @param type of the column, or of the family's cells
   */
  private record Target(
      SerializableString name, Place place, Type type, @Nullable EpochUnit unit) {}

  private final TableSchema schema;
  private final OnUnknownField onUnknownField;
  private final EpochUnits units;
  private final RowKeys keys;
  private final Consumer<String> ignored;
  private final Map<String, String> columnsInAnyCase = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final Map<String, Optional<Target>> targets = new HashMap<>();
  private final ByteArrayBuilder buffer = new ByteArrayBuilder();

  /** The generator to reuse; null before the first line, and after a line that failed part way. */
  private @Nullable JsonGenerator idle;

  /** {@code ignored} is told the name of each field that is left out. */
  TableWriter(TableSchema schema, SinkConfig config, Consumer<String> ignored) {
    this.schema = schema;
    this.onUnknownField = config.onUnknownField();
    this.units = config.epochUnits();
    this.keys = new RowKeys(schema, units);
    this.ignored = ignored;
    schema.columns().keySet().forEach(column -> columnsInAnyCase.put(column, column));
  }

  String table() {
    return schema.name();
  }

  boolean hasColumn(String field) {
    return targetOf(field) != null;
  }

  /** The name of the column that matches this field. The column must exist. */
  String columnOf(String field) {
    return requireNonNull(columnsInAnyCase.get(field));
  }

  /** The type of the field's column; null unless that is a declared column outside the key. */
  @Nullable Type widenableType(String field) {
    Target target = targetOf(field);
    return target != null && target.place() == Place.COLUMN ? target.type() : null;
  }

  /**
   * Whether the change writes a row. A keyless table only adds rows, so it takes no change event.
   */
  boolean writesRowFor(SinkChange change) {
    return schema.isKeyless() ? change.kind() == SinkChange.Kind.WRITE : !change.isDelete();
  }

  /** Whether a column could be added for the field. */
  boolean lacksColumn(String field) {
    return !hasColumn(field) && !isRowId(field);
  }

  private boolean isRowId(String field) {
    return schema.isKeyless() && TableSchema.namesRowId(field);
  }

  /** The lines of JSON for a change, each with its line break. Throws DataException. */
  List<byte[]> lines(SinkChange change, SinkKeys topic) {
    try {
      if (schema.isKeyless()) {
        requirePlain(change);
        return List.of(line(change, new ObjectFields(0, Map.of()), false));
      } else if (change.isDelete()) {
        return keys.deletedBy(change, topic).stream().map(key -> line(change, key, true)).toList();
      }
      byte[] upsert = line(change, keys.missingFrom(change, topic), false);
      ObjectFields former = keys.formerKey(change);
      return former == null ? List.of(upsert) : List.of(line(change, former, true), upsert);
    } catch (HaliteException misfit) {
      throw new DataException(misfit.getMessage(), misfit);
    }
  }

  private void requirePlain(SinkChange change) {
    if (change.kind() == SinkChange.Kind.TOMBSTONE) {
      throw new DataException(
          ("The record is a tombstone, and table %s has no primary key to find its row by. Use a"
                  + " table with a key, or set delete.enabled=false to skip tombstones.")
              .formatted(table()));
    } else if (!writesRowFor(change)) {
      throw new DataException(
          ("The record is a change event, and table %s has no primary key to find its row by. Use a"
                  + " table with a key, or set envelope=none to keep each event as a row.")
              .formatted(table()));
    }
  }

  /** Follows the record's place in Kafka before any transform, so a redelivery has the same id. */
  private static Binary rowIdOf(SinkRecord record) {
    long logId = RowIds.logId(record.originalTopic(), record.originalKafkaPartition());
    long timestamp = Objects.requireNonNullElse(record.timestamp(), ConsumerRecord.NO_TIMESTAMP);
    return RowIds.ofRecord(logId, record.originalKafkaOffset(), timestamp).at(0);
  }

  private byte[] line(SinkChange change, ObjectFields key, boolean deletes) {
    buffer.reset();
    try {
      JsonGenerator json =
          idle != null ? idle : JSON.createGenerator(buffer).setRootValueSeparator(null);
      idle = null;
      EventValueReader reader = new EventValueReader(Route.SINK, change.form());
      json.writeStartObject();
      if (!deletes) {
        writeRow(change, reader, json);
      }
      for (int i = 0; i < key.size(); i++) {
        write(requireNonNull(targetOf(key.name(i))), key.value(i), reader, json);
      }
      if (schema.isKeyless()) {
        json.writeStringField(RowIds.COLUMN, rowIdOf(change.record()).toString());
      }
      if (deletes) {
        json.writeBooleanField(TableSchema.DELETE_FIELD, true);
      }
      json.writeEndObject();
      json.writeRaw('\n');
      json.flush();
      idle = json;
    } catch (IOException e) {
      throw new DataException("The record cannot be written as JSON: " + e.getMessage(), e);
    }
    if (buffer.size() > MAX_LINE_BYTES) {
      throw new DataException(
          "The record takes " + buffer.size() + " bytes as JSON, and a row may take 8 MB.");
    }
    return buffer.toByteArray();
  }

  private void writeRow(SinkChange change, EventValueReader reader, JsonGenerator json)
      throws IOException {
    ObjectFields row = change.row();
    for (int i = 0; i < row.size(); i++) {
      Target target = targetOf(row.name(i));
      Object node = row.value(i);
      if (UnchangedValue.is(node)) {
        if (target != null && schema.isKeyless()) {
          throw new DataException(
              ("The record leaves out the unchanged value of column %s, and table %s has no primary"
                      + " key to find that value by. Set REPLICA IDENTITY FULL on the database's"
                      + " table.")
                  .formatted(row.name(i), table()));
        } else if (target != null
            && (change.kind() == SinkChange.Kind.INSERT || keys.formerKey(change) != null)) {
          throw new DataException(
              "The row has changed its key, and the sink cannot take the unchanged value of column %s with it. %s"
                  .formatted(row.name(i), ChangeReader.USE_A_SOURCE));
        }
      } else if (target == null) {
        leaveOut(row.name(i), node);
      } else if (node != null || target.place() != Place.KEY) {
        write(target, node, reader, json);
      }
    }
  }

  private static void write(
      Target target, @Nullable Object node, EventValueReader reader, JsonGenerator json)
      throws IOException {
    json.writeFieldName(target.name());
    try {
      if (target.place() != Place.FAMILY) {
        TreeJson.write(json, reader.read(node, target.type(), target.unit()));
      } else if (node instanceof ObjectFields cells) {
        json.writeStartObject();
        for (int i = 0; i < cells.size(); i++) {
          json.writeFieldName(cells.name(i));
          TreeJson.write(json, reader.read(cells.value(i), target.type(), target.unit()));
        }
        json.writeEndObject();
      } else {
        TreeJson.write(json, node);
      }
    } catch (HaliteException misfit) {
      throw misfit.about("Column " + target.name().getValue());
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

  /** Never matches {@code _delete}, so that a record's own field cannot cause a delete. */
  private Optional<Target> find(String field) {
    boolean qualifier = !columnsInAnyCase.containsKey(field) && schema.isQualifier(field);
    String column =
        columnsInAnyCase.get(qualifier ? field.substring(0, field.indexOf(':')) : field);
    if (column == null || field.equals(TableSchema.DELETE_FIELD)) {
      return Optional.empty();
    }
    ColumnType type = requireNonNull(schema.columns().get(column));
    Place place;
    if (type.kind() == ColumnType.Kind.FAMILY) {
      place = qualifier ? Place.QUALIFIER : Place.FAMILY;
    } else {
      place = schema.key().contains(column) ? Place.KEY : Place.COLUMN;
    }
    return Optional.of(
        new Target(new SerializedString(field), place, type.valueType(), units.of(column)));
  }

  private void leaveOut(String field, @Nullable Object node) {
    if (node == null) {
      return;
    } else if (onUnknownField != OnUnknownField.IGNORE && isRowId(field)) {
      throw new DataException(
          ("The field '%s' has the name of the hidden row id of table %s. Rename it with the"
                  + " ReplaceField transform, or set on.unknown.field=ignore.")
              .formatted(field, table()));
    } else if (onUnknownField != OnUnknownField.IGNORE) {
      throw new DataException(
          "Table %s has no column for the field '%s'. Add one, or set on.unknown.field=ignore."
              .formatted(table(), field));
    }
    ignored.accept(field);
  }
}
