package dev.halite.sql.definitions;

import dev.halite.config.catalog.Table;
import dev.halite.config.catalog.TableOptions;
import dev.halite.config.columns.Column;
import dev.halite.config.columns.Field;
import dev.halite.config.sources.SourceOptions;
import dev.halite.config.values.Type;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Applies the options of {@code WITH} or {@code SET} to a table. */
final class TableOptionsReader {
  static final String TTL = "TTL";
  static final String TTL_COLUMN = "TTL_COLUMN";
  static final String VERSIONS = "VERSIONS";
  static final String VERSION_COLUMN = "VERSION_COLUMN";
  static final String TOMBSTONE_TTL = "TOMBSTONE_TTL";
  static final String CHANGE_TOPIC = "CHANGE_TOPIC";
  static final String CHANGE_FORMAT = "CHANGE_FORMAT";

  /** The table's own options, then those that are shorthand for a source. */
  static final List<String> NAMES =
      Stream.concat(
              Stream.of(
                  TTL,
                  TTL_COLUMN,
                  VERSIONS,
                  VERSION_COLUMN,
                  TOMBSTONE_TTL,
                  CHANGE_TOPIC,
                  CHANGE_FORMAT,
                  PoolChoice.OPTION),
              SourceOptionsReader.NAMES.stream())
          .toList();

  private TableOptionsReader() {}

  /** The table with the options that are given; the others keep their values. */
  static Table apply(Table table, Options options) {
    TableOptions old = table.options();
    TableOptions changed =
        new TableOptions(
            options.removable(TTL, old.ttlMillis(), options::duration),
            options.removable(TTL_COLUMN, old.ttlColumn(), name -> ttlColumn(table, options)),
            options.count(VERSIONS, FieldDefinitions.MAX_VERSIONS).orElse(old.versions()),
            options.removable(
                VERSION_COLUMN, old.versionColumn(), name -> versionColumn(table, options)),
            options.duration(TOMBSTONE_TTL).orElse(old.tombstoneTtlMillis()),
            options.removable(CHANGE_TOPIC, old.changeTopic(), options::topic),
            options
                .choice(
                    CHANGE_FORMAT, List.of(SourceOptions.Format.JSON, SourceOptions.Format.AVRO))
                .orElse(old.changeFormat()),
            old.documents(),
            PoolChoice.isOwnIn(options).orElse(old.ownPool()));
    boolean namesTtlColumn = options.has(TTL_COLUMN) && changed.ttlColumn() != null;
    if (namesTtlColumn && changed.ttlMillis() == null && !options.has(TTL)) {
      throw options.refusal(
          TTL_COLUMN,
          "TTL_COLUMN says when a row's life begins. Add its length, as in TTL = '30d'.");
    } else if (options.has(CHANGE_FORMAT) && changed.changeTopic() == null) {
      throw options.refusal(
          CHANGE_FORMAT, "CHANGE_FORMAT needs a topic. Add CHANGE_TOPIC = 'name'.");
    } else if (old.versionColumn() != null
        && !old.versionColumn().equals(changed.versionColumn())) {
      throw options.refusal(
          VERSION_COLUMN,
          "The rows and tombstones of %s hold versions from %s, so its VERSION_COLUMN cannot"
              + " change. Create another table.",
          table.name(),
          table.nameOf(old.versionColumn()));
    }
    return table.withOptions(changed);
  }

  private static Optional<Field> ttlColumn(Table table, Options options) {
    Column column = TableFields.column(table, options.text(TTL_COLUMN).orElseThrow());
    if (!TimePartitioningReader.holdsTime(column.type())) {
      throw options.refusal(
          TTL_COLUMN,
          "TTL_COLUMN %s is %s. Choose a TIMESTAMP, a DATE, or a BIGINT of epoch milliseconds.",
          column.name(),
          column.type());
    }
    return Optional.of(column.field());
  }

  private static Optional<Field> versionColumn(Table table, Options options) {
    Column column = TableFields.column(table, options.text(VERSION_COLUMN).orElseThrow());
    if (table.key().positionOf(column.field()) >= 0) {
      throw options.refusal(
          VERSION_COLUMN,
          "VERSION_COLUMN %s is part of the primary key, so it never changes. Choose another.",
          column.name());
    } else if (column.type().equals(Type.BOOLEAN) || column.type().equals(Type.JSON)) {
      throw options.refusal(
          VERSION_COLUMN,
          "VERSION_COLUMN %s is %s. Choose a column that grows, such as a BIGINT or a TIMESTAMP.",
          column.name(),
          column.type());
    }
    return Optional.of(column.field());
  }
}
