package dev.halite.stores.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.halite.config.catalog.CatalogChange;
import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Field;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.plan.mutations.Mutation;
import dev.halite.serdes.events.DecodeResult;
import dev.halite.stores.layout.CopyLedger;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tables change their partitions, keys and types on the real stores, while rows are written. */
class LayoutChangeTest {
  private static final Instant START = Instant.parse("2024-06-10T00:00:00Z");
  private static final long NOW = START.toEpochMilli();

  private final LocalNode node = new LocalNode(START);

  /** The model of a row. Its code is unique. */
  private record Item(long shop, long code, Long n, String tag) {}

  private final NavigableMap<Long, Item> model = new TreeMap<>();

  @AfterEach
  void close() {
    node.close();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void everyLayoutEndsAsTheModel(int seed) {
    Random random = new Random(seed);
    node.sql(
        "CREATE TABLE t (id INT PRIMARY KEY, shop INT, code INT, n INT, FAMILY f (TYPE ="
            + " 'VARCHAR')) PARTITIONS 3");
    node.sql("CREATE INDEX beside ON t (n)");
    node.sql("CREATE INDEX hashed ON t (hash8(shop), shop) INCLUDE (n) PARTITIONS 2");
    node.sql("CREATE INDEX search USING SEARCH ON t (n, code, f:tag) PARTITIONS 1");
    List<String> alterations =
        new ArrayList<>(
            List.of(
                "SET PARTITIONS 1",
                "SET PARTITIONS 4",
                "SET PRIMARY KEY (hash32(shop), shop, id DESC)",
                "SET PRIMARY KEY (code)",
                "SET PRIMARY KEY (shop, code)",
                "ALTER COLUMN n TYPE BIGINT",
                "ALTER COLUMN code TYPE SMALLINT"));
    Collections.shuffle(alterations, random);
    for (String alteration : alterations) {
      IntStream.range(0, 30).forEach(unused -> write(random));
      node.sql("ALTER TABLE t " + alteration + " ASYNC");
      LocalLayoutChange change = LocalLayoutChange.of(node, "t");
      for (int turn = 0; turn < 60; turn++) {
        write(random);
        if (random.nextInt(8) == 0) {
          change.step(change.origin(), 50);
        } else if (random.nextInt(4) == 0) {
          change.tables().of(change.origin()).deliver(random.nextInt(change.origin().partitions()));
          change.tables().of(change.target()).settle();
        }
      }
      if (alteration.equals("SET PRIMARY KEY (code)")) {
        node.rebuild();
      }
      change.finish();
      change.tables().apply(new CatalogChange.DropTable(change.change().originId()));
      assertThat(node.rows("SHOW ALTERATIONS"))
          .containsExactly(Arrays.asList("t", alteration, "DONE", 1.0, null));
      assertThat(
              node.rows("SELECT id, shop, code, n, f:tag FROM t FORCE INDEX (PRIMARY) ORDER BY id"))
          .as(alteration)
          .isEqualTo(
              model.entrySet().stream()
                  .map(
                      row ->
                          Arrays.<Object>asList(
                              row.getKey(),
                              row.getValue().shop(),
                              row.getValue().code(),
                              row.getValue().n(),
                              row.getValue().tag()))
                  .toList());
      assertThat(node.rows("CHECK TABLE t"))
          .hasSize(3)
          .allSatisfy(index -> assertThat(index.subList(1, 3)).containsOnly(0L));
    }
  }

  /** Few codes are free, so rows often take the new key that another has just left. */
  private void write(Random random) {
    long id = random.nextInt(20);
    long code =
        random
            .longs(0, 23)
            .filter(free -> model.values().stream().noneMatch(item -> item.code() == free))
            .findFirst()
            .orElseThrow();
    Item old = model.get(id);
    Table table = node.source("t").table();
    int choice = random.nextInt(4);
    if (old == null) {
      Item item =
          new Item(random.nextInt(3), code, random.nextBoolean() ? null : 0L, "tag " + code);
      node.sql(
          "INSERT INTO t (id, shop, code, n, f:tag) VALUES (?, ?, ?, ?, ?)",
          id,
          item.shop(),
          code,
          item.n(),
          item.tag());
      model.put(id, item);
    } else if (choice == 0) {
      node.sql("DELETE FROM t WHERE id = ?", id);
      model.remove(id);
    } else if (choice == 1
        || table.key().fields().size() > 1
        || table.key().positionOf(new Field.Declared(1)) < 0) {
      node.sql("UPDATE t SET n = COALESCE(n, 0) + 1, f:tag = NULL WHERE id = ?", id);
      model.put(id, new Item(old.shop(), old.code(), old.n() == null ? 1 : old.n() + 1, null));
    } else {
      Item item = new Item(random.nextInt(3), code, old.n(), old.tag());
      node.sql("UPDATE t SET shop = ?, code = ? WHERE id = ?", item.shop(), code, id);
      model.put(id, item);
    }
  }

  @Test
  void versionsAndTombstonesCarryOver() {
    node.sql(
        "CREATE TABLE t (a INT, b INT, n INT, PRIMARY KEY (a, b)) PARTITIONS 2 WITH (VERSIONS ="
            + " 3)");
    node.sql("UPSERT INTO t VALUES (1, 1, 150), (2, 2, 5), (1, 3, 5) USING TIMESTAMP ?", NOW - 30);
    node.sql("UPSERT INTO t VALUES (1, 1, 250) USING TIMESTAMP ?", NOW - 20);
    node.sql("DELETE FROM t WHERE (a = 2 AND b = 2) OR (a = 1 AND b = 3)");
    node.sql("ALTER TABLE t ALTER COLUMN n TYPE DECIMAL(5,2) USING n / 100.0");
    node.sql("ALTER TABLE t ALTER COLUMN a TYPE VARCHAR");
    node.sql("ALTER TABLE t SET PRIMARY KEY (a)");
    node.sql("UPSERT INTO t VALUES ('2', 2, 9) USING TIMESTAMP ?", NOW - 10);
    assertThat(node.rows("SELECT a, b, n, WRITETIME(n) FROM t"))
        .containsExactly(List.of("1", 1L, new BigDecimal("2.50"), NOW - 20));
    assertThat(node.rows("SELECT _ts, CAST(_value AS DOUBLE) FROM CELLS(t) WHERE _qualifier = 'n'"))
        .containsExactly(List.of(NOW - 20, 2.5), List.of(NOW - 30, 1.5));
  }

  @Test
  void aLossFailsTheChangeAndIsNamed() {
    node.sql("CREATE TABLE t (id INT PRIMARY KEY, code VARCHAR, gap INT) PARTITIONS 2");
    node.sql("UPSERT INTO t VALUES (1, '7', 1), (2, '7', NULL), (3, 'x9', 3)");
    List<List<Object>> definition = node.rows("SHOW CREATE TABLE t");
    Map.of(
            "SET PRIMARY KEY (code)",
            "would both have the key ('7')",
            "SET PRIMARY KEY (gap)",
            "Row (2): Key column gap would be NULL",
            "ALTER COLUMN code TYPE INT",
            "Row (3): Column code: 'x9' does not fit INT",
            "ALTER COLUMN id TYPE INT USING id % 2",
            "would both have the key (1)")
        .forEach(
            (alteration, example) ->
                assertThatThrownBy(() -> node.sql("ALTER TABLE t " + alteration))
                    .hasFieldOrPropertyWithValue("code", ErrorCode.INVALID_VALUE)
                    .hasMessageContaining(example));
    assertThat(node.rows("SHOW CREATE TABLE t")).isEqualTo(definition);

    node.sql("ALTER TABLE t SET PRIMARY KEY (code, id) ASYNC");
    LocalLayoutChange change = LocalLayoutChange.of(node, "t");
    change.step(change.origin(), 1 << 20);
    node.sql("UPSERT INTO t (id, gap) VALUES (4, 4)");
    change.finish();
    assertThat(node.rows("SHOW ALTERATIONS FROM t").get(0).toString())
        .contains("FAILED", "Row (4)");

    node.sql(
        "ALTER TABLE t ALTER COLUMN code TYPE INT USING COALESCE(TRY_CAST(code AS INT), gap * 10)");
    assertThat(node.rows("SELECT code FROM t ORDER BY id").toString())
        .isEqualTo("[[7], [7], [30], [40]]");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SET PARTITIONS 3",
        "SET PRIMARY KEY (shop, id)",
        "ALTER COLUMN n TYPE SMALLINT",
        "ALTER COLUMN id TYPE BIGINT"
      })
  void writesThatMeetTheSealReachTheSuccessor(String alteration) {
    node.sql(
        "CREATE TABLE t (id INT PRIMARY KEY, shop INT, n INT) PARTITIONS 2 WITH (KAFKA_TOPIC ="
            + " 'in')");
    node.sql("UPSERT INTO t VALUES (1, 1, 10), (2, 2, 20), (3, 3, 30), (4, 4, 40)");
    node.sql("ALTER TABLE t " + alteration + " ASYNC");
    LocalLayoutChange change = LocalLayoutChange.of(node, "t");
    node.source("t").read(0, LocalSource.record(NOW, null, "{'id': 9, 'shop': 9, 'n': 1}"));
    Mutation late =
        ((DecodeResult.Accepted) node.source("t").decode(null, "{'id': 6, 'shop': 6, 'n': 60}"))
            .mutations()
            .get(0);
    change.seal();
    node.sql("UPDATE t SET n = n + id WHERE n < 25");
    node.sql("DELETE FROM t WHERE id = 3");
    node.sql(
        "INSERT INTO t VALUES (4, 4, 4), (5, 5, 50) ON CONFLICT DO UPDATE SET n = t.n +"
            + " EXCLUDED.n");
    node.sql("UPSERT INTO t (id, n) VALUES (9, 90)");
    node.stores("t").send(late);
    assertThat(node.rows("SELECT SUM(n) FROM t")).containsExactly(List.of(101L));
    node.restart();
    change.finish();
    assertThat(node.rows("SELECT id, shop, n FROM t ORDER BY id").toString())
        .isEqualTo("[[1, 1, 11], [2, 2, 22], [4, 4, 44], [5, 5, 50], [6, 6, 60], [9, 9, 90]]");
  }

