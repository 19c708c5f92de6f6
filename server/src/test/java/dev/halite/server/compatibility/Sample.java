package dev.halite.server.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import dev.halite.server.testing.TestNode;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** A little of everything that Halite stores, and what it must answer a day later. */
final class Sample {
  static final Instant WRITTEN = Instant.parse("2026-12-01T00:00:00Z");
  static final Instant READ = WRITTEN.plus(Duration.ofDays(1));

  private static final String STATEMENTS =
      """
      CREATE DATABASE shop;
      CREATE TABLE shop.orders (store VARCHAR, id BIGINT, goods INT, price DECIMAL(8,2), note TEXT, at TIMESTAMP,
        PRIMARY KEY (hash32(store), store, id DESC)) PARTITIONS 2;
      CREATE INDEX beside ON shop.orders (price DESC) INCLUDE (note);
      CREATE INDEX hashed ON shop.orders (hash64(goods), goods) PARTITIONS 2;
      CREATE INDEX salted USING SEARCH ON shop.orders (store, goods, price, note(type=text, analyzer=english))
        PARTITION BY hash(store(salt_factor=1), goods(salt_factor=1)) PARTITIONS 4;
      CREATE INDEX timed USING SEARCH ON shop.orders (goods, at) PARTITION BY RANGE time(at) PARTITIONS 1
        WITH (RANGE_TIME_PARTITION_START = '14', RANGE_TIME_PARTITION_INTERVAL = '7', RANGE_TIME_PARTITION_TTL = '90');
      CREATE INDEX off ON shop.orders (note) WITH (indexState = DISABLED);
      UPSERT INTO shop.orders VALUES ('oslo', 1, 7, 2.50, 'red mugs', '2026-11-20 08:00:00'),
        ('oslo', 2, 8, 10, 'a blue plate', '2026-11-30 08:00:00'), ('lima', 3, 7, 0.99, 'running shoes', NULL),
        ('kyōto', 4, 9, 5, 'one red bowl', '2026-11-29 08:00:00'), ('quito', 5, 7, 1, 'red, and gone', NULL);
      UPDATE shop.orders SET goods = 7 WHERE store = 'kyōto' AND id = 4;
      DELETE FROM shop.orders WHERE store = 'quito' AND id = 5;

      CREATE TABLE cells (id SMALLINT, flag BOOLEAN, tiny TINYINT, wider INT, single FLOAT, wide DOUBLE, raw VARBINARY,
        day DATE, time TIME, doc JSON, dropped INT, FAMILY home (TYPE = VARCHAR, VERSIONS = 2),
        FAMILY brief (TYPE = INT, TTL = '12h'), PRIMARY KEY (hash8(id), id))
        PARTITIONS 1 WITH (TTL = '30d', CHANGE_TOPIC = 'changed');
      UPSERT INTO cells (id, flag, tiny, wider, single, wide, raw, day, time, doc, dropped, brief:x)
        VALUES (1, TRUE, -128, 70000, 0.5, -1.25, X'00FF', '1999-12-31', '23:59:58', '{"a":[1]}', 1, 1);
      UPSERT INTO cells (id, brief:x) VALUES (2, 1);
      UPSERT INTO cells (id, home:city, home:zip) VALUES (1, 'Oslo', '0150') USING TIMESTAMP 1796000000000;
      UPSERT INTO cells (id, home:city) VALUES (1, 'Lima') USING TIMESTAMP 1796000001000;
      DELETE home:zip FROM cells WHERE id = 1;
      ALTER TABLE cells DROP COLUMN dropped;
      ALTER TABLE cells ALTER COLUMN wider TYPE BIGINT;

      CREATE TABLE events (id INT PRIMARY KEY, revision INT, at TIMESTAMP) PARTITIONS 1
        WITH (VERSION_COLUMN = revision, TTL = '10d', TTL_COLUMN = at, KAFKA_TOPIC = 'events');
      CREATE SOURCE avro ON events WITH (KAFKA_TOPIC = 'avro', VALUE_FORMAT = 'avro')
      """;

  private static final String SCHEMA =
      "{\"type\":\"record\",\"name\":\"e\",\"fields\":[{\"name\":\"id\",\"type\":\"int\"}]}";

