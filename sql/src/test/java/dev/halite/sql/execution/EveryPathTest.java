package dev.halite.sql.execution;

import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.sql.statements.TestEngine;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Random queries give SQLite's answer, whatever the key, the index and the page size. */
class EveryPathTest {
  private static final List<String> COLUMNS = List.of("p", "q", "a", "b", "c");
  private static final List<String> INDEXES =
      List.of(
          "ON t (a, b DESC)",
          "ON t (p, c)",
          "ON t (hash8(b), a DESC, b) PARTITIONS 3",
          "ON t (hash32(a, q), a, q, c) INCLUDE (b) PARTITIONS 2",
          "USING SEARCH ON t (a, b) PARTITION BY hash(a(salt_factor=1), b(salt_factor=2))"
              + " PARTITIONS 8",
          "USING SEARCH ON t (*) PARTITION BY hash(c(salt_factor=1), _id(salt_factor=1)) PARTITIONS"
              + " 4");

  private Random random;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "p, q | p, q",
        "hash8(p), p, q DESC | p, q DESC",
        "hash32(q), p DESC, q | p DESC, q",
        "hash64(p, q), p, q | p, q"
      })
  void answersAsSqliteDoes(String key, String tieBreak) throws SQLException {
    random = new Random(key.hashCode());
    TestEngine engine =
        new TestEngine(
            "CREATE TABLE t (p INT, q INT, a INT, b INT, c INT, PRIMARY KEY ("
                + key
                + ")) PARTITIONS 3");
    List<String> hints = new ArrayList<>(List.of("", "FORCE INDEX (PRIMARY)"));
    for (String index : INDEXES) {
      engine.run("CREATE INDEX i" + hints.size() + " " + index);
      hints.add("FORCE INDEX (i" + hints.size() + ")");
    }
    try (Connection sqlite = DriverManager.getConnection("jdbc:sqlite::memory:")) {
      fill(engine, sqlite);
      for (int round = 0; round < Integer.getInteger("rounds", 60); round++) {
        String[] query = query(tieBreak);
        List<List<Object>> expected = answer(sqlite, query[1].replace("@", ""));
        for (String hint : hints) {
          // Little memory makes partitions send short batches.
          boolean grouped = query[0].contains("COUNT") || query[0].contains("DISTINCT");
          engine.maxBytes = grouped || random.nextInt(4) > 0 ? 1 << 24 : 40_000;
          String sql = query[0].replace("@", hint);
          List<List<Object>> actual = engine.rows(sql, pick(List.of(7, 30, 1000)));
          if (sql.contains("ORDER BY")) {
            assertThat(actual).as(sql).isEqualTo(expected);
          } else {
            assertThat(actual).as(sql).containsExactlyInAnyOrderElementsOf(expected);
          }
        }
      }
    }
  }

  private void fill(TestEngine engine, Connection sqlite) throws SQLException {
    try (Statement statement = sqlite.createStatement()) {
      statement.execute("CREATE TABLE t (p, q, a, b, c)");
    }
    try (PreparedStatement insert = sqlite.prepareStatement("INSERT INTO t VALUES (?,?,?,?,?)")) {
      for (int key = 0; key < 120; key++) {
        Object[] row = {key / 10, key % 10, valueOrNull(), valueOrNull(), valueOrNull()};
        engine.model.insert(row);
        for (int i = 0; i < row.length; i++) {
          insert.setObject(i + 1, row[i]);
        }
        insert.execute();
      }
    }
  }

  /** The query for Halite, and for SQLite with its ties spelled out. The hint goes at {@code @}. */
  private String[] query(String tieBreak) {
    String from = " FROM t @ WHERE " + predicate(2);
    String window = pick(List.of("", "", " LIMIT 1", " LIMIT 25", " LIMIT 12 OFFSET 9"));
    String one = pick(COLUMNS);
    String two = pick(COLUMNS);
    String order = " ORDER BY " + sortKey() + (random.nextBoolean() ? "" : ", " + sortKey());
    String head;
    String ties = "";
    switch (random.nextInt(7)) {
      case 0 -> {
        head = "SELECT " + one + ", q, p" + from;
        window = "";
      }
      case 1 -> {
        head =
            "SELECT COUNT(*), COUNT(DISTINCT a), SUM(DISTINCT %s), AVG(b), MIN(%s)"
                    .formatted(one, two)
                + from;
        window = "";
      }
      case 2 -> {
        head =
            "SELECT %s, COUNT(*), SUM(%s)%s GROUP BY 1 HAVING MAX(q) > 2 ORDER BY 2 DESC"
                .formatted(one, two, from);
        ties = ", 1";
      }
      case 3 -> head = "SELECT DISTINCT %s, %s%s ORDER BY 2 DESC, 1".formatted(one, two, from);
      case 4 ->
          head = "SELECT DISTINCT COUNT(*)%s GROUP BY %s, %s ORDER BY 1".formatted(from, one, two);
      default -> {
        head = "SELECT " + pick(List.of("*", "p, q", "a + b, q")) + from + order;
        ties = ", " + tieBreak;
      }
    }
    return new String[] {head + window, head + ties + window};
  }

  private String sortKey() {
    return pick(List.of("p", "q", "a", "b", "c", "a - q")) + pick(List.of("", " DESC"));
  }

  private String predicate(int depth) {
    if (depth > 0 && random.nextInt(4) > 0) {
      return String.format(
          pick(List.of("(%s AND %s)", "(%s AND %s)", "(%s OR %s)", "NOT (%s AND %s)")),
          predicate(depth - 1),
          predicate(depth - 1));
    }
    Integer value = random.nextInt(6);
    return pick(COLUMNS)
        + pick(
            List.of(
                " = " + value,
                " = " + value,
                " IN (" + value + ", " + valueOrNull() + ", 7)",
                " <> " + value,
                " < " + value + ".5",
                " >= " + value,
                " BETWEEN 1 AND " + value,
                " IS NULL",
                " IS NOT NULL",
                " + 1 > " + pick(COLUMNS)));
  }

  private static List<List<Object>> answer(Connection sqlite, String sql) throws SQLException {
    List<List<Object>> rows = new ArrayList<>();
    try (Statement statement = sqlite.createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      while (result.next()) {
        List<Object> row = new ArrayList<>();
        for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
          Object value = result.getObject(i);
          row.add(value instanceof Integer number ? Long.valueOf(number) : value);
        }
        rows.add(row);
      }
    }
    return rows;
  }

  private Integer valueOrNull() {
    return random.nextInt(7) == 0 ? null : random.nextInt(6);
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
