package dev.halite.connectors.sink;

import static java.util.Objects.requireNonNull;

import dev.halite.config.errors.HaliteException;
import dev.halite.config.events.EventValueReader;
import dev.halite.config.events.EventValueReader.Form;
import dev.halite.config.events.EventValueReader.Route;
import dev.halite.config.events.ObjectFields;
import dev.halite.config.events.UnchangedValue;
import dev.halite.config.sources.EpochUnits;
import dev.halite.config.values.Coercion;
import dev.halite.config.values.Type;
import dev.halite.connectors.tables.TableSchema;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.kafka.connect.errors.DataException;
import org.jspecify.annotations.Nullable;

/**
 * Finds the rows of one table that a change names. A key is given as fields, in the order of the
 * table's key columns. Each method throws DataException if the row cannot be identified.
 */
final class RowKeys {
  private final String table;
  private final List<String> columns;
  private final List<Type> types;
  private final EpochUnits units;

  RowKeys(TableSchema schema, EpochUnits units) {
    this.table = schema.name();
    this.columns = schema.key();
    this.types =
        columns.stream()
            .map(name -> requireNonNull(schema.columns().get(name)).valueType())
            .toList();
    this.units = units;
  }

  /** The key columns that an upsert's value lacks, from the record's key. */
  ObjectFields missingFrom(SinkChange change, SinkKeys topic) {
    ObjectFields inValue = select(change.row());
    if (columns.size() == 1 && inValue.size() == 1) {
      topic.learn(change.record(), requireNonNull(inValue.value(0)));
    }
    ObjectFields missing = new ObjectFields(0, Map.of());
    if (inValue.size() == columns.size() && !change.mirrors()) {
      return missing;
    }
    List<Object> keys = topic.read(change.record(), single(), false);
    if (change.mirrors() && !keys.isEmpty()) {
      boolean same = isTheTablesKey(keys.get(0), inValue);
      topic.sawChangeEvent(same);
      requireSameKey(same, keys.get(0));
    }
    if (inValue.size() < columns.size()) {
      ObjectFields inKey = keys.isEmpty() ? missing : fieldsOf(keys.get(0), change);
      for (String column : columns) {
        if (positionOf(column, inValue) < 0) {
          copy(column, inKey, missing);
        }
      }
    }
    return missing;
  }

  /**
   * The key that a row had before an update changed it, or null. Only a database's table without a
   * primary key sends such an update; for other tables, Debezium sends a delete and an insert.
   */
  @Nullable ObjectFields formerKey(SinkChange change) {
    if (change.before() == null || change.record().key() != null) {
      return null;
    }
    ObjectFields before = select(change.before());
    ObjectFields after = select(change.row());
    return before.size() == columns.size() && after.size() == columns.size() && !same(before, after)
        ? before
        : null;
  }

  /** The keys of the rows that a delete removes. */
  List<ObjectFields> deletedBy(SinkChange change, SinkKeys topic) {
    ObjectFields inValue = select(change.row());
    if (columns.size() == 1 && inValue.size() == 1) {
      topic.learn(change.record(), requireNonNull(inValue.value(0)));
    }
    List<Object> keys = topic.read(change.record(), single(), true);
    if (keys.isEmpty()) {
      return List.of(complete(inValue));
    } else if (change.form() != Form.PLAIN || topic.belongsToChangeEvents(change.record())) {
      Object key = keys.get(0);
      boolean same =
          isTheTablesKey(key, inValue) && (key instanceof ObjectFields || !topic.namesOtherRows());
      topic.sawChangeEvent(same);
      requireSameKey(same, key);
    }
    List<ObjectFields> rows = new ArrayList<>();
    keys.forEach(key -> rows.add(complete(fieldsOf(key, change))));
    return rows;
  }

  private boolean isTheTablesKey(Object key, ObjectFields inValue) {
    if (key instanceof ObjectFields fields) {
      return fields.size() == columns.size()
          && SinkKeys.namesOf(fields).stream()
              .allMatch(name -> columns.stream().anyMatch(name::equalsIgnoreCase));
    }
    return columns.size() == 1 && (inValue.size() == 0 || same(named(key), inValue));
  }

  private void requireSameKey(boolean same, Object key) {
    if (!same) {
      throw new DataException(
          "The change event's key %s is not the key %s of table %s, so the sink cannot tell which row a later update or delete means. %s"
              .formatted(
                  key instanceof ObjectFields fields ? SinkKeys.namesOf(fields) : "of one value",
                  columns,
                  table,
                  ChangeReader.USE_A_SOURCE));
    }
  }

  /** Whether two whole keys name one row. */
  private boolean same(ObjectFields one, ObjectFields other) {
    for (int i = 0; i < columns.size(); i++) {
      if (!Objects.equals(stored(one, i), stored(other, i))) {
        return false;
      }
    }
    return true;
  }

  private @Nullable Object stored(ObjectFields key, int position) {
    Type type = types.get(position);
    try {
      return Coercion.toType(
          new EventValueReader(Route.SINK, Form.FLATTENED)
              .read(key.value(position), type, units.of(columns.get(position))),
          type);
    } catch (HaliteException misfit) {
      return key.value(position);
    }
  }

  private ObjectFields fieldsOf(Object key, SinkChange change) {
    if (!(key instanceof ObjectFields fields)) {
      return columns.size() == 1 ? named(key) : new ObjectFields();
    } else if (fields.size() > columns.size() && SinkKeys.isStructText(change.record())) {
      throw new DataException(
          "The record's key is the text of a struct with the fields %s, and table %s has the key %s. Write keys with JsonConverter."
              .formatted(SinkKeys.namesOf(fields), table, columns));
    }
    return fields;
  }

  private ObjectFields named(Object value) {
    ObjectFields key = new ObjectFields();
    key.add(columns.get(0), value);
    return key;
  }

  private @Nullable Type single() {
    return types.size() == 1 ? types.get(0) : null;
  }

  /** Those key columns that the fields have a value for. */
  private ObjectFields select(ObjectFields fields) {
    ObjectFields key = new ObjectFields(columns.size(), Map.of());
    for (String column : columns) {
      int position = positionOf(column, fields);
      if (position >= 0) {
        key.add(fields.name(position), fields.value(position));
      }
    }
    return key;
  }

  private ObjectFields complete(ObjectFields fields) {
    ObjectFields key = new ObjectFields();
    columns.forEach(column -> copy(column, fields, key));
    return key;
  }

  private void copy(String column, ObjectFields from, ObjectFields to) {
    int position = positionOf(column, from);
    if (position < 0) {
      throw new DataException(
          "Neither the record's value nor its key has the key column %s of table %s."
              .formatted(column, table));
    }
    to.add(from.name(position), from.value(position));
  }

  private static int positionOf(String column, ObjectFields fields) {
    for (int i = 0; i < fields.size(); i++) {
      if (fields.name(i).equalsIgnoreCase(column)
          && fields.value(i) != null
          && !UnchangedValue.is(fields.value(i))) {
        return i;
      }
    }
    return -1;
  }
}
