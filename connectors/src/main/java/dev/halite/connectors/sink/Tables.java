package dev.halite.connectors.sink;

import static dev.halite.connectors.client.HaliteClient.quote;

import dev.halite.connectors.client.HaliteClient;
import dev.halite.connectors.client.HaliteClientException;
import dev.halite.connectors.sink.SinkConfig.OnUnknownField;
import dev.halite.connectors.tables.ColumnType;
import dev.halite.connectors.tables.TableSchema;
import java.time.Clock;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.apache.kafka.connect.errors.ConnectException;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.sink.SinkRecord;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Knows the sink's tables, and creates them or adds columns where the settings allow. Several tasks
 * may do so at once.
 */
final class Tables {
  private static final Logger LOG = LoggerFactory.getLogger(Tables.class);

  /** How long a change that someone else makes to a table may go unnoticed. */
  private static final long REFRESH_MILLIS = 5_000;

  private static final int MAX_WARNINGS = 100;

  private record Described(TableWriter writer, long at) {}

  private final HaliteClient client;
  private final SinkConfig config;
  private final Clock clock;
  private final Map<String, Described> known = new HashMap<>();
  private final Set<List<String>> warned = new HashSet<>();

  Tables(HaliteClient client, SinkConfig config, Clock clock) {
    this.client = client;
    this.config = config;
    this.clock = clock;
  }

  /**
   * Readies a table for these changes. Empty if it does not exist and they give no way to create
   * it: then each delete has nothing to do, and each other record has gone to {@code unusable}.
   */
  Optional<TableWriter> prepare(
      String table, List<Change> changes, BiConsumer<SinkRecord, DataException> unusable) {
    Described described = known.get(table);

    Optional<TableWriter> writer =
        described != null && Math.abs(clock.millis() - described.at()) < REFRESH_MILLIS
            ? Optional.of(described.writer())
            : TableSchema.find(client, table).map(this::remember);
    if (writer.isEmpty()) {
      writer =
          create(table, changes.stream().filter(change -> !change.isDelete()).toList(), unusable);
    }
    return config.onUnknownField() == OnUnknownField.ADD
        ? writer.map(existing -> addColumns(existing, changes))
        : writer;
  }

  private Optional<TableWriter> create(
      String table, List<Change> upserts, BiConsumer<SinkRecord, DataException> unusable) {
    if (!config.autoCreate()) {
      throw new ConnectException(
          "Table " + table + " does not exist. Create it, or set auto.create=true.");
    }
    Map<String, ColumnType> columns =
        columnsFor(
            upserts.stream()
                .flatMap(
                    change ->
                        Stream.concat(
                            change.fields().stream(),
                            change.keyFields(config.keyColumns()).stream())));
    for (Change change : upserts) {
      List<String> key =
          config.keyColumns().isEmpty()
              ? change.keyFields(List.of()).stream().map(Field::name).toList()
              : config.keyColumns();
      if (!key.isEmpty()
          && key.stream()
              .allMatch(name -> columns.keySet().stream().anyMatch(name::equalsIgnoreCase))) {
        client.sql(new TableSchema(table, columns, key).createStatement());
        return Optional.of(remember(TableSchema.describe(client, table)));
      }
    }
    if (!upserts.isEmpty() && config.keyColumns().isEmpty()) {
      throw new ConnectException(
          "Table "
              + table
              + " cannot be created, since the records' keys have no fields to name its key. Set"
              + " key.columns.");
    }
    upserts.forEach(
        change ->
            unusable.accept(
                change.record(),
                new DataException(
                    "The record lacks the key.columns " + config.keyColumns() + ".")));
    return Optional.empty();
  }

  private TableWriter addColumns(TableWriter writer, List<Change> changes) {
    Map<String, ColumnType> columns =
        columnsFor(
            changes.stream()
                .flatMap(change -> change.fields().stream())
                .filter(field -> !writer.hasColumn(field.name())));
    columns.forEach((column, type) -> addColumn(writer.table(), column, type));
    return columns.isEmpty() ? writer : remember(TableSchema.describe(client, writer.table()));
  }

  /**
   * Another task may have been first. If the column cannot be, the records that have the field are
   * rejected for it.
   */
  private void addColumn(String table, String column, ColumnType type) {
    try {
      client.sql("ALTER TABLE " + quote(table) + " ADD COLUMN " + quote(column) + " " + type.sql());
    } catch (HaliteClientException e) {
      if (!Set.of("ALREADY_EXISTS", "INVALID_DEFINITION", "SYNTAX", "LIMIT_EXCEEDED")
          .contains(e.code())) {
        throw e;
      }
      LOG.info("No column was added to table {}: {}", table, e.getMessage());
    }
  }

  /** A column for each name, in the order and the letter case in which it first comes. */
  private static Map<String, ColumnType> columnsFor(Stream<Field> fields) {
    Map<String, String> spellings = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    Map<String, ColumnType> columns = new LinkedHashMap<>();
    fields.forEach(
        field -> {
          ColumnType type = ConnectTypes.of(field);
          if (type != null
              && !field.name().isEmpty()
              && !field.name().equalsIgnoreCase(TableSchema.DELETE_FIELD)) {
            columns.merge(
                spellings.computeIfAbsent(field.name(), name -> name), type, ConnectTypes::widen);
          }
        });
    return columns;
  }

  private TableWriter remember(TableSchema schema) {
    TableWriter writer =
        new TableWriter(schema, config.onUnknownField(), field -> warnOnce(schema.name(), field));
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
