package dev.halite.stores.queries;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.config.errors.ErrorCode;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the random queries leave out. */
class QueryFormsTest {
  @AutoClose private static final Shop SHOP = new Shop();

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          SELECT * FROM (SELECT id, name FROM customers) c FULL JOIN (VALUES (3, 'x'), (4, 'y')) v (id, mark) USING (id) ORDER BY id => 1 Ada null; 2 Bo null; 3 Cy x; 4 null y
          SELECT name, total FROM customers NATURAL JOIN (SELECT customer AS id, total FROM orders) o ORDER BY total => Bo 1.25; Ada 5.50; Ada 7.00
          SELECT name, o.id FROM customers c LEFT JOIN LATERAL (SELECT id FROM orders WHERE customer = c.id ORDER BY at DESC LIMIT 1) o ON TRUE => Ada 11; Bo 12; Cy null
          SELECT name, tag, n FROM customers, UNNEST(tags) WITH ORDINALITY t (tag, n) ORDER BY n => Ada "new" 1; Ada 7 2; Ada null 3
          SELECT jsonb_array_elements_text(tags) AS tag FROM customers ORDER BY tag => null; 7; new
          SELECT * FROM generate_series(10, 1, -4) => 10; 6; 2
          SELECT generate_series(9223372036854775806, 9223372036854775807) => 9223372036854775806; 9223372036854775807
          SELECT n FROM generate_series(1, 1000000000000) n LIMIT 3 => 1; 2; 3
          SELECT DAY(d), COUNT(id) FROM generate_series(DATE '2024-01-02', DATE '2024-01-04', INTERVAL '1' DAY) d LEFT JOIN orders ON DATE(at) = d GROUP BY d ORDER BY d => 2 1; 3 0; 4 2
          VALUES (3), (1), (1), (1), (2) => 3; 1; 1; 1; 2
          SELECT 'z', COUNT(*) FROM orders UNION ALL SELECT 'a', COUNT(*) FROM customers => z 4; a 3
          SELECT customer FROM orders EXCEPT ALL SELECT id FROM customers => null; 1
          SELECT 1 UNION SELECT 2 INTERSECT SELECT 3 => 1
          SELECT name FROM (SELECT * FROM customers ORDER BY id DESC) c => Cy; Bo; Ada
          SELECT DISTINCT ON (customer) id FROM orders ORDER BY customer, at DESC => 13; 11; 12
          SELECT c.id, name, SUM(total) FROM customers c JOIN orders ON customer = c.id GROUP BY c.id ORDER BY id => 1 Ada 12.50; 2 Bo 1.25
          SELECT id FROM orders WHERE total > ALL (SELECT total FROM orders WHERE customer IS NULL) => 10; 11
          SELECT id FROM orders WHERE (customer, id) > (1, 10) ORDER BY id OFFSET 1 ROW FETCH FIRST ROW ONLY => 12
          SELECT id, SUM(total) OVER (ORDER BY at RANGE INTERVAL '1' DAY PRECEDING) FROM orders => 10 5.50; 11 12.50; 12 1.25; 13 3.25
          SELECT customer, RANK() OVER (ORDER BY SUM(total) DESC), CUME_DIST() OVER () FROM orders GROUP BY customer => null 2 1.0; 1 1 1.0; 2 3 1.0
          SELECT o.id FROM orders o LEFT JOIN customers c ON c.id = customer WHERE NOT MATCH(note) AGAINST('tea') => 12; 13
          SELECT id FROM (SELECT id, MATCH(note) AGAINST('tea') AS score FROM customers) c WHERE score > 0.01 => 1
          WITH c AS (SELECT id FROM customers) SELECT (WITH own AS (SELECT COUNT(*) n FROM orders WHERE customer = c.id) SELECT (SELECT n FROM own)) FROM c ORDER BY id => 2; 1; 0
          SELECT (SELECT SUM(n) FROM (SELECT c.id AS n FROM orders) o) FROM customers c => 4; 8; 12
          SELECT e.value, e FROM customers, jsonb_array_elements_text(tags) e WHERE e = 'new' => new new
          SELECT (SELECT name FROM customers WHERE id = customer), COUNT(*) FROM orders GROUP BY (SELECT name FROM customers WHERE id = customer) => null 1; Ada 2; Bo 1
          SELECT CASE WHEN id = 13 THEN (SELECT SUM(name::INT) FROM customers WHERE id = customer) END FROM orders => null; null; null; null
          SELECT COUNT(*) FROM customers WHERE CASE WHEN id > 9 THEN id = (SELECT id FROM orders) ELSE TRUE END => 3
          SELECT STRING_AGG(v, '') FROM (VALUES ('c'), ('a'), ('b')) t (v) => cab
          SELECT o.total FROM orders o LEFT JOIN customers c ON c.id = customer ORDER BY at > NOW() LIMIT 2 OFFSET 2 => 1.25; 2.00
          WITH t AS (SELECT *, ROW_NUMBER() OVER (ORDER BY at > NOW()) n FROM orders) SELECT (SELECT total FROM t WHERE n = 1), (SELECT id FROM t WHERE n = 1) => 5.50 10
          SELECT COUNT(*) FROM customers WHERE id IN (SELECT id FROM (SELECT DISTINCT(id::BIGINT) FROM orders) t) => 0
          SELECT t.sum, COUNT(*) FROM (SELECT SUM(id) FROM orders) t GROUP BY 1 ORDER BY count => 46 1
          SELECT id FROM orders WHERE id = 13 AND id IN (SELECT name::INT FROM customers WHERE id = customer) OR id = 10 => 10
          SELECT left.id FROM customers left WHERE left.id = 1 => 1
          """)
  void answers(String sql, String expected) {
    assertThat(SHOP.text(sql)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          SELECT id FROM customers, orders => Write customers.id or orders.id
          SELECT nme FROM customers, orders => Did you mean name
          SELECT 1 FROM orders, orders => Give one an alias
          SELECT 1 FROM orders o, (SELECT o.id) x => cannot read the column o.id
          SELECT 1 FROM orders o RIGHT JOIN LATERAL (SELECT o.id) x ON TRUE => Use JOIN or LEFT JOIN
          SELECT 1 FROM orders JOIN customers USING (total) => right side of the join has no column total
          SELECT name FROM customers c JOIN orders o ON customer = c.id GROUP BY o.id => c.name can differ
          SELECT (SELECT id, name FROM customers) => must have 1
          SELECT (SELECT SUM(o.total)) FROM orders o => only columns of the outer query
          SELECT id FROM orders UNION SELECT name FROM customers => Column id: INT and VARCHAR
          SELECT tags FROM customers UNION SELECT id FROM orders => JSON and DECIMAL
          SELECT 1, 2 EXCEPT SELECT 1 => 2 and 1 columns
          SELECT id FROM orders WHERE RANK() OVER () = 1 => WHERE cannot use a window function
          SELECT RANK() OVER () AS place FROM orders GROUP BY id HAVING place = 1 => HAVING cannot use a window function
          SELECT RANK() FROM orders => Add OVER
          SELECT SUM(id) OVER w FROM orders => no window w
          SELECT SUM(id) OVER (ROWS BETWEEN CURRENT ROW AND 1 PRECEDING) FROM orders => starts after it ends
          SELECT SUM(id) OVER (ORDER BY id RANGE -1 PRECEDING) FROM orders => NULL or negative
          SELECT DISTINCT ON (customer) id FROM orders ORDER BY at => must begin with
          WITH RECURSIVE r AS (SELECT 1) SELECT * FROM r => not supported
          WITH o AS (SELECT * FROM orders) SELECT * FROM o AS OF 5 => need a table
          INSERT INTO orders (id) VALUES (10) ON CONFLICT DO UPDATE SET total = (SELECT 1) => cannot use a subquery
          """)
  void refusesWithTheRemedy(String sql, String message) {
    assertThat(SHOP.refusal(ErrorCode.INVALID_QUERY, sql)).contains(message);
  }

  @Test
  void refusesValuesThatOnlyTheRowsShow() {
    assertThat(
            SHOP.refusal(
                ErrorCode.INVALID_VALUE,
                "SELECT (SELECT id FROM orders WHERE customer = c.id) FROM customers c"))
        .contains("more than one row");
    assertThat(SHOP.refusal(ErrorCode.INVALID_VALUE, "SELECT * FROM generate_series(1, 2, 0)"))
        .contains("zero");
    assertThat(SHOP.refusal(ErrorCode.INVALID_VALUE, "SELECT * FROM unnest('{}')"))
        .contains("JSON array");
  }

  @Test
  void explainsEachStepWithItsRows() {
    assertThat(
            SHOP.plan(
                    "ANALYZE SELECT name FROM orders o JOIN customers c ON c.id = o.customer WHERE"
                        + " o.id = 12 ORDER BY name")
                .replaceAll("[0-9.]+ ms", "t"))
        .isEqualTo(
"""
Order by c.name
  Join on c.id = o.customer (rows: 1; t)
    - Holds the rows of the first input, and matches the second's with them
    Table orders as o (rows: 1; t)
      - Read table orders by primary key
      - Partitions: 1 of 2, by the hash of id
      - Keys: id = 12
      - Filter, pushed down to each partition: id = 12
      - Rows or entries examined: 1, in 1 of 2 partitions
    Table customers as c (rows: 1; t)
      - Only for the values of c.id that a join holds, if they are few
      - Read table customers by primary key
      - Rows or entries examined: 1, in 1 of 2 partitions
Ran in t. Rows or entries examined: 2; returned: 1\
""");
  }

  @Test
  void joinsSixtyFourTablesAndNoMore() {
    IntFunction<String> chain =
        count ->
            "SELECT COUNT(*) FROM orders t0"
                + IntStream.range(1, count)
                    .mapToObj(i -> " JOIN orders t%d ON t%d.id = t%d.id".formatted(i, i, i - 1))
                    .collect(joining());
    assertThat(SHOP.text(chain.apply(64))).isEqualTo("4");
    assertThat(SHOP.refusal(ErrorCode.LIMIT_EXCEEDED, chain.apply(65))).contains("64 tables");
  }

  @Test
  void boundsPlansThatGrowFasterThanTheirText() {
    BiFunction<Integer, String, String> nested =
        (depth, level) ->
            "WITH q0 AS (SELECT id AS n FROM orders)"
                + IntStream.range(0, depth)
                    .mapToObj(i -> ", q" + (i + 1) + " AS (" + level.replace("@", "q" + i) + ")")
                    .collect(joining())
                + " SELECT COUNT(*) FROM q"
                + depth
                + " WHERE n >= 0";
    assertThat(SHOP.text(nested.apply(45, "SELECT n + n AS n FROM @"))).isEqualTo("4");
    assertThat(SHOP.text(nested.apply(7, "SELECT a.n FROM @ a JOIN @ b ON a.n = b.n")))
        .isEqualTo("4");
    assertThat(SHOP.refusal(ErrorCode.LIMIT_EXCEEDED, nested.apply(40, "SELECT a.n FROM @ a, @ b")))
        .contains("run together");
    assertThat(
            SHOP.refusal(
                ErrorCode.LIMIT_EXCEEDED,
                nested.apply(40, "SELECT n FROM @ UNION SELECT n FROM @")))
        .contains("10,000 queries");
    assertThat(SHOP.refusal(ErrorCode.LIMIT_EXCEEDED, nested.apply(200, "SELECT n FROM @")))
        .contains("nest");
    assertThat(
            SHOP.text(
                "SELECT COUNT(*) FROM ("
                    + "SELECT id FROM orders UNION ALL ".repeat(999)
                    + "SELECT 1) u"))
        .isEqualTo("3997");
  }
}
