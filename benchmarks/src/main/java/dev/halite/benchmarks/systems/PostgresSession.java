package dev.halite.benchmarks.systems;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** A connection to PostgreSQL, whose driver prepares the statements that repeat. */
final class PostgresSession implements Closeable {
  private final Connection connection;

  PostgresSession(PostgresServer server) throws IOException {
    try {
      connection = server.connect();
    } catch (SQLException e) {
      throw new IOException(e);
    }
  }

  /** Runs a statement, whose rows are all received before this returns. */
  SearchableTable.Reply run(String sql, Object... params) throws IOException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int position = 0; position < params.length; position++) {
        statement.setObject(position + 1, params[position]);
      }
      List<JsonNode> rows = statement.execute() ? rowsOf(statement.getResultSet()) : List.of();
      return () -> rows;
    } catch (SQLException e) {
      throw new IOException(e);
    }
  }

  /** As {@link #run}, with each value as text. */
  List<List<String>> texts(String sql) {
    List<List<String>> rows = new ArrayList<>();
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      ResultSet results = statement.execute() ? statement.getResultSet() : null;
      while (results != null && results.next()) {
        List<String> row = new ArrayList<>();
        for (int column = 1; column <= results.getMetaData().getColumnCount(); column++) {
          row.add(String.valueOf(results.getString(column)));
        }
        rows.add(row);
      }
      return rows;
    } catch (SQLException e) {
      throw new UncheckedIOException(new IOException(e));
    }
  }

  private static List<JsonNode> rowsOf(ResultSet results) throws SQLException {
    List<JsonNode> rows = new ArrayList<>();
    while (results.next()) {
      ObjectNode row = HttpConnection.JSON.createObjectNode();
      for (int column = 1; column <= results.getMetaData().getColumnCount(); column++) {
        String name = results.getMetaData().getColumnLabel(column);
        Object value = results.getObject(column);
        if (value instanceof Long whole) {
          row.put(name, whole);
        } else if (value instanceof Number real) {
          row.put(name, real.doubleValue());
        } else {
          row.put(name, value == null ? null : value.toString());
        }
      }
      rows.add(row);
    }
    return rows;
  }

  @Override
  public void close() throws IOException {
    try {
      connection.close();
    } catch (SQLException e) {
      throw new IOException(e);
    }
  }
}
