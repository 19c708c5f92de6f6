package dev.halite.testkit.queries;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/**
 * Runs seeded queries and writes on Halite and on another database, and throws AssertionError at
 * the first answer that differs.
 *
 * @param peer has none of the {@link RandomTables}
 */
public record DifferentialRun(Subject halite, Connection peer, boolean postgres) {
  private static final int QUERIES_PER_WRITE = 10;

  /** Halite, however it is reached. */
  @FunctionalInterface
  public interface Subject {
    /** Runs a statement, and returns the rows of all its pages. */
    List<List<@Nullable Object>> rows(String sql, int pageSize);
  }

  /**
   * Creates the tables, runs the queries, and drops the tables. Returns how many queries had rows.
   */
  public int run(long seed, int queries) throws SQLException {
    Random random = new Random(seed);
    RandomTables.layouts(random).forEach(sql -> halite.rows(sql, 1));
    for (String sql : RandomTables.definitions()) {
      onPeer(sql);
    }
    for (String sql : RandomTables.rows(random)) {
      onBoth(sql);
    }
    RandomQueries generator = new RandomQueries(random, postgres);
    int answered = 0;
    for (int i = 1; i <= queries; i++) {
      String sql = generator.next();
      try {
        answered += compare(sql, 1 + random.nextInt(7)) ? 1 : 0;
        if (i % QUERIES_PER_WRITE == 0) {
          sql = generator.nextWrite();
          onBoth(sql);
          compare("SELECT * FROM t1", 5);
        }
      } catch (RuntimeException | AssertionError | SQLException failure) {
        throw new AssertionError("Seed " + seed + ": " + sql, failure);
      }
    }
    for (String table : RandomTables.NAMES) {
      onBoth("DROP TABLE " + table);
    }
    return answered;
  }

  private boolean compare(String sql, int pageSize) throws SQLException {
    List<String> expected = onPeer(sql);
    List<String> whole = lines(halite.rows(sql, 10_000));
    requireEqual(
        RandomQueries.isOrdered(sql) ? expected : expected.stream().sorted().toList(),
        RandomQueries.isOrdered(sql) ? whole : whole.stream().sorted().toList());
    requireEqual(whole, lines(halite.rows(sql, Math.max(pageSize, whole.size() / 4))));
    return !expected.isEmpty();
  }

  private static void requireEqual(List<String> expected, List<String> actual) {
    if (!expected.equals(actual)) {
      throw new AssertionError("Expected " + expected + "\nbut found " + actual);
    }
  }

  private void onBoth(String sql) throws SQLException {
    onPeer(sql);
    halite.rows(sql, 1);
  }

  private List<String> onPeer(String sql) throws SQLException {
    List<List<@Nullable Object>> rows = new ArrayList<>();
    try (Statement statement = peer.createStatement()) {
      ResultSet result = statement.execute(sql) ? statement.getResultSet() : null;
      while (result != null && result.next()) {
        List<@Nullable Object> row = new ArrayList<>();
        for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
          row.add(result.getString(column));
        }
        rows.add(row);
      }
    }
    return lines(rows);
  }

  private static List<String> lines(List<List<@Nullable Object>> rows) {
    return rows.stream().map(List::toString).toList();
  }
}
