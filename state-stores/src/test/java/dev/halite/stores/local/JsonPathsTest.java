package dev.halite.stores.local;

import static dev.halite.stores.Deadlines.ample;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.halite.config.catalog.CatalogChange;
import dev.halite.config.catalog.Table;
import dev.halite.config.indexes.Index;
import dev.halite.config.values.JsonText;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * JSON gives one answer by every path, also through indexes that sort it by its text. The model
 * knows a value only as its place in a list that is written in order.
 */
class JsonPathsTest {
  private static final List<String> ASCENDING =
      List.of(
          """
          null false true -653 -9 -1.5 0 1 1.0 9 10 1e1 653 1e300 "" "10" "9" "a" "é"
          [] [1.0,1] [1,2] [9] [10] {} {"a":9} {"a":10} {"b":1}
          """
              .split("\\s+"));
  private static final int NULL = -1;
  private static final Map<String, String> INDEXES =
      Map.of(
          "beside", "ON t (j)",
          "second", "ON t (g, j DESC)",
          "hashed", "ON t (hash32(j), j) PARTITIONS 3",
          "grouped", "ON t (hash8(g), g, j) PARTITIONS 2",
          "searched", "USING SEARCH ON t (g, j) PARTITIONS 2",
          "salted", "USING SEARCH ON t (j) PARTITION BY hash(j) PARTITIONS 3");

  private record Row(long id, long group, int place) {}

  private final Map<Long, Row> model = new TreeMap<>();
  @AutoClose private final LocalNode node = new LocalNode(Instant.parse("2024-03-01T00:00:00Z"));
  private Random random = new Random(0);

