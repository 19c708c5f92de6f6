package dev.halite.server.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.halite.server.testing.TestNode;
import dev.halite.testkit.Unused;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** A new database on the shared node, as pgJDBC reaches it. */
final class PgDatabase implements AutoCloseable {
  final TestNode node = TestNode.shared();
  final String name = Unused.name("pg");

  PgDatabase() {
    node.sql("CREATE DATABASE " + name);
  }

  int port() {
    return node.url().getPort();
  }

  /** Each option is a parameter of the URL. */
  Connection connect(String... options) throws SQLException {
    return DriverManager.getConnection(
        "jdbc:postgresql://127.0.0.1:" + port() + "/" + name + "?" + String.join("&", options),
        "anyone",
        "");
  }

  /** With the variables that lead libpq and its like here. */
  ProcessBuilder client(String... command) {
    ProcessBuilder client = new ProcessBuilder(command);
    client
        .environment()
        .putAll(
            Map.of(
                "PGHOST",
                "127.0.0.1",
                "PGPORT",
                String.valueOf(port()),
                "PGDATABASE",
                name,
                "PGUSER",
                "anyone"));
    return client;
  }

  static void run(Connection connection, String... statements) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      for (String sql : statements) {
        statement.execute(sql);
      }
    }
  }

  /** Each row as its values with bars between. */
  static List<String> lines(Connection connection, String sql, Object... parameters)
      throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int i = 0; i < parameters.length; i++) {
        statement.setObject(i + 1, parameters[i]);
      }
      return lines(statement.executeQuery());
    }
  }

  /** The named columns, or else all. */
  static List<String> lines(ResultSet rows, String... columns) throws SQLException {
    try (rows) {
      List<String> lines = new ArrayList<>();
      while (rows.next()) {
        StringJoiner line = new StringJoiner("|");
        for (int i = 0;
            i < (columns.length == 0 ? rows.getMetaData().getColumnCount() : columns.length);
            i++) {
          line.add(columns.length == 0 ? rows.getString(i + 1) : rows.getString(columns[i]));
        }
        lines.add(line.toString());
      }
      return lines;
    }
  }

  /** The message of a statement that must fail with this state. */
  static String refusal(Connection connection, String state, String sql) {
    SQLException error = catchThrowableOfType(SQLException.class, () -> run(connection, sql));
    assertThat((Throwable) error).as(sql).isNotNull();
    assertThat(error.getSQLState()).as(error.getMessage()).isEqualTo(state);
    return error.getMessage();
  }

  @Override
  public void close() {
    node.sql("DROP DATABASE " + name);
  }
}