  @Test
  void theCopyGetsColumnsThatAreAddedOrWidenedMeanwhile() {
    node.sql("CREATE TABLE t (id INT PRIMARY KEY, a INT, b INT) PARTITIONS 1");
    node.sql("ALTER TABLE t SET PRIMARY KEY (a) ASYNC");
    node.sql("ALTER TABLE t ADD COLUMN c INT");
    node.sql("ALTER TABLE t ALTER COLUMN b TYPE VARCHAR");
    node.sql("UPSERT INTO t VALUES (1, 2, 'x', 4)");
    LocalLayoutChange.of(node, "t").finish();
    assertThat(node.rows("SELECT * FROM t")).containsExactly(List.of(1L, 2L, "x", 4L));

    node.sql("ALTER TABLE t SET PRIMARY KEY (c) ASYNC");
    node.sql("ALTER TABLE t ALTER COLUMN c TYPE BIGINT");
    assertThat(node.rows("SHOW ALTERATIONS").toString()).contains("FAILED", "c was widened");
  }

  @Test
  void aRetypedKeyIsTakenBackAndPublishedAgain() {
    node.sql("CREATE TABLE t (id INT PRIMARY KEY, n INT) PARTITIONS 1 WITH (CHANGE_TOPIC = 'out')");
    node.sql("UPSERT INTO t VALUES (1, 5)");
    node.sql("ALTER TABLE t SET PARTITIONS 2");
    LocalTable former = node.stores("t");
    node.sql("ALTER TABLE t ALTER COLUMN id TYPE VARCHAR");
    assertThat(former.published).containsExactly(Arrays.asList(List.of(1L), null));
    assertThat(node.stores("t").published).containsExactly(List.of(List.of("1"), List.of("1", 5L)));
  }

