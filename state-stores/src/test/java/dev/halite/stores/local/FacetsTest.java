package dev.halite.stores.local;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.halite.config.errors.HaliteException;
import dev.halite.config.values.JsonText;
import dev.halite.sql.requests.CountRequest;
import dev.halite.sql.requests.StatementResult;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Totals and facets agree with a plain count by every access path. */
class FacetsTest {
  private static final Map<String, String> INDEXES =
      Map.of(
          "beside", "ON t (price)",
          "hashed", "ON t (hash8(brand), brand, price) PARTITIONS 3",
          "covering", "USING SEARCH ON t (name(type=text), brand, price, tags, attrs) PARTITIONS 3",
          "narrow", "USING SEARCH ON t (name(type=text), price) PARTITIONS 2",
          "no_name", "USING SEARCH ON t (brand, price, tags, attrs) PARTITIONS 1");

  /** JSON values in their order, with the signs that could mislead a reader of arrays. */
  private static final List<String> TAGS =
      List.of(
          "true",
          "9",
          "10",
          "\"\"",
          "\"a,b\"",
          "\"c\\\"]\"",
          "\"d\\\\\"",
          "[1,[2]]",
          "{\"k\":\"}\",\"l\":2}");

  /** A tag is its place in {@link #TAGS}, or -1 for JSON's null. */
  private record Item(
      long id, String name, String brand, Long price, List<Integer> tags, String color) {}

  private final Map<Long, Item> model = new TreeMap<>();
  @AutoClose private final LocalNode node = new LocalNode(Instant.parse("2024-03-01T00:00:00Z"));

