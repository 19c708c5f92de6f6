package dev.halite.sql.planning;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.config.errors.ErrorCode;
import dev.halite.sql.requests.StatementRequest;
import dev.halite.sql.requests.StatementResult;
import dev.halite.sql.statements.TestEngine;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlannerTest {
  private final TestEngine engine =
      new TestEngine(
          "CREATE TABLE t (p INT, q INT, a INT, b INT, store VARCHAR, goods VARCHAR, price INT,"
              + " info VARCHAR, other INT, PRIMARY KEY (hash8(p), p, q DESC)) PARTITIONS 8",
          "CREATE INDEX beside ON t (a)",
          "CREATE INDEX within_p ON t (p, other)",
          "CREATE INDEX hashed ON t (hash64(b), b, a) PARTITIONS 4",
          "CREATE INDEX unused ON t (other) WITH (indexState = INACTIVE)",
          "CREATE INDEX salted USING SEARCH ON t (store, goods, price, info(type=text))"
              + " PARTITION BY hash(store(salt_factor=2), goods(salt_factor=4)) PARTITIONS 64");

  @Test
  void aLongListIsNotRepeatedForEachAlternative() {
    String sql =
        IntStream.range(0, 20_000)
                .mapToObj(String::valueOf)
                .collect(joining(",", "SELECT * FROM t WHERE q IN (", ") AND "))
            + IntStream.range(0, 5000)
                .mapToObj(q -> "p = 1 AND q > -" + q)
                .collect(joining(" OR ", "(", ")"));
    assertThat(engine.run(sql).stats().partitionsRead()).isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          WHERE p = 1 AND q > 1                     |          | 1  | 8
          WHERE p = 1.0 AND store = 's' AND a = 1   |          | 1  | 8
          WHERE p = 1 AND other = 2                 | within_p | 1  | 8
          WHERE q = 1                               |          | 8  | 8
          WHERE other = 1                           |          | 8  | 8
          WHERE a > 1                               | beside   | 8  | 8
          WHERE a <> 1                              |          | 8  | 8
          WHERE b = 1 AND a = 1                     | hashed   | 1  | 4
          WHERE b IS NULL                           | hashed   | 1  | 4
          WHERE b > 1                               |          | 8  | 8
          WHERE store = 's'                         | salted   | 16 | 64
          WHERE goods = 'g'                         | salted   | 4  | 64
          WHERE store = 's' AND goods = 'g'         | salted   | 1  | 64
          WHERE store = 's' OR goods = 'g'          | salted   | 19 | 64
          WHERE store = 's' OR price = 4            | salted   | 64 | 64
          WHERE store = 's' OR other = 4            |          | 8  | 8
          WHERE store LIKE 's%'                     | salted   | 64 | 64
          WHERE a = 1 AND price > 4                 | beside   | 8  | 8
          WHERE p = 1 AND MATCH(info) AGAINST('x')  | salted   | 64 | 64
          ORDER BY a DESC LIMIT 3                   | beside   | 8  | 8
          ORDER BY price DESC LIMIT 3               | salted   | 64 | 64
          AS OF 1 WHERE a = 1                       |          | 8  | 8
          FORCE INDEX (PRIMARY) WHERE a = 1         |          | 8  | 8
          FORCE INDEX (hashed) WHERE p = 1          | hashed   | 4  | 4
          """)
  void readsThePathAndPartitionsThatTheQueryAllows(String rest, String index, int read, int total) {
    assertThat(engine.run("SELECT * FROM t " + rest).stats())
        .usingRecursiveComparison()
        .ignoringFields("reach")
        .isEqualTo(new StatementResult.Stats(index, read, total, 0, 0, 0, null));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SELECT store, COUNT(*) FROM t GROUP BY store          | salted
          SELECT price / 10, MAX(q) FROM t GROUP BY 1           | salted
          SELECT SUM(price) FROM t                              | salted
          SELECT DISTINCT goods FROM t                          | salted
          SELECT store, SUM(other) FROM t GROUP BY store        |
          SELECT store, COUNT(*) FROM t WHERE p = 1 GROUP BY 1  |
          SELECT COUNT(*) FROM t                                |
          SELECT COUNT(1), MAX(q) FROM t                        |
          """)
  void aggregatesInASearchIndexThatHoldsAllTheirColumns(String sql, String index) {
    assertThat(engine.run(sql).stats().index()).isEqualTo(index);
  }

  @Test
  void readsTheUnionOfKeysRatherThanTheirProduct() {
    Set<Integer> each = new HashSet<>();
    List<String> terms = new ArrayList<>();
    for (int n = 0; n < 6; n++) {
      terms.add("(store = 's" + n + "' AND goods = 'g" + n + "')");
      engine.run("SELECT COUNT(*) FROM t WHERE " + terms.get(n));
      each.addAll(engine.model.calls.remove(0));
    }
    engine.run("SELECT COUNT(*) FROM t WHERE " + String.join(" OR ", terms));
    assertThat(engine.model.calls).containsExactly(each);
  }

  @Test
  void plansPredicatesThatWouldMultiplyOutToBillionsOfTerms() {
    engine.model.insert(1, 2, 3);
    String nested =
        IntStream.range(0, 200)
            .mapToObj(n -> "(p < " + (n + 2) + " OR q = " + n + " OR a > " + n + ")")
            .collect(joining(" AND "));
    String list = IntStream.range(0, 5_000).mapToObj(String::valueOf).collect(joining(", "));
    for (String where : List.of(nested, "p IN (" + list + ") AND q IN (" + list + ")")) {
      assertThat(engine.column("SELECT a FROM t WHERE " + where, 10)).containsExactly(3L);
    }
  }

  @Test
  void inPartitionScopeTakesAPathWhoseHashedColumnsHaveOneValue() {
    engine.scope = StatementRequest.Scope.PARTITION;
    assertThat(indexFor("p = 1 AND MATCH(info) AGAINST('x')")).isNull();
    assertThat(indexFor("p IN (1, 2) AND b = 1")).isEqualTo("hashed");
    assertThat(indexFor("store = 's' AND goods = 'g'")).isEqualTo("salted");
    for (String where : List.of("q = 1", "p IN (1, 2)", "store = 's'", "a = 1")) {
      engine.refusal(ErrorCode.NOT_PARTITION_SCOPED, "SELECT * FROM t WHERE " + where);
    }
  }

  @Test
  void refusesAForcedPathThatCannotAnswer() {
    for (String sql :
        List.of(
            "SELECT * FROM t FORCE INDEX (beside) AS OF 1",
            "SELECT MATCH(info) AGAINST('x') FROM t FORCE INDEX (PRIMARY)",
            "SELECT MATCH(info) AGAINST('x') FROM t AS OF 1")) {
      engine.refusal(ErrorCode.INVALID_QUERY, sql);
    }
  }

  @Test
  void explainsAPrunedSearchAndItsFetch() {
    String sql = "SELECT other FROM t WHERE store = 's' AND other > 2 ORDER BY price DESC LIMIT 5";
    assertThat(engine.lines("EXPLAIN " + sql))
        .containsExactly(
            "Read search index salted of table t",
            "Partitions: 16 of 64; fixing goods with = or IN would read fewer",
            "Filter, pushed down to each partition: store = 's'",
            "Fetch the rows from the table and check the WHERE clause again, because the index"
                + " lacks other",
            "Order by price DESC: each partition keeps its first rows, and these are merged",
            "Return at most 5",
            "Index unused is not used: it is INACTIVE",
            "Index beside is not used: the WHERE clause does not narrow it",
            "Index within_p is not used: the WHERE clause does not narrow it",
            "Index hashed is not used: the WHERE clause does not narrow it");
    assertThat(engine.model.calls).isEmpty();
  }

  @Test
  void explainsWhyAQueryReadsEverythingAndWhatThatTook() {
    IntStream.range(0, 250).forEach(p -> engine.model.insert(p, p % 2));
    assertThat(String.join("\n", engine.lines("EXPLAIN ANALYZE SELECT p FROM t WHERE q = 1")))
        .contains("Partitions: 8 of 8, because the WHERE clause does not fix p with = or IN")
        .endsWith("returned: 125");
  }

  @Test
  void explainsThatOnlyABareCountReadsNoRows() {
    assertThat(engine.lines("EXPLAIN SELECT COUNT(*) FROM t"))
        .startsWith("Read table t, whose partitions keep a count of their rows")
        .noneMatch(line -> line.startsWith("Keys"));
    assertThat(engine.lines("EXPLAIN SELECT COUNT(*) FROM t WHERE other > 2"))
        .startsWith("Read table t");
  }

  private String indexFor(String where) {
    return engine.run("SELECT * FROM t WHERE " + where).stats().index();
  }
}
