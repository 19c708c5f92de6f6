package dev.halite.stores.queries;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.sql.requests.CountRequest;
import dev.halite.sql.requests.StatementResult;
import dev.halite.stores.local.LocalNode;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** JSON paths in a search index give what a scan of the table gives, and read few rows. */
class PathIndexTest {
  private static final List<String> SCALARS =
      List.of(
          "1",
          "1.0",
          "1e0",
          "-0",
          "0",
          "0.0",
          "42",
          "-7.5",
          "0.30000000000000004",
          "0.3",
          "9007199254740993",
          "9007199254740992",
          "1e-20",
          "1e40",
          "true",
          "false",
          "null",
          "\"red\"",
          "\"42\"",
          "\"true\"",
          "\"\"",
          "\"réd\\n\"",
          "\"[1]\"",
          '"' + "r".repeat(300) + '"');
  private static final List<String> KEYS = List.of("a", "b", "0", "", "k".repeat(40));
  private static final List<String> CONSTANTS =
      List.of(
          "1",
          "0",
          "42",
          "0.3",
          "3e-1",
          "-7.5",
          "9007199254740993",
          "1e-20",
          "'red'",
          "'42'",
          "'1.0'",
          "'true'",
          "''",
          "'[1]'",
          "TRUE",
          "'" + "r".repeat(300) + "'");

  private final Random random = new Random(1);
  private final LocalNode node = new LocalNode(Instant.EPOCH);

  @AfterEach
  void close() {
    node.close();
  }

  @Test
  void anyTestOrGroupingOfAPathGivesWhatAScanGives() {
    node.sql("CREATE TABLE t (id BIGINT PRIMARY KEY, j JSON) PARTITIONS 1");
    node.sql("CREATE INDEX i USING SEARCH ON t (j) PARTITIONS 1");
    for (int write = 0; write < 1200; write++) {
      node.sql(
          "UPSERT INTO t VALUES (?, CAST(? AS JSON))",
          (long) random.nextInt(800),
          random.nextInt(20) == 0 ? null : json(0));
      if (write % 450 == 449) {
        node.restart();
      }
    }
    int matched = 0;
    for (int round = 0; round < 700; round++) {
      String query =
          round % 10 == 0
              ? "SELECT "
                  + path()
                  + ", COUNT(*) FROM t FORCE INDEX (%s) WHERE id > "
                  + random.nextInt(800)
                  + " GROUP BY 1 ORDER BY 1"
              : "SELECT id FROM t FORCE INDEX (%s) WHERE " + condition() + " ORDER BY id";
      List<List<Object>> expected = node.rows(query.replace("%s", "PRIMARY"));
      assertThat(node.rows(query.replace("%s", "i"))).as(query).isEqualTo(expected);
      matched += expected.isEmpty() ? 0 : 1;
    }
    assertThat(matched).isGreaterThan(350);
    node.counts =
        new CountRequest(true, List.of("j", "j->'a'", "j->'0'", "j->'a'->'b'", "j->>'b'"), 1000);
    assertThat(node.sql("SELECT id FROM t FORCE INDEX (i) LIMIT 0").facets())
        .isEqualTo(node.sql("SELECT id FROM t FORCE INDEX (PRIMARY) LIMIT 0").facets());
    node.counts = CountRequest.NONE;
    assertThat(node.rows("CHECK TABLE t").get(0).subList(1, 3)).containsOnly(0L);
  }

  @Test
  void equalityRangesElementsAndTextsReadOnlyTheirRows() {
    node.sql("CREATE TABLE t (id BIGINT PRIMARY KEY, j JSON) PARTITIONS 1");
    node.sql(
        "CREATE INDEX i USING SEARCH ON t (j->>'title'(type=text, analyzer=english)) PARTITIONS 1");
    for (long id = 0; id < 200; id++) {
      node.sql(
          "INSERT INTO t VALUES (?, CAST(? AS JSON))",
          id,
          "{\"code\":\"c%1$d\",\"size\":{\"ml\":%1$d},\"tags\":[\"t%1$d\",%1$d],\"key%1$d\":true,\"title\":\"mugs n%1$d\"}"
              .formatted(id));
    }
    for (String condition :
        List.of(
            "j->>'code' = 'c199'",
            "j->>'code' IN ('c199', 'x')",
            "j->>'code' LIKE 'c199%'",
            "j->'size'->'ml' > 198",
            "(j->'size'->>'ml')::INT >= 199",
            "JSON_VALUE(j, '$.size.ml') = '199'",
            "JSON_CONTAINS(j->'tags', 't199')",
            "JSON_CONTAINS(j->'tags', 199.0)",
            "j->'key199' = TRUE",
            "MATCH(j->>'title') AGAINST('\"mug n199\"')")) {
      StatementResult result =
          node.sql("SELECT id, HIGHLIGHT(j->>'title', 'mug') FROM t WHERE " + condition);
      assertThat(result.rows())
          .as(condition)
          .containsExactly(List.of(199L, "<mark>mugs</mark> n199"));
      assertThat(result.stats().rowsRead()).as(condition).isEqualTo(1);
    }
    assertThat(node.sql("SELECT j->>'code', COUNT(*) FROM t GROUP BY 1").stats().index())
        .isEqualTo("i");
  }