  @BeforeEach
  void createTable() {
    node.sql("CREATE TABLE t (id INT PRIMARY KEY, g INT, j JSON) PARTITIONS 2");
    INDEXES.forEach((name, definition) -> node.sql("CREATE INDEX " + name + " " + definition));
    node.holdSuccessors();
    changeIndexes(JsonPathsTest::asOfFirstRelease);
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void everyPathAgreesWithTheModelAtEachStepOfTheUpgrade(long seed) {
    random = new Random(seed);
    writeAndCheck();

    changeIndexes(index -> index.withSuccessor(index.id() + 1));
    writeAndCheck();

    changeIndexes(Index::swapped);
    writeAndCheck();

    changeIndexes(index -> index.withTwin(null));
    node.rebuild();
    writeAndCheck();
  }

  @Test
  void anOldIndexServesEqualityAndIsPassedByForRangesAndOrder() {
    List<String> ordered = List.of("WHERE j > JSON '9' AND j < JSON '20'", "ORDER BY j LIMIT 3");

    assertThat(planOf("WHERE j = JSON '9'")).contains(" index ");
    assertThat(ordered).allSatisfy(rest -> assertThat(planOf(rest)).startsWith("Read table t"));

    changeIndexes(index -> index.withSuccessor(index.id() + 1));
    changeIndexes(Index::swapped);

    assertThat(ordered).allSatisfy(rest -> assertThat(planOf(rest)).contains(" index "));
  }

  @Test
  void anotherDefinitionOfAnOldIndexCanBeCancelledButItsUpgradeCannot() {
    node.sql("CREATE OR REPLACE INDEX beside ON t (g) ASYNC");
    node.sql("ALTER INDEX beside ON t CANCEL");

    changeIndexes(index -> index.withSuccessor(index.id() + 1));
    assertThatThrownBy(() -> node.sql("ALTER INDEX beside ON t CANCEL"))
        .hasMessageContaining("nothing to cancel");
  }

  @Test
  void aCursorOutlivesTheSwap() {
    write();
    String query = "SELECT id FROM t FORCE INDEX (beside) ORDER BY j";
    List<List<Object>> all = node.rows(query);
    String cursor = node.page(5, null, query).cursor();

    changeIndexes(index -> index.withSuccessor(index.id() + 1));
    changeIndexes(Index::swapped);

    assertThat(node.page(1000, cursor, query).rows()).isEqualTo(all.subList(5, all.size()));
  }

  private void writeAndCheck() {
    write();
    node.restart();
    write();
    List<String> paths = new ArrayList<>(List.of("t", "t FORCE INDEX (PRIMARY)"));
    INDEXES.keySet().stream().sorted().forEach(name -> paths.add("t FORCE INDEX (" + name + ")"));
    for (int round = 0; round < 16; round++) {
      Filter filter = filter(round % 8);
      boolean oneGroup = random.nextBoolean();
      List<Row> rows =
          model.values().stream()
              .filter(row -> filter.places().test(row.place()) && (!oneGroup || row.group() == 1))
              .toList();
      for (String path : paths) {
        check(" FROM " + path + " WHERE " + filter.sql() + (oneGroup ? " AND g = 1" : ""), rows);
      }
    }
    assertThat(node.rows("CHECK TABLE t"))
        .hasSize(INDEXES.size())
        .allSatisfy(index -> assertThat(index.subList(1, 4)).containsExactly(0L, 0L, "ACTIVE"));
  }

  private void check(String from, List<Row> rows) {
    Comparator<Row> byPlace = Comparator.comparing(Row::place);
    boolean descending = random.nextBoolean();
    boolean groupFirst = random.nextInt(3) == 0;
    int limit = random.nextBoolean() ? 4 : 1000;
    String sorted =
        "SELECT id%s ORDER BY %sj%s LIMIT %d"
            .formatted(from, groupFirst ? "g, " : "", descending ? " DESC" : "", limit);
    assertThat(node.rowsInPages(random.nextInt(3, 40), sorted))
        .as(sorted)
        .isEqualTo(
            rows.stream()
                .sorted(
                    Comparator.comparing((Row row) -> groupFirst ? row.group() : 0)
                        .thenComparing(descending ? byPlace.reversed() : byPlace))
                .limit(limit)
                .map(row -> List.of(row.id()))
                .toList());
    assertThat(node.rowsInPages(17, "SELECT id" + from))
        .as(from)
        .containsExactlyInAnyOrderElementsOf(
            rows.stream().map(row -> List.<Object>of(row.id())).toList());

    TreeMap<Integer, Long> counts =
        rows.stream()
            .filter(row -> row.place() != NULL)
            .collect(Collectors.groupingBy(Row::place, TreeMap::new, Collectors.counting()));
    assertThat(node.rows("SELECT j, COUNT(*)" + from + " AND j IS NOT NULL GROUP BY j ORDER BY j"))
        .as(from)
        .isEqualTo(
            counts.keySet().stream().map(place -> List.of(at(place), counts.get(place))).toList());
    assertThat(node.rows("SELECT MIN(j), MAX(j), COUNT(DISTINCT j)" + from).get(0))
        .as(from)
        .containsExactly(
            counts.isEmpty() ? null : at(counts.firstKey()),
            counts.isEmpty() ? null : at(counts.lastKey()),
            (long) counts.size());
  }

  private record Filter(String sql, IntPredicate places) {}

  private Filter filter(int kind) {
    int one = random.nextInt(ASCENDING.size());
    int other = random.nextInt(ASCENDING.size());
    List<Integer> some = random.ints(6, 0, ASCENDING.size()).boxed().toList();
    return switch (kind) {
      case 0 -> new Filter("TRUE", place -> true);
      case 1 -> new Filter("j = " + literal(one), place -> place == one);
      case 2 -> new Filter("j <> " + literal(one), place -> place != NULL && place != one);
      case 3 -> new Filter("j > " + literal(one), place -> place > one);
      case 4 -> new Filter("j <= " + literal(one), place -> place != NULL && place <= one);
      case 5 ->
          new Filter(
              "j BETWEEN %s AND %s".formatted(literal(one), literal(other)),
              place -> place >= one && place <= other);
      case 6 ->
          new Filter(
              some.stream().map(JsonPathsTest::literal).collect(joining(", ", "j IN (", ")")),
              some::contains);
      default ->
          new Filter(
              "(j IS NULL OR j = " + literal(one) + ")", place -> place == NULL || place == one);
    };
  }

  private void write() {
    List<Row> rows =
        IntStream.range(0, 150)
            .filter(id -> random.nextBoolean())
            .mapToObj(id -> new Row(id, random.nextInt(3), random.nextInt(NULL, ASCENDING.size())))
            .toList();
    node.sql(
        rows.stream()
            .map(row -> "(%d, %d, %s)".formatted(row.id(), row.group(), literal(row.place())))
            .collect(joining(", ", "UPSERT INTO t (id, g, j) VALUES ", "")));
    rows.forEach(row -> model.put(row.id(), row));
    long gone = rows.get(random.nextInt(rows.size())).id();
    node.sql("DELETE FROM t WHERE id = ?", gone);
    model.remove(gone);
  }

  private String planOf(String rest) {
    return (String) node.rows("EXPLAIN SELECT id FROM t " + rest).get(0).get(0);
  }

  private void changeIndexes(UnaryOperator<Index> edit) {
    node.backend()
        .definitions()
        .change(
            catalog -> {
              Table table = catalog.table("default", "t");
              return Optional.of(
                  new CatalogChange.PutTable(
                      table.withIndexes(table.indexes().stream().map(edit).toList())));
            },
            ample());
  }

  private static Index asOfFirstRelease(Index index) {
    return new Index(
        index.id() + 2,
        index.name(),
        index.state(),
        index.goal(),
        index.layout(),
        null,
        0,
        null,
        false);
  }

  private static String literal(int place) {
    return place == NULL ? "NULL" : "JSON '" + ASCENDING.get(place) + "'";
  }

  private static JsonText at(int place) {
    return new JsonText(ASCENDING.get(place));
  }
}
