package dev.halite.server.debezium;

import static java.util.stream.Collectors.joining;

import dev.halite.testkit.Pairs;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * The table of a {@link TableHistory} in a real database, with a signal table and a publication.
 */
final class LiveTable {
  private final Connection connection;
  private final String schema;
  private final String name;
  private final Set<PostgresColumn> columns = EnumSet.copyOf(TableHistory.FIRST_COLUMNS);

  /** Creates the schema. The database has the example's role and signal table. */
  LiveTable(Connection connection, String schema) throws SQLException {
    this.connection = connection;
    this.schema = schema;
    this.name = schema + ".items";
    run(
        """
        CREATE EXTENSION IF NOT EXISTS hstore;
        CREATE SCHEMA %1$s;
        CREATE TABLE %1$s.items (%2$s, PRIMARY KEY (id), UNIQUE (code) DEFERRABLE INITIALLY DEFERRED);
        ALTER TABLE %1$s.items %3$s;
        CREATE TABLE %1$s.signals (LIKE debezium_signal INCLUDING ALL);
        CREATE PUBLICATION %1$s FOR TABLE %1$s.items, %1$s.signals;
        GRANT USAGE ON SCHEMA %1$s TO debezium;
        GRANT SELECT ON %1$s.items TO debezium;
        GRANT SELECT, INSERT ON %1$s.signals TO debezium;
        SET TIME ZONE 'UTC'
        """
            .formatted(
                schema,
                columns.stream().map(PostgresColumn::postgresDefinition).collect(joining(", ")),
                columns.stream()
                    .filter(column -> column.type.canBeLarge() && !column.isKey())
                    .map(column -> "ALTER " + column + " SET STORAGE EXTERNAL")
                    .collect(joining(", "))));
  }

  String topic() {
    return schema + "." + name;
  }

  /** What turns the example's connector to this table. */
  Map<String, String> connectorSettings() {
    return Pairs.of(
        "name=" + schema,
        "topic.prefix=" + schema,
        "slot.name=" + schema,
        "publication.name=" + schema,
        "table.include.list=" + name,
        "signal.data.collection=" + schema + ".signals",
        "topic.creation.default.partitions=3");
  }

  void commit(List<? extends TableChange> transaction) throws SQLException {
    run(transaction.stream().map(this::sqlOf).collect(joining(";", "BEGIN;", ";COMMIT")));
  }

  List<PostgresRow> rows() throws SQLException {
    String texts = columns.stream().map(column -> column + "::text").collect(joining(", "));
    List<PostgresRow> rows = new ArrayList<>();
    try (Statement statement = connection.createStatement();
        ResultSet found =
            statement.executeQuery("SELECT " + texts + " FROM " + name + " t ORDER BY t.id")) {
      while (found.next()) {
        Map<PostgresColumn, String> cells = new EnumMap<>(PostgresColumn.class);
        for (PostgresColumn column : columns) {
          cells.put(column, found.getString(column.toString()));
        }
        rows.add(new PostgresRow(cells));
      }
    }
    return rows;
  }

  private String sqlOf(TableChange change) {
    if (change instanceof TableChange.Insert insert) {
      return "INSERT INTO %s VALUES (%s)"
          .formatted(
              name,
              columns.stream()
                  .map(insert.row()::get)
                  .map(LiveTable::literal)
                  .collect(joining(", ")));
    } else if (change instanceof TableChange.Update update) {
      String assignments =
          columns.stream()
              .filter(
                  column ->
                      column == PostgresColumn.ID
                          || !Objects.equals(
                              update.before().get(column), update.after().get(column)))
              .map(column -> column + " = " + literal(update.after().get(column)))
              .collect(joining(", "));
      return "UPDATE %s SET %s WHERE id = %d".formatted(name, assignments, update.before().id());
    } else if (change instanceof TableChange.Delete delete) {
      return "DELETE FROM %s WHERE id = %d".formatted(name, delete.row().id());
    } else if (change instanceof TableChange.AddColumn added) {
      columns.add(added.column());
      return "ALTER TABLE %s ADD %s".formatted(name, added.column().postgresDefinition());
    } else if (change instanceof TableChange.Snapshot) {
      return "INSERT INTO %s.signals VALUES (gen_random_uuid(), 'execute-snapshot', '{\"data-collections\": [\"%s\"]}')"
          .formatted(schema, name);
    }
    return "TRUNCATE " + name;
  }

  private static String literal(String text) {
    return text == null ? "NULL" : "'" + text.replace("'", "''") + "'";
  }

  private void run(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }
}
