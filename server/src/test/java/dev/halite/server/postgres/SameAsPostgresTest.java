package dev.halite.server.postgres;

import static dev.halite.server.postgres.PgDatabase.lines;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.Resources;
import dev.halite.testkit.Unused;
import dev.halite.testkit.servers.Postgres;
import java.io.IOException;
import java.io.StringWriter;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.PGConnection;

/**
 * Each line of {@code statements.sql} gives the same names, types, values, counts and SQLSTATEs as
 * in a real PostgreSQL.
 */
@Tag("interop")
class SameAsPostgresTest {
  @ParameterizedTest
  @ValueSource(strings = {"preferQueryMode=simple", "prepareThreshold=-1"})
  void inTextAndInBinary(String option) throws Exception {
    try (PgDatabase database = new PgDatabase();
        Postgres postgres =
            new Postgres(
                Postgres.newestInstallation(), Unused.path(), Unused.path(), "--fsync=off");
        Connection ours = database.connect(option);
        Connection theirs =
            DriverManager.getConnection(
                "jdbc:postgresql://127.0.0.1:" + postgres.port() + "/postgres?" + option,
                "postgres",
                "")) {
      List<String> differences = new ArrayList<>();
      for (String sql :
          Resources.readLines(Resources.getResource(getClass(), "statements.sql"), UTF_8)) {
        String expected = outcome(theirs, sql);
        String actual = outcome(ours, sql);
        if (!actual.equals(expected)) {
          differences.add(sql + "\n  PostgreSQL: " + expected + "\n  Halite:     " + actual);
        }
      }
      assertThat(String.join("\n", differences)).isEmpty();
    }
  }

  private static String outcome(Connection connection, String sql) throws IOException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      if (sql.startsWith("COPY")) {
        StringWriter out = new StringWriter();
        connection.unwrap(PGConnection.class).getCopyAPI().copyOut(sql, out);
        return out.toString();
      } else if (!statement.execute()) {
        return "count " + statement.getUpdateCount();
      }
      ResultSet rows = statement.getResultSet();
      StringJoiner columns = new StringJoiner(", ");
      for (int i = 1; i <= rows.getMetaData().getColumnCount(); i++) {
        columns.add(
            rows.getMetaData().getColumnLabel(i) + " " + rows.getMetaData().getColumnTypeName(i));
      }
      return columns + ": " + lines(rows);
    } catch (SQLException error) {
      return "error " + error.getSQLState();
    }
  }
}
