package dev.halite.server.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import dev.halite.server.testing.TestNode;
import java.util.List;

/** What releases store since 0.2, beside the {@link Sample}. */
final class SampleAdditions {
  private static final String STATEMENTS =
      """
      CREATE TABLE goods (id UUID PRIMARY KEY, name VARCHAR, attrs JSON) PARTITIONS 1 WITH (PLACEMENT = 'own');
      CREATE INDEX words USING SEARCH ON goods (name(type=text, analyzer=english), attrs) PARTITIONS 1
        WITH (SYNONYMS = 'couch, sofa');
      INSERT INTO goods VALUES ('00000000-0000-0000-0000-00000000000a', 'a red café sofa', '{"legs":4}'),
        ('00000000-0000-0000-0000-00000000000b', 'sofa, red', '{"legs":6}');
      CREATE VIEW sturdy AS SELECT name FROM goods WHERE attrs->'legs' > JSON '4';
      CREATE TABLE visits (kind VARCHAR, person INT) PARTITIONS 1;
      CREATE SOURCE feed ON visits WITH (KAFKA_TOPIC = 'visits')
        AS SELECT UPPER(type) AS kind, _value->'user'->'id' AS person WHERE type <> 'ping';
      CREATE TABLE bills (id INT, payer INT, note VARCHAR, PRIMARY KEY (hash32(payer), payer, id)) PARTITIONS 2
        WITH (KAFKA_TOPIC = 'bills', ENVELOPE = 'debezium', KEY_FORMAT = 'json');
      CREATE TABLE stock (id INT PRIMARY KEY, cents INT) PARTITIONS 1;
      UPSERT INTO stock VALUES (1, 250), (2, 1999);
      ALTER TABLE stock ALTER COLUMN cents TYPE DECIMAL(10,2) USING cents / 100.0
      """;

  private static final String ANSWERS =
      """
      SELECT id FROM goods WHERE MATCH(name) AGAINST('"red cafe"')
      [[00000000-0000-0000-0000-00000000000a]]
      SELECT COUNT(*) FROM goods WHERE MATCH(name) AGAINST('couch')
      [[2]]
      SELECT attrs->>'legs', COUNT(*) FROM goods FORCE INDEX (words) GROUP BY 1 ORDER BY 1
      [[4, 1], [6, 1]]
      SELECT * FROM sturdy
      [[sofa, red]]
      SELECT kind, person FROM visits
      [[CLICK, 7], [CLICK, 7]]
      SELECT * FROM bills ORDER BY id
      [[1, 20, moved], [2, 10, new]]
      SELECT * FROM stock ORDER BY id
      [[1, 2.50], [2, 19.99]]
      """;

  private SampleAdditions() {}

  static void write(DevFolder dev, TestNode node) {
    Sample.createTopics(dev, "visits", "bills");
    Splitter.on(';').split(STATEMENTS).forEach(node::sql);
    for (String type : List.of("click", "ping", "click")) {
      visit(dev, type);
    }
    changeBill(dev, "c", 1, 10, "new");
    changeBill(dev, "c", 2, 10, "new");
    changeBill(dev, "u", 1, 20, "moved");
    assertThat(node.freshRows("SELECT kind FROM visits")).hasSize(2);
    assertThat(node.freshRows("SELECT id FROM bills")).hasSize(2);
  }

  /** Changes nothing. */
  static void check(TestNode node) {
    Sample.assertAnswers(node, ANSWERS);
  }

  /** Shows that the mapping, the positions and the mirror's links to its rows are still there. */
  static void goOn(DevFolder dev, TestNode node) {
    node.sql("ALTER SOURCE feed ON visits RESUME");
    node.sql("ALTER SOURCE bills ON bills RESUME");
    visit(dev, "buy");
    changeBill(dev, "u", 1, 30, "moved again");

    assertThat(node.freshRows("SELECT kind FROM visits ORDER BY 1"))
        .hasToString("[[BUY], [CLICK], [CLICK]]");
    assertThat(node.freshRows("SELECT * FROM bills ORDER BY id"))
        .hasToString("[[1, 30, moved again], [2, 10, new]]");
  }

  private static void visit(DevFolder dev, String type) {
    dev.topics().produce("visits", "{\"type\": \"" + type + "\", \"user\": {\"id\": 7}}");
  }

  private static void changeBill(DevFolder dev, String operation, int id, int payer, String note) {
    String event =
        """
        {"op": "%s", "before": null, "after": {"id": %d, "payer": %d, "note": "%s"},
         "source": {"connector": "postgresql"}}
        """;
    dev.topics()
        .produce("bills", "{\"id\": " + id + "}", event.formatted(operation, id, payer, note));
  }
}