  @Test
  void aCopyFailsIfKafkaHasLostSomeOfItsRecords() {
    node.sql("CREATE TABLE t (id INT PRIMARY KEY) PARTITIONS 1");
    node.sql("ALTER TABLE t SET PARTITIONS 2 ASYNC");
    LocalLayoutChange change = LocalLayoutChange.of(node, "t");
    change.tables().apply(new CatalogChange.ResumePool(change.target().id()));
    assertThat(node.rows("SHOW ALTERATIONS").toString()).contains("FAILED", "lost records");
  }

  @Test
  void aHolderOfAKeyHasTheDocumentedBytes() {
    assertThat(new CopyLedger.Holder("(7)", 0).encode()).asHexString().isEqualTo("010003283729");
  }

  @Test
  void aKeylessTableKeepsEqualRowsAndCanGetAKey() {
    node.sql("CREATE TABLE t (a INT, b INT) PARTITIONS 1");
    node.sql("INSERT INTO t VALUES (1, 1), (1, 1), (2, 2)");
    node.sql("ALTER TABLE t SET PARTITIONS 3");
    assertThatThrownBy(() -> node.sql("ALTER TABLE t SET PRIMARY KEY (a)"))
        .hasMessageContaining("both have the key (1)");
    node.sql("DELETE FROM t WHERE a = 1");
    node.sql("ALTER TABLE t SET PRIMARY KEY (a)");
    node.sql("UPSERT INTO t VALUES (2, 3)");
    assertThat(node.rows("SELECT * FROM t")).containsExactly(List.of(2L, 3L));
    assertThatThrownBy(() -> node.sql("SELECT _rowid FROM t")).isInstanceOf(HaliteException.class);
  }