  @Test
  void anExpiredCellHasNoPaths() {
    node.sql(
        "CREATE TABLE t (id BIGINT PRIMARY KEY, FAMILY f (TTL = '1h', TYPE = JSON)) PARTITIONS 1");
    node.sql("CREATE INDEX i USING SEARCH ON t (f:j) PARTITIONS 1");
    for (long id = 0; id < 20; id++) {
      node.sql("INSERT INTO t (id, f:j) VALUES (?, JSON '{\"a\":1}')", id);
      node.advance(Duration.ofMinutes(id == 14 ? 40 : 0));
    }
    node.advance(Duration.ofMinutes(40));
    for (String query :
        List.of(
            "COUNT(*) FROM t FORCE INDEX (%s) WHERE f:j->'a' = 1",
            "COUNT(*) FROM t FORCE INDEX (%s) WHERE f:j->'a' IS NULL",
            "f:j->>'a', COUNT(*) FROM t FORCE INDEX (%s) GROUP BY 1 ORDER BY 1")) {
      assertThat(node.rows("SELECT " + query.replace("%s", "i")))
          .isEqualTo(node.rows("SELECT " + query.replace("%s", "PRIMARY")));
    }
    assertThat(node.rows("SELECT COUNT(*) FROM t WHERE f:j->'a' = 1")).containsExactly(List.of(5L));
  }

  private String condition() {
    String constant = pick(CONSTANTS);
    String path = path();
    String json = path.replace("->>", "->");
    String operand = constant.startsWith("'") && !constant.startsWith("'[") ? path : json;
    return switch (random.nextInt(9)) {
      case 0 -> "JSON_CONTAINS(%s, %s)".formatted(random.nextInt(3) == 0 ? "j" : json, constant);
      case 1 -> path + pick(List.of(" IS NULL", " IS NOT NULL"));
      case 2 ->
          "%s IN (%s, %s)".formatted(operand, constant, constant.equals("1") ? "42" : constant);
      case 3 ->
          "TRY_CAST(%s AS %s) > 0.3"
              .formatted(path, pick(List.of("DOUBLE", "INT", "DECIMAL(8,1)")));
      case 4 -> "NOT (%s)".formatted(condition());
      case 5 -> "(%s) %s (%s)".formatted(condition(), pick(List.of("AND", "OR")), condition());
      default ->
          operand + pick(List.of(" = ", " = ", " < ", " <= ", " > ", " >= ", " <> ")) + constant;
    };
  }

  private String path() {
    return "j"
        + (random.nextInt(3) == 0 ? "->'" + pick(KEYS) + "'" : "")
        + pick(List.of("->'", "->>'"))
        + pick(KEYS)
        + "'";
  }

  /** Some objects repeat a key. */
  private String json(int depth) {
    int kind = depth == 3 ? 0 : random.nextInt(depth == 0 ? 20 : 6);
    if (kind == 1) {
      return Stream.generate(() -> json(depth + 1))
          .limit(random.nextInt(4))
          .collect(joining(",", "[", "]"));
    } else if (depth == 0 ? kind == 0 : kind < 4) {
      return pick(SCALARS);
    }
    Stream<String> keys = Stream.generate(() -> pick(KEYS)).limit(random.nextInt(6));
    return (random.nextInt(10) == 0 ? keys : keys.distinct())
        .map(key -> '"' + key + "\":" + json(depth + 1))
        .collect(joining(",", "{", "}"));
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
