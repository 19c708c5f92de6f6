package dev.halite.stores.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A source's AS SELECT, from the statement to the stored rows. */
class MappingTest {
  private static final long NOW = 1_700_000_000_000L;
  private static final String UNCHANGED = "'__debezium_unavailable_value'";

  @AutoClose private final LocalNode node = new LocalNode(Instant.ofEpochMilli(NOW));

  private LocalSource create(String columns, String options, String select) {
    node.sql("CREATE TABLE t (" + columns + ") PARTITIONS 2");
    node.sql("CREATE SOURCE s ON t WITH (KAFKA_TOPIC = 'x'" + options + ") AS " + select);
    return node.source("t");
  }

  private String rows() {
    return node.rows("SELECT * FROM t ORDER BY 1").toString();
  }

  private static String update(String after) {
    return "{'op': 'u', 'after': {" + after + "}}";
  }

  /** The independent answer is the same expression in a query, over the events stored as JSON. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "UPPER($s)",
        "$n * 2 + $m",
        "$n / 4",
        "CAST($m AS INT)",
        "TRY_CAST($s AS BIGINT)",
        "COALESCE($m, $n, 0)",
        "$n > $m",
        "$s <> 'a'",
        "$n BETWEEN 1 AND 5",
        "$s IN ('a', '12')",
        "$o->>'k'",
        "$o->'list'->>1",
        "JSON_VALUE($o, '$.list[0]')",
        "JSON_LENGTH($o->'list')",
        "JSON_TYPE($m)",
        "JSON_CONTAINS($o->'list', 2)",
        "CASE WHEN $b THEN $s ELSE 'no' END",
        "$o IS NULL",
        "DATE_TRUNC('day', $t)",
        "DATE($t)",
        "$t::TIMESTAMP",
        "$t AT TIME ZONE 'Europe/Oslo'",
        "$t - TIMESTAMP '2026-03-01'",
        "TO_CHAR($t::TIMESTAMPTZ, 'Mon DD')",
        "$s ~ '^[a-z]'",
        "$t + INTERVAL '1' HOUR",
        "JSON_OBJECT('s', $s, 'o', $o)",
        "LENGTH($o)"
      })
  void anExpressionGivesWhatItGivesInAQuery(String template) {
    LocalSource source =
        create(
            "id INT PRIMARY KEY, event JSON, result VARCHAR",
            "",
            "SELECT id, _value AS event, CAST("
                + template.replaceAll("\\$(\\w)", "$1")
                + " AS VARCHAR) AS result");
    Random random = new Random(1);
    Map<String, List<String>> choices =
        new TreeMap<>(
            Map.of(
                "s",
                List.of("'a'", "'12'", "'é😀'", "''", "7"),
                "n",
                List.of("1", "5", "-3", "2.50", "1e1", "'4'"),
                "m",
                List.of("0", "3", "2.75"),
                "b",
                List.of("true", "false"),
                "t",
                List.of(
                    "'2026-03-02T09:15:00Z'",
                    "'2026-03-02 23:30:00+02:00'",
                    "'2026-03-02'",
                    "1772442900000"),
                "o",
                List.of(
                    "{'k': 'v', 'list': [1, 2]}",
                    "{'k': 1.50, 'list': []}",
                    "{'k': {'x': true}, 'list': ['a', null]}",
                    "[1]",
                    "'text'")));
    for (int id = 0; id < 60; id++) {
      StringBuilder event = new StringBuilder("{'id': " + id);
      choices.forEach(
          (name, values) -> {
            int choice = random.nextInt(values.size() + 2);
            if (choice <= values.size()) {
              event.append(
                  ", '%s': %s"
                      .formatted(name, choice == values.size() ? "null" : values.get(choice)));
            }
          });
      source.read(0, LocalSource.record(NOW, null, event + "}"));
    }
    source.stores().settle();
    assertThat(node.rows("SELECT event, result FROM t ORDER BY id"))
        .hasSize(60)
        .anyMatch(row -> row.get(1) != null)
        .isEqualTo(
            node.rows(
                "SELECT event, CAST("
                    + template.replaceAll("\\$(\\w)", "(event->'$1')")
                    + " AS VARCHAR) FROM t ORDER BY id"));
  }

  @Test
  void anIntervalIsWrittenAsItsText() {
    create("id INT PRIMARY KEY, took VARCHAR", "", "SELECT id, b::TIMESTAMP - a::TIMESTAMP AS took")
        .apply(0, NOW, "1", "{'id': 1, 'a': '2026-03-01', 'b': '2026-03-02T01:00:00Z'}");
    assertThat(rows()).isEqualTo("[[1, 1 day 01:00:00]]");
  }

  @Test
  void theRecordsPartsAndTheEventsFieldsAreRead() {
    LocalSource source =
        create(
            "place VARCHAR, sent TIMESTAMP, sender INT, tenant VARCHAR, batch VARCHAR, city"
                + " VARCHAR, whole BOOLEAN",
            ", VALUE_PATH = 'data'",
            "SELECT _partition || '/' || _offset || '/' || NAME AS place, _timestamp AS sent,"
                + " _key->'id' AS sender, _headers->>'tenant' AS tenant, _value->>'id' AS batch,"
                + " buyer.city AS city, a = b AS whole WHERE name <> 'ping'");
    source.apply(
        3,
        NOW,
        "{'id': 8}",
        "{'id': 'e1', 'data': [{'name': 'ping'}, {}, {'name': 'x', 'buyer': {'city': 'Oslo'}, 'a':"
            + " 10, 'b': 10.0}]}",
        "tenant",
        "acme");
    assertThat(rows()).isEqualTo("[[3/0/x, 2023-11-14T22:13:20Z, 8, acme, e1, Oslo, true]]");
  }

  @Test
  void anAbsentFieldKeepsItsCellAndAStarKeepsTheOtherFields() {
    LocalSource source =
        create("id INT PRIMARY KEY, a VARCHAR, b VARCHAR", "", "SELECT *, UPPER(a) AS a");
    source.apply(0, NOW, null, "{'id': 1, 'a': 'x', 'b': 'y'}");
    source.apply(0, NOW, null, "{'id': 1, 'b': 'z'}");
    assertThat(rows()).isEqualTo("[[1, X, z]]");
    source.apply(0, NOW, null, "{'id': 1, 'a': null}");
    assertThat(rows()).isEqualTo("[[1, null, z]]");
  }

  @Test
  void aTombstoneFindsItsRowThroughTheMapping() {
    LocalSource source = create("id VARCHAR PRIMARY KEY, n INT", "", "SELECT UPPER(code) AS id, n");
    source.apply(0, NOW, "a", "{'n': 1}");
    source.apply(0, NOW, "b", "{'code': 'b', 'n': 2}");
    source.apply(0, NOW, "c", "{'code': 'c', 'n': 3}");
    source.apply(0, NOW, "b", null);
    source.apply(0, NOW, "{'code': 'c'}", null);
    assertThat(rows()).isEqualTo("[[A, 1]]");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"tenant = 'a'", "n > 0 AND _key->>'tenant' = 'a' AND _offset IS NOT NULL"})
  void aTombstoneWhoseKeyTheFilterExcludesDeletesNothing(String filter) {
    LocalSource source = create("id INT PRIMARY KEY, n INT", "", "SELECT id, n WHERE " + filter);
    source.apply(0, NOW, "{'tenant': 'a', 'id': 1}", "{'tenant': 'a', 'id': 1, 'n': 1}");
    source.apply(0, NOW, "{'tenant': 'a', 'id': 2}", "{'tenant': 'a', 'id': 2, 'n': 2}");
    source.apply(0, NOW, "{'tenant': 'a', 'id': 3}", "{'tenant': 'a', 'id': 3, 'n': 3}");
    source.apply(0, NOW, "{'tenant': 'b', 'id': 1}", null);
    source.apply(0, NOW, "{'tenant': 'a', 'id': 2}", null);
    assertThat(rows()).isEqualTo("[[1, 1], [3, 3]]");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "COALESCE(nick, u.name) || '!'",
        "CONCAT(u->'name', '!')",
        "CONCAT_WS('', CASE WHEN nick IS NULL THEN u.name ELSE nick END, nick, '!')"
      })
  void textIsJoinedWithoutItsQuotes(String expression) {
    LocalSource source = create("joined VARCHAR", "", "SELECT " + expression + " AS joined");
    source.apply(0, NOW, null, "{'u': {'name': 'Ann'}}");
    assertThat(rows()).isEqualTo("[[Ann!]]");
  }

  @Test
  void theRecordsKeyNeverStandsInForAComputedOne() {
    LocalSource source =
        create("id BIGINT PRIMARY KEY", "", "SELECT COALESCE(_value->'user'->'id', NULL) AS id");
    assertThat(source.decode("5", "{}").toString()).contains("Rejected", "Key column id");
    node.sql("ALTER SOURCE s ON t AS SELECT _offset AS id");
    assertThat(source.decode("0", null).toString()).contains("Rejected", "Key column id");
  }

  @Test
  void anExpressionThatFailsIsItsRecordsError() {
    LocalSource source = create("n INT", "", "SELECT n + 1 AS n WHERE CAST(m AS INT) > 0");
    assertThat(source.decode(null, "{'n': 'x', 'm': 1}").toString())
        .contains("Rejected", "The mapping of n", "'x'");
    assertThat(source.decode(null, "{'n': 1, 'm': 'y'}").toString())
        .contains("Rejected", "WHERE", "'y'");
    node.sql("ALTER SOURCE s ON t AS SELECT LENGTH(LPAD(n, 16000000)) AS n");
    assertThat(source.decode(null, Collections.nCopies(100, "{'n': 'x'}").toString()).toString())
        .contains("Rejected", "steps");
  }

  @ParameterizedTest
  @ValueSource(strings = {"id", "id + 100"})
  void aMirroredRowLeavesAndEntersWithTheFilter(String key) {
    LocalSource source =
        create(
            "k INT PRIMARY KEY, size INT, op VARCHAR",
            ", ENVELOPE = 'debezium'",
            "SELECT " + key + " AS k, LENGTH(notes) AS size, _value->>'op' AS op WHERE open");
    String stored = "[[" + (key.equals("id") ? 0 : 100) + ", 5, u]]";
    source.apply(0, NOW, "{'id': 0}", update("'id': 0, 'open': true, 'notes': 'large'"));
    source.apply(0, NOW, "{'id': 0}", update("'id': 0, 'open': true, 'notes': " + UNCHANGED));
    assertThat(rows()).isEqualTo(stored);
    source.apply(0, NOW, "{'id': 0}", update("'id': 0, 'open': false, 'notes': " + UNCHANGED));
    assertThat(rows()).isEqualTo("[]");

    source.apply(0, NOW, "{'id': 0}", update("'id': 0, 'open': true, 'notes': " + UNCHANGED));
    assertThat(rows()).isEqualTo("[]");
    assertThat(source.stores().refused)
        .singleElement()
        .asString()
        .contains("REPLICA IDENTITY FULL", "size");

    source.apply(0, NOW, "{'id': 0}", update("'id': 0, 'open': true, 'notes': 'again'"));
    assertThat(rows()).isEqualTo(stored);
    source.apply(0, NOW, "{'id': 0}", "{'op': 'd', 'before': {'id': 0}}");
    assertThat(rows()).isEqualTo("[]");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT id AS k WHERE notes LIKE 'a%'",
        "SELECT id AS k WHERE notes->>'a' IS NULL",
        "SELECT LENGTH(notes) AS k",
        "SELECT id AS k WHERE LENGTH(_value) > 0"
      })
  void aFilterOrAKeyThatNeedsAnUnchangedValuePauses(String select) {
    LocalSource source = create("k INT PRIMARY KEY", ", ENVELOPE = 'debezium'", select);
    source.edit(old -> old.with(old.traits().withLinks()));
    assertThat(source.decode("{'id': 1}", update("'id': 1, 'notes': " + UNCHANGED)).toString())
        .contains("Paused", "REPLICA IDENTITY FULL");
  }

  @Test
  void theDefinitionFollowsItsColumnsAndCanBeRunAgain() {
    LocalSource source =
        create("a INT, b INT, c INT", "", "SELECT a, x + 1 AS b, y c WHERE z -- why\n IS NULL");
    node.sql("ALTER TABLE t RENAME b TO d");
    node.sql("ALTER TABLE t DROP c");
    source.apply(0, NOW, null, "{'a': 1, 'x': 2, 'y': 3}");
    assertThat(rows()).isEqualTo("[[1, 3]]");

    List<List<Object>> statements = node.rows("SHOW CREATE TABLE t");
    assertThat(statements.get(1).get(0)).asString().contains("AS SELECT a, x + 1 AS d WHERE z");
    node.sql("DROP TABLE t");
    statements.forEach(statement -> node.sql((String) statement.get(0)));
    assertThat(node.rows("SHOW CREATE TABLE t")).isEqualTo(statements);
    node.sql("ALTER SOURCE s ON t AS SELECT *");
    assertThat(node.rows("SHOW CREATE TABLE t").get(1))
        .containsExactly("CREATE SOURCE s ON t WITH (KAFKA_TOPIC = 'x');");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
"""
SELECT x AS amuont | Did you mean amount
SELECT x + 1 | Add AS
SELECT amount, x AS AMOUNT | twice
SELECT 'many' AS amount | does not fit INT
SELECT x AS _rowid | hidden id
SELECT SUM(x) AS amount | aggregate
SELECT amount WHERE at < NOW() | _timestamp
SELECT amount WHERE at < CURRENT_DATE | _timestamp
SELECT amount WHERE MATCH(a) AGAINST('x') | LIKE
SELECT _value.x AS amount | arrow
SELECT amount FROM raw | other clauses
SELECT amount LIMIT 1 | other clauses
SELECT data.* | VALUE_PATH
SELECT amount WHERE x = LPAD('', 300000) | limit
""")
  void aFaultyMappingIsRefused(String select, String message) {
    assertThatThrownBy(() -> create("amount INT", "", select)).hasMessageContaining(message);
    assertThat(node.source("t").table().sources()).isEmpty();
  }

  @Test
  void aMappingTakesNoParameters() {
    create("a INT", "", "SELECT a");
    assertThatThrownBy(() -> node.sql("ALTER SOURCE s ON t AS SELECT ? AS a", 1L))
        .hasMessageContaining("no ? marks");
  }
}