  @Test
  void aCursorGoesOnAcrossTheSwap() {
    node.sql("CREATE TABLE t (id INT PRIMARY KEY) PARTITIONS 1");
    node.sql("INSERT INTO t VALUES (1), (2), (3)");
    String cursor = node.page(2, null, "SELECT id FROM t ORDER BY id").cursor();
    node.sql("ALTER TABLE t SET PARTITIONS 2");
    assertThat(node.page(2, cursor, "SELECT id FROM t ORDER BY id").rows())
        .containsExactly(List.of(3L));
  }

  @Test
  void aMirrorKeepsItsTruncateAndItsLinksInOtherPartitions() {
    node.sql(
        "CREATE TABLE t (id INT, code INT PRIMARY KEY) PARTITIONS 1 WITH (KAFKA_TOPIC = 'in',"
            + " ENVELOPE = 'debezium')");
    LocalSource mirror = node.source("t");
    String event = "{'op': '%s', 'before': null, 'after': %s, 'source': {'lsn': %d}}";
    mirror.apply(0, NOW, null, event.formatted("t", "null", 10));
    for (int id = 1; id <= 6; id++) {
      mirror.apply(
          0,
          NOW,
          LocalSource.key(id),
          event.formatted("c", "{'id': %d, 'code': %d}".formatted(id, -id), 10 + id));
    }
    node.sql("ALTER TABLE t SET PARTITIONS 4");
    mirror.apply(1, NOW, LocalSource.key(7), event.formatted("c", "{'id': 7, 'code': 7}", 5));
    for (int id = 2; id <= 6; id++) {
      mirror.apply(0, NOW, LocalSource.key(id), event.formatted("d", "null", 20 + id));
    }
    assertThat(node.rows("SELECT * FROM t")).containsExactly(List.of(1L, -1L));
  }
}