  @BeforeEach
  void createTable() {
    node.sql(
        "CREATE TABLE t (id INT PRIMARY KEY, name VARCHAR, brand VARCHAR, price INT, tags JSON,"
            + " attrs JSON) PARTITIONS 2");
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2})
  void everyPathCountsAsTheModelDoes(long seed) {
    INDEXES.forEach((name, definition) -> node.sql("CREATE INDEX " + name + " " + definition));
    Random random = new Random(seed);
    write(random, 200);
    node.restart();
    write(random, 60);
    Map<String, Predicate<Item>> filters =
        new TreeMap<>(
            Map.of(
                "TRUE", item -> true,
                "price < 0", item -> false,
                "price >= 20", item -> item.price() != null && item.price() >= 20,
                "brand = 'b1'", item -> "b1".equals(item.brand()),
                "id IN (3, 5, 8)", item -> List.of(3L, 5L, 8L).contains(item.id()),
                "MATCH(name) AGAINST('mug')", item -> item.name().contains("mug")));
    List<String> hints = new ArrayList<>(List.of("", "FORCE INDEX (PRIMARY)"));
    new TreeSet<>(INDEXES.keySet()).forEach(index -> hints.add("FORCE INDEX (" + index + ")"));
    for (String hint : hints) {
      filters.forEach(
          (where, test) -> {
            for (String end :
                List.of(
                    "LIMIT 0",
                    "LIMIT 2",
                    "ORDER BY price DESC LIMIT 5 OFFSET 3",
                    "ORDER BY name")) {
              check(
                  "SELECT id, name FROM t " + hint + " WHERE " + where + " " + end,
                  test,
                  1 + random.nextInt(12));
            }
          });
    }
    check(
        "SELECT id FROM t WHERE MATCH(name) AGAINST('mug') ORDER BY MATCH(name) AGAINST('red mug')"
            + " DESC LIMIT 4",
        item -> item.name().contains("mug"),
        5);
    check(
        "WITH some_rows AS (SELECT * FROM t WHERE id IN (SELECT id FROM t WHERE id < 90)) SELECT id"
            + " FROM some_rows ORDER BY id LIMIT 9",
        item -> item.id() < 90,
        5);
    check(
        "SELECT id FROM t JOIN GENERATE_SERIES(0, 49) AS s (n) ON n = id ORDER BY id LIMIT 9",
        item -> item.id() < 50,
        5);
  }

  @Test
  void aSearchIndexFiltersOnceForThePageAndItsCounts() {
    node.sql("CREATE INDEX covering " + INDEXES.get("covering"));
    write(new Random(1), 100);
    int[] reads = {0};
    node.beforeEachRead = () -> reads[0]++;
    node.counts = new CountRequest(true, List.of("brand", "tags", "attrs->>'color'"), 10);

    StatementResult page = node.sql("SELECT id FROM t WHERE price > 9 ORDER BY price LIMIT 3");

    assertThat(reads[0]).isEqualTo(3);
    assertThat(page.stats().rowsRead()).isEqualTo(page.total());
  }

  @Test
  void aColumnWithTooManyValuesForOrdinalsIsCountedToo() {
    node.sql("CREATE INDEX brands USING SEARCH ON t (brand) PARTITIONS 1");
    node.sql(
        "INSERT INTO t (id, brand) SELECT n, LPAD(CAST(n % 1100 AS VARCHAR), 4000, '0') FROM"
            + " GENERATE_SERIES(1, 1102) AS s (n)");
    node.restart();
    node.counts = new CountRequest(true, List.of("CAST(RIGHT(brand, 4) AS INT)"), 3);

    for (int run = 0; run < 2; run++) {
      assertThat(node.sql("SELECT id FROM t LIMIT 0").facets().get(0).values())
          .containsExactly(List.of(1L, 2L), List.of(2L, 2L), List.of(0L, 1L));
    }
  }

  @Test
  void theTotalOfAnyQueryIsItsRowsWithoutTheLimit() {
    write(new Random(1), 100);
    for (String query :
        List.of(
            "SELECT DISTINCT brand FROM t",
            "SELECT DISTINCT ON (price) id FROM t",
            "SELECT price FROM t GROUP BY price HAVING COUNT(*) > 1",
            "SELECT COUNT(*) FROM t",
            "SELECT price FROM t UNION SELECT id FROM t",
            "SELECT a.id FROM t a LEFT JOIN t b ON a.price = b.price",
            "SELECT GENERATE_SERIES(1, 3), RANK() OVER (ORDER BY id) FROM t",
            "SELECT * FROM (SELECT id FROM t ORDER BY id LIMIT 7) AS first_rows",
            "VALUES (1), (1), (2)",
            "SELECT 1")) {
      node.counts = CountRequest.NONE;
      long rows = node.rows(query).size();
      node.counts = new CountRequest(true, List.of(), 10);
      assertThat(node.sql(query).total()).as(query).isEqualTo(rows);
      assertThat(node.sql(query + " LIMIT 1 OFFSET 1").total()).as(query).isEqualTo(rows);
    }
  }

  @Test
  void partitionsAreCountedInTurnIfTheirValuesDoNotFitAtOnce() {
    node.sql("CREATE TABLE wide (id INT PRIMARY KEY, n INT) PARTITIONS 8");
    node.sql("INSERT INTO wide SELECT n, n % 200 FROM GENERATE_SERIES(0, 3999) AS s (n)");
    node.counts = new CountRequest(true, List.of("n"), 2);
    node.maxBytes = 100_000;

    assertThat(node.sql("SELECT id FROM wide LIMIT 1").facets().get(0).values())
        .containsExactly(List.of(0L, 20L), List.of(1L, 20L));

    node.counts = new CountRequest(true, List.of("id"), 2);
    assertThatThrownBy(() -> node.sql("SELECT id FROM wide LIMIT 1"))
        .hasMessageContaining("distinct values of the facets");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SELECT brand FROM t GROUP BY brand      | brand    | this query has GROUP BY
          SELECT MAX(id) FROM t                   | brand    | or an aggregate
          SELECT DISTINCT brand FROM t            | brand    | this query has DISTINCT
          SELECT id FROM t UNION SELECT id FROM t | id       | UNION
          SELECT id FROM t                        | brnd     | Facet brnd:
          SELECT id FROM t                        | id, name | Facet id, name:
          SELECT id FROM t                        | ''       | Facet :
          SELECT id FROM t                        | COUNT(*) | Facet COUNT(*):
          SELECT id FROM t                        | id + ?   | Only the statement takes ? marks
          EXPLAIN SELECT id FROM t                | brand    | Only a query
          DELETE FROM t WHERE id = 1              | brand    | Only a query
          """)
  void whatCannotBeCountedIsRefused(String sql, String facet, String message) {
    node.counts = new CountRequest(false, List.of(facet), 10);

    HaliteException refusal = catchThrowableOfType(HaliteException.class, () -> node.sql(sql));

    assertThat(refusal).hasMessageContaining(message);
    assertThat(refusal.position()).isNull();
  }

  /** Checks the counts of the first two pages, and that counting leaves their rows as they were. */
  private void check(String sql, Predicate<Item> test, int size) {
    List<Item> matches = model.values().stream().filter(test).toList();
    Map<String, List<List<Object>>> expected = new LinkedHashMap<>();
    expected.put(
        "brand", top(matches, item -> Stream.ofNullable(item.brand()), brand -> brand, size));
    expected.put(
        "tags",
        top(
            matches,
            item -> item.tags().stream().filter(tag -> tag >= 0).distinct(),
            tag -> new JsonText(TAGS.get(tag)),
            size));
    expected.put(
        "attrs->>'color'",
        top(matches, item -> Stream.ofNullable(item.color()), color -> color, size));
    expected.put(
        "COALESCE(price, 99) > id",
        top(
            matches,
            item -> Stream.of((item.price() == null ? 99 : item.price()) > item.id()),
            above -> above,
            size));
    expected.put("7", top(matches, item -> Stream.of(7L), seven -> seven, size));
    String cursor = null;
    for (int page = 0; page == 0 || (page == 1 && cursor != null); page++) {
      node.counts = CountRequest.NONE;
      StatementResult plain = node.page(3, cursor, sql);
      node.counts = new CountRequest(true, List.copyOf(expected.keySet()), size);
      StatementResult counted = node.page(3, cursor, sql);

      assertThat(counted.rows()).as(sql).isEqualTo(plain.rows());
      assertThat(counted.total()).as(sql).isEqualTo(matches.size());
      assertThat(counted.facets())
          .extracting(StatementResult.Facet::values)
          .as(sql)
          .containsExactlyElementsOf(expected.values());
      cursor = counted.cursor();
    }
  }

  private static <T extends Comparable<T>> List<List<Object>> top(
      List<Item> items, Function<Item, Stream<T>> values, Function<T, Object> shown, int size) {
    Map<T, Long> counts = new TreeMap<>();
    items.stream().flatMap(values).forEach(value -> counts.merge(value, 1L, Long::sum));
    return counts.entrySet().stream()
        .sorted(Map.Entry.<T, Long>comparingByValue().reversed())
        .limit(size)
        .map(count -> List.of(shown.apply(count.getKey()), count.getValue()))
        .toList();
  }

  private void write(Random random, int rows) {
    for (int row = 0; row < rows; row++) {
      Item item =
          new Item(
              random.nextInt(250),
              List.of("red mug", "blue mug", "red shoe").get(random.nextInt(3)),
              random.nextInt(6) == 0 ? null : "b" + random.nextInt(15),
              random.nextInt(6) == 0 ? null : (Long) (long) random.nextInt(40),
              random.ints(random.nextInt(5), -1, TAGS.size()).boxed().toList(),
              random.nextInt(4) == 0 ? null : "c" + random.nextInt(4));
      String tags =
          item.tags().stream().map(tag -> tag < 0 ? "null" : TAGS.get(tag)).collect(joining(","));
      boolean bare = item.tags().size() == 1 && !tags.startsWith("[") && random.nextBoolean();
      node.sql(
          "UPSERT INTO t VALUES (?, ?, ?, ?, ?, ?)",
          item.id(),
          item.name(),
          item.brand(),
          item.price(),
          tags.isEmpty() && random.nextBoolean()
              ? null
              : new JsonText(bare ? tags : "[" + tags + "]"),
          new JsonText(
              item.color() == null
                  ? "{}"
                  : "{\"color\":\"" + item.color() + "\",\"n\":" + row + "}"));
      model.put(item.id(), item);
    }
  }
}
