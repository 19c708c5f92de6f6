package dev.halite.stores.differential;

import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.config.errors.HaliteException;
import dev.halite.stores.differential.RandomStatements.Query;
import dev.halite.stores.differential.RandomStatements.Write;
import dev.halite.stores.differential.RandomTable.Index;
import dev.halite.stores.local.LocalNode;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Random tables, writes and queries get SQLite's answers by every access path and page size. {@code
 * -Dhalite.seeds=200} tries more seeds, and {@code -Dhalite.firstSeed=N} other ones.
 */
class SqliteAgreementTest {
  private static final int ROUNDS = 6;
  private static final int WRITES_A_ROUND = 8;
  private static final int QUERIES_A_ROUND = 30;

  private final List<String> definitions = new ArrayList<>();
  private Dice dice;
  private RandomTable table;
  private LocalNode node;
  private Sqlite sqlite;

  static LongStream seeds() {
    long first = Long.getLong("halite.firstSeed", 1);
    return LongStream.range(first, first + Long.getLong("halite.seeds", 3));
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("seeds")
  void everyAccessPathGivesTheSameAnswers(long seed) throws SQLException {
    try (LocalNode openNode = new LocalNode(Kind.START);
        Sqlite openSqlite = new Sqlite()) {
      node = openNode;
      sqlite = openSqlite;
      dice = new Dice(seed);
      table = new RandomTable(dice);
      run(new RandomStatements(dice, table));
    } catch (AssertionError | RuntimeException failure) {
      throw new AssertionError("Seed " + seed + ":\n" + String.join("\n", definitions), failure);
    }
  }

  private void run(RandomStatements statements) throws SQLException {
    define(table.definition());
    sqlite.execute(table.sqliteDefinition());
    for (int early = dice.between(0, 4); early > 0; early--) {
      define(table.addIndex());
    }
    write(statements.upsert(80));
    for (int round = 0; round < ROUNDS; round++) {
      if (table.indexes.size() < 5) {
        define(table.addIndex());
      }
      for (int i = 0; i < WRITES_A_ROUND; i++) {
        write(statements.write());
        if (dice.oneIn(6)) {
          disturb();
        }
      }
      for (int i = 0; i < QUERIES_A_ROUND; i++) {
        compare(statements.query());
      }
      assertThat(node.rows("CHECK TABLE t"))
          .allSatisfy(row -> assertThat(row.subList(1, 3)).as("%s", row).containsOnly(0L));
    }
  }

  private void define(String sql) {
    definitions.add(sql);
    node.sql(sql);
  }

  private void write(Write write) throws SQLException {
    long changed = sqlite.execute(write.sqlite());
    try {
      long affected = node.sql(write.sql()).affected();
      // A delete by key alone leaves its tombstone whether or not there is a row.
      if (changed > 0 || !write.sql().startsWith("DELETE")) {
        assertThat(affected).as(write.sql()).isEqualTo(changed);
      }
    } catch (HaliteException refusal) {
      throw new AssertionError(write.sql(), refusal);
    }
  }

  private void disturb() {
    switch (dice.between(0, 5)) {
      case 0 -> node.rebuild();
      case 1 -> node.advance(Duration.ofHours(dice.between(1, 72)));
      case 2 -> define("ALTER INDEX " + dice.among(table.indexes).name() + " ON t REBUILD");
      default -> node.restart();
    }
  }

  private void compare(Query query) throws SQLException {
    List<String> expected = Answers.of(sqlite.rows(query.sqlite()), query.ordered());
    List<String> hints = new ArrayList<>(List.of("", " FORCE INDEX (PRIMARY)"));
    table.indexes.stream()
        .filter(Index::complete)
        .forEach(index -> hints.add(" FORCE INDEX (" + index.name() + ")"));
    for (String hint : hints) {
      String sql = query.sql().replace(" FROM t", " FROM t" + hint);
      int pageSize = dice.oneIn(2) ? 10_000 : dice.between(1, 1 + expected.size() / 2);
      String asked = sql + "\nin pages of " + pageSize;
      try {
        assertThat(Answers.of(node.rowsInPages(pageSize, sql), query.ordered()))
            .as("%s", asked)
            .isEqualTo(expected);
      } catch (RuntimeException failure) {
        throw new AssertionError(asked, failure);
      }
    }
  }
}
