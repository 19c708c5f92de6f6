package dev.halite.connectors.sink;

import static dev.halite.connectors.client.HaliteClient.quote;

import dev.halite.connectors.client.HaliteClient;
import dev.halite.connectors.client.HaliteClientException;
import dev.halite.connectors.sink.SinkConfig.OnUnknownField;
import dev.halite.connectors.tables.ColumnType;
import dev.halite.connectors.tables.TableSchema;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import org.apache.kafka.connect.errors.ConnectException;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.sink.SinkRecord;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Caches the schemas of the sink's tables, and creates tables or adds and widens columns where the
 * settings allow. Several tasks may do so at once.
 */
final class SinkTables {
  private static final Logger LOG = LoggerFactory.getLogger(SinkTables.class);

  /** How long a change that someone else makes to a table may go unnoticed. */
  private static final long REFRESH_MILLIS = 5_000;

  private static final int MAX_WARNINGS = 100;

  private record Described(TableWriter writer, long at) {}

  private final HaliteClient client;
  private final SinkConfig config;
  private final Clock clock;
  private final Map<String, Described> known = new HashMap<>();
  private final Set<List<String>> warned = new HashSet<>();

  SinkTables(HaliteClient client, SinkConfig config, Clock clock) {
    this.client = client;
    this.config = config;
    this.clock = clock;
  }

  /** The table as it was described a short while ago; empty if it does not exist. */
  Optional<TableWriter> find(String table) {
    Described described = known.get(table);
    if (described != null && Math.abs(clock.millis() - described.at()) < REFRESH_MILLIS) {
      return Optional.of(described.writer());
    }
    known.remove(table);
    return TableSchema.find(client, table).map(this::remember);
  }

  /**
   * Creates or alters a table, as {@link #find} last saw it, for these changes. Returns empty if
   * the table does not exist and cannot be created from them. Deletes then have no effect, and
   * every other record has been passed to {@code unusable}.
   */
  Optional<TableWriter> prepare(
      String table, List<SinkChange> changes, BiConsumer<SinkRecord, DataException> unusable) {
    Optional<TableWriter> writer = Optional.ofNullable(known.get(table)).map(Described::writer);
    if (writer.isEmpty()) {
      writer = create(table, changes, unusable);
    }
    return config.onUnknownField() == OnUnknownField.ADD
        ? writer.map(existing -> grow(existing, changes))
        : writer;
  }

  private Optional<TableWriter> create(
      String table, List<SinkChange> changes, BiConsumer<SinkRecord, DataException> unusable) {
    if (!config.autoCreate()) {
      throw new ConnectException(
          "Table " + table + " does not exist. Create it, or set auto.create=true.");
    }
    List<SinkChange> upserts = changes.stream().filter(change -> !change.isDelete()).toList();
    NewColumns fields = new NewColumns();
    for (SinkChange change : upserts) {
      fields.add(change.row(), change.form(), name -> true);
      fields.add(
          SinkKeys.fieldsOf(change.record(), config.keyColumns()),
          change.form(),
          name -> !fields.has(name));
    }
    Map<String, ColumnType> columns = fields.columns();
    for (SinkChange change : upserts) {
      List<String> key =
          config.keyColumns().isEmpty()
              ? SinkKeys.namesOf(SinkKeys.fieldsOf(change.record(), List.of()))
              : config.keyColumns();
      if (!key.isEmpty()
          && key.stream()
              .allMatch(name -> columns.keySet().stream().anyMatch(name::equalsIgnoreCase))) {
        return Optional.of(create(new TableSchema(table, columns, key)));
      }
    }
    if (!upserts.isEmpty() && config.keyColumns().isEmpty()) {
      requireNoKeyNeeded(table, changes);
      columns.keySet().removeIf(TableSchema::namesRowId);
      if (!columns.isEmpty()) {
        LOG.warn(
            "Table {} gets no primary key, so each record adds a row. To keep one row for each key,"
                + " drop the table and set key.columns.",
            table);
        return Optional.of(create(new TableSchema(table, columns, List.of())));
      }
    }
    String reason =
        config.keyColumns().isEmpty()
            ? "The record has no field that could be the first column of table "
                + table
                + ". Create the table."
            : "The record lacks the key.columns " + config.keyColumns() + ".";
    upserts.forEach(change -> unusable.accept(change.record(), new DataException(reason)));
    return Optional.empty();
  }

  private TableWriter create(TableSchema schema) {
    client.sql(schema.createStatement());
    return remember(TableSchema.describe(client, schema.name()));
  }

  /** A table without a key would drop the records' keys, and keep each update as another row. */
  private static void requireNoKeyNeeded(String table, List<SinkChange> changes) {
    if (changes.stream().anyMatch(change -> change.record().key() != null)) {
      throw new ConnectException(
          "Table "
              + table
              + " cannot be created, since the records' keys have no fields to name its key. Set"
              + " key.columns. To keep every record as a row, create the table without a primary"
              + " key.");
    } else if (changes.stream().anyMatch(change -> change.kind() != SinkChange.Kind.WRITE)) {
      throw new ConnectException(
          "Table "
              + table
              + " cannot be created: its change events need a primary key, and the records have no"
              + " keys. Set key.columns.");
    }
  }

  /** Adds and widens columns, and describes the table again, since other tasks alter it too. */
  private TableWriter grow(TableWriter described, List<SinkChange> changes) {
    TableWriter writer = described;
    Set<String> tried = new HashSet<>();
    while (true) {
      List<String> alterations = alterations(writer, changes);
      alterations.removeIf(alteration -> !tried.add(alteration));
      if (alterations.isEmpty()) {
        return writer;
      }
      String table = writer.table();
      alterations.forEach(alteration -> alter(table, alteration));
      writer = remember(TableSchema.describe(client, table));
    }
  }

  private static List<String> alterations(TableWriter writer, List<SinkChange> changes) {
    NewColumns added = new NewColumns();
    WiderColumns widened = new WiderColumns(writer::widenableType);
    for (SinkChange change : changes) {
      if (writer.writesRowFor(change)) {
        added.add(change.row(), change.form(), writer::lacksColumn);
        widened.add(change.row(), change.form());
      }
    }
    List<String> alterations = new ArrayList<>();
    added
        .columns()
        .forEach((name, type) -> alterations.add("ADD COLUMN " + quote(name) + " " + type.sql()));
    widened
        .columns()
        .forEach(
            (field, type) ->
                alterations.add("ALTER COLUMN " + quote(writer.columnOf(field)) + " TYPE " + type));
    return alterations;
  }

  /**
   * Tolerates a refusal, since another task may have made the change first. If the column is still
   * unsuitable, the records that need it are rejected later.
   */
  private void alter(String table, String alteration) {
    try {
      client.sql("ALTER TABLE " + quote(table) + " " + alteration);
    } catch (HaliteClientException e) {
      if (!Set.of("ALREADY_EXISTS", "INVALID_DEFINITION", "SYNTAX", "LIMIT_EXCEEDED")
          .contains(e.code())) {
        throw e;
      }
      LOG.info("Table {} refused {}: {}", table, alteration, e.getMessage());
    }
  }

  private TableWriter remember(TableSchema schema) {
    TableWriter writer = new TableWriter(schema, config, field -> warnOnce(schema.name(), field));
    known.put(schema.name(), new Described(writer, clock.millis()));
    return writer;
  }

  private void warnOnce(String table, String field) {
    if (warned.size() < MAX_WARNINGS && warned.add(List.of(table, field))) {
      LOG.warn(
          "Table {} has no column for the field '{}', which is ignored. See on.unknown.field.",
          table,
          field);
    }
  }
}