  private static final String ANSWERS =
      """
      SHOW DATABASES
      [[default], [shop]]
      SELECT * FROM shop.orders WHERE store = 'oslo' ORDER BY id
      [[oslo, 1, 7, 2.50, red mugs, 2026-11-20T08:00:00Z], [oslo, 2, 8, 10.00, a blue plate, 2026-11-30T08:00:00Z]]
      SELECT id FROM shop.orders WHERE store IN ('lima', 'kyōto', 'quito') ORDER BY id
      [[3], [4]]
      SELECT note FROM shop.orders FORCE INDEX (beside) WHERE price > 2 ORDER BY price DESC
      [[a blue plate], [one red bowl], [red mugs]]
      SELECT id FROM shop.orders FORCE INDEX (hashed) WHERE goods = 7 ORDER BY id
      [[1], [3], [4]]
      SELECT id FROM shop.orders FORCE INDEX (salted) WHERE store = 'kyōto' AND goods = 7
      [[4]]
      SELECT id FROM shop.orders WHERE MATCH(note) AGAINST('red run') ORDER BY id
      [[1], [3], [4]]
      SELECT goods, SUM(price) FROM shop.orders FORCE INDEX (salted) GROUP BY goods ORDER BY goods
      [[7, 8.49], [8, 10.00]]
      SELECT id FROM shop.orders FORCE INDEX (timed) WHERE at > '2026-11-25 00:00:00' ORDER BY at
      [[4], [2]]
      SELECT * FROM cells
      [[1, true, -128, 70000, 0.5, -1.25, AP8=, 1999-12-31, 23:59:58, {"a":[1]}, {"city":"Lima"}, null]]
      SELECT _ts, _value FROM CELLS(cells) WHERE id = 1 AND _family = 'home'
      [[1796000001000, "Lima"], [1796000000000, "Oslo"]]
      SHOW COLUMNS FROM cells FAMILY home
      [[city, 1]]
      SELECT id, revision FROM events ORDER BY id
      [[1, 5], [4, null]]
      """;

  private Sample() {}

  static void write(DevFolder dev, TestNode node) {
    createTopics(dev, "events", "avro", "changed");
    dev.registry().register("avro-value", SCHEMA);
    Splitter.on(';').split(STATEMENTS).forEach(node::sql);
    produce(dev, "{'id': 1, 'revision': 5}");
    produce(dev, "{'id': 2, 'revision': 5}");
    produce(dev, "{'id': 3, 'at': '2026-11-21T12:00:00Z'}");
    produce(dev, "no JSON");
    dev.topics().produce("avro", avro(4));
    assertThat(node.freshRows("SELECT id FROM events")).hasSize(4);
    node.sql("DELETE FROM events WHERE id = 2");
    new SampleDocuments(node).write();
  }

  /** Changes nothing. */
  static void check(TestNode node) {
    assertAnswers(node, ANSWERS);
    assertIndexesMatch(node);
    new SampleDocuments(node).check();
  }

  /** Writes on top of the sample, which shows tombstones, positions and old index entries. */
  static void goOn(DevFolder dev, TestNode node) {
    node.sql(
        "UPSERT INTO shop.orders (store, id, goods) VALUES ('quito', 5, 7) USING TIMESTAMP 1000");
    node.sql("UPDATE shop.orders SET goods = 8, price = 1 WHERE store = 'oslo' AND id = 1");
    node.sql("ALTER SOURCE events ON events RESUME");
    node.sql("ALTER SOURCE avro ON events RESUME");
    produce(dev, "{'id': 2, 'revision': 4}");
    dev.topics().produce("avro", avro(5));

    assertThat(node.sql("SELECT id FROM shop.orders WHERE goods = 7 ORDER BY id").rows())
        .hasToString("[[3], [4]]");
    assertThat(node.freshRows("SELECT id FROM events ORDER BY id")).hasToString("[[1], [4], [5]]");
    assertThat(node.sql("SHOW SOURCES").rows())
        .as("the name, and records accepted and rejected")
        .map(source -> source.get(0) + " " + source.subList(5, 7))
        .contains("events [4, 1]", "avro [2, 0]");
    assertIndexesMatch(node);
    new SampleDocuments(node).goOn();
  }

  /** The broker's clock must take nothing from an archive's topics. */
  static void createTopics(DevFolder dev, String... topics) {
    for (String topic : topics) {
      dev.topics().create(topic, 1, Map.of("retention.ms", "-1"));
    }
  }

  /** {@code answers} has each query, and on the next line its rows. */
  static void assertAnswers(TestNode node, String answers) {
    for (List<String> pair : Lists.partition(answers.lines().toList(), 2)) {
      assertThat(node.sql(pair.get(0)).rows()).as(pair.get(0)).hasToString(pair.get(1));
    }
  }

  private static void assertIndexesMatch(TestNode node) {
    assertThat(node.sql("CHECK TABLE shop.orders").rows())
        .map(index -> index.subList(0, 3).toString())
        .contains("[beside, 0, 0]", "[hashed, 0, 0]", "[salted, 0, 0]", "[timed, 0, 0]");
  }

  private static void produce(DevFolder dev, String singleQuoted) {
    dev.topics().produce("events", singleQuoted.replace('\'', '"'));
  }

  /** The registry's first schema, and a small number in Avro's zigzag form. */
  private static byte[] avro(int id) {
    return new byte[] {0, 0, 0, 0, 1, (byte) (2 * id)};
  }
}
