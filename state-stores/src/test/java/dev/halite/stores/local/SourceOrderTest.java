package dev.halite.stores.local;

import static dev.halite.stores.local.LocalSource.key;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import dev.halite.plan.mutations.Origin;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a source's record may change, given what has reached its row before. */
class SourceOrderTest {
  private static final long NOW = 1_718_000_000_000L;
  private static final String SAME_KEY = "id";
  private static final String OWN_KEY = "shop, id";
  private static final String UNCHANGED = "'__debezium_unavailable_value'";
  private static final String HALF = "'" + "x".repeat(3 << 20) + "'";

  @AutoClose private final LocalNode node = new LocalNode(Instant.ofEpochMilli(NOW));
  private LocalSource source;

  private void create(String key, String options) {
    node.sql(
        "CREATE TABLE t (id INT, shop INT, a VARCHAR, b VARCHAR, PRIMARY KEY (%s))".formatted(key)
            + " PARTITIONS 2 WITH (KAFKA_TOPIC = 't'%s)".formatted(options));
    source = node.source("t");
  }

  private void mirror(String key, String options) {
    create(key, ", ENVELOPE = 'debezium'" + options);
  }

  private String rows() {
    return node.rows("SELECT id, shop, LEFT(a, 9), LEFT(b, 9) FROM t ORDER BY id").toString();
  }

  private LocalTable.Refused onlyRefusal() {
    return Iterables.getOnlyElement(source.stores().refused);
  }

  private static String change(int id, int shop, String a, String b) {
    return "{'op': 'u', 'after': {'id': %d, 'shop': %d, 'a': %s, 'b': %s}}"
        .formatted(id, shop, a, b);
  }

  @Test
  void withinAPartitionTheLaterOffsetWinsAndBetweenThemTheNewerRecord() {
    create(SAME_KEY, "");
    source.apply(0, NOW - 10, null, "{'id': 1, 'a': 'first'}");
    source.apply(0, NOW - 20, null, "{'id': 1, 'a': 'second'}");
    source.apply(1, NOW - 30, null, "{'id': 1, 'a': 'older', 'b': 'only'}");
    source.apply(1, NOW - 25, "1", null);
    assertThat(rows()).isEqualTo("[[1, null, second, null]]");

    source.apply(0, NOW - 5, "2", null);
    source.apply(1, NOW - 6, null, "{'id': 2, 'a': 'deleted'}");
    source.apply(0, NOW - 5, null, "{'id': 3, 'a': 'newer'}");
    source.apply(1, NOW - 6, null, "{'id': 3, 'a': 'older', 'b': 'only'}");
    assertThat(rows()).isEqualTo("[[1, null, second, null], [3, null, newer, only]]");
  }

  @Test
  void theLaterRowOfARecordWinsAlsoInAReplay() {
    create(SAME_KEY, "");
    String rows = "[{'id': %1$d, 'a': null, 'b': 'first'}, {'id': %1$d, 'a': 'second'}]";
    source.apply(0, NOW - 5, null, rows.formatted(1));
    source.replay(source.skip(0, NOW - 5, null, rows.formatted(3)));
    assertThat(rows()).isEqualTo("[[1, null, second, first], [3, null, second, first]]");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", ", VERSION_COLUMN = 'shop'"})
  void aReplayedRowThatItsRecordHasWrittenChangesNothingLater(String options) {
    create(SAME_KEY, options);
    String first = "{'id': 1, 'shop': 1, 'a': 'record', 'b': 'record'}";
    Origin origin = source.skip(0, NOW - 20, null, "[" + first + ", {'id': 2, 'shop': 1}]");
    source.applyFirstRow(origin);
    node.sql("CREATE SOURCE u ON t WITH (KAFKA_TOPIC = 'u', WRITE_MODE = 'replace')");
    source.applyFrom("u", NOW - 10, "{'id': 1, 'shop': 1, 'a': 'later'}");
    source.replay(origin);
    assertThat(rows()).isEqualTo("[[1, 1, later, null], [2, 1, null, null]]");
  }

  @Test
  void aReplayAppliesEachVersionOfARowInItsRecord() {
    create(SAME_KEY, ", VERSION_COLUMN = 'shop'");
    node.sql("DELETE FROM t WHERE id = 1");
    source.apply(0, NOW - 30, null, "{'id': 1, 'shop': 1}");
    source.replay(
        source.skip(
            0,
            NOW - 20,
            null,
            "[{'id': 1, 'shop': 2, 'a': 'two'}, {'id': 1, 'shop': 3, 'b': 'three'}]"));
    assertThat(rows()).isEqualTo("[[1, 3, two, three]]");
  }

  @Test
  void aPartitionRejectsARecordOnceForAllItsRows() {
    create(SAME_KEY, "");
    String rows = IntStream.range(0, 20).mapToObj(id -> "{'id': " + id + "}").toList().toString();
    source.replay(source.skip(0, 1, null, rows));
    assertThat(source.stores().refused).hasSize(2);
  }

  @Test
  void againstStatementsArrivalWins() {
    create(SAME_KEY, "");
    node.sql("UPSERT INTO t (id, a) VALUES (1, 'sql')");
    node.sql("DELETE FROM t WHERE id = 2");
    source.apply(0, NOW - 10, null, "{'id': 1, 'a': 'record'}");
    source.apply(0, NOW - 10, null, "{'id': 2, 'a': 'newer'}");
    source.apply(1, NOW - 20, null, "{'id': 2, 'a': 'older', 'b': 'only'}");
    assertThat(rows()).isEqualTo("[[1, null, record, null], [2, null, newer, only]]");
  }

  @Test
  void aSourceThatIsMovedAppliesItsRecordsAgain() {
    create(SAME_KEY, "");
    source.apply(0, NOW - 10, null, "{'id': 1, 'a': 'newer'}");
    node.sql("ALTER SOURCE t ON t RESUME FROM 'earliest'");
    source.apply(1, NOW - 20, null, "{'id': 1, 'a': 'again'}");
    assertThat(rows()).isEqualTo("[[1, null, again, null]]");
  }

  @ParameterizedTest
  @ValueSource(strings = {SAME_KEY, OWN_KEY})
  void aReplayChangesNoLaterCellAndRevivesNoRow(String key) {
    mirror(key, "");
    List<Origin> rejects = new ArrayList<>();
    for (int id = 1; id <= 5; id++) {
      source.apply(0, NOW - 30, key(id), change(id, 1, "'old'", "'old'"));
      rejects.add(source.skip(0, NOW - 20, key(id), change(id, 1, "'replayed'", "'replayed'")));
    }
    source.apply(0, NOW - 10, key(2), change(2, 2, "'later'", UNCHANGED));
    source.apply(0, NOW - 25, key(3), null);
    node.sql("UPDATE t SET a = 'sql' WHERE id = 4");
    node.sql("DELETE FROM t WHERE id = 5");

    rejects.forEach(source::replay);

    assertThat(rows())
        .isEqualTo("[[1, 1, replayed, replayed], [2, 2, later, replayed], [4, 1, sql, replayed]]");
    assertThat(source.stores().refused).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {SAME_KEY, OWN_KEY})
  void aReplayOlderThanTombstonesNeedsItsRow(String key) {
    mirror(key, ", TOMBSTONE_TTL = '1s'");
    source.apply(0, NOW - 3000, key(1), change(1, 1, "'old'", "'old'"));
    for (int id = 1; id <= 2; id++) {
      source.replay(source.skip(0, NOW - 2000, key(id), change(id, 1, "'replayed'", "null")));
    }
    assertThat(rows()).isEqualTo("[[1, 1, replayed, null]]");
    assertThat(onlyRefusal().held()).isFalse();
    assertThat(onlyRefusal().reason()).contains("TOMBSTONE_TTL");
  }

  @ParameterizedTest
  @ValueSource(strings = {SAME_KEY, OWN_KEY})
  void aMoveThatIsTooLargeChangesNeitherKey(String key) {
    mirror(key, "");
    boolean keyless = key.equals(SAME_KEY);
    source.apply(0, NOW - 2, keyless ? null : key(1), change(1, 1, HALF, "null"));
    String move =
        change(keyless ? 2 : 1, 2, UNCHANGED, "%s").replace("{'op'", "{'before': {'id': 1}, 'op'");

    source.apply(0, NOW - 1, keyless ? null : key(1), move.formatted(HALF));
    assertThat(rows()).isEqualTo("[[1, 1, xxxxxxxxx, null]]");
    assertThat(onlyRefusal().held()).isTrue();
    assertThat(onlyRefusal().reason()).contains("family.max.bytes");

    source.apply(0, NOW, keyless ? null : key(1), move.formatted("'small'"));
    assertThat(rows()).isEqualTo("[[" + (keyless ? 2 : 1) + ", 2, xxxxxxxxx, small]]");
  }

  @Test
  void aRowWaitsForItsKeyThroughARebuildAndIsNamedMeanwhile() {
    mirror("shop", "");
    source.apply(0, NOW, key(1), change(1, 7, "'first'", "null"));
    source.apply(1, NOW, key(2), change(2, 7, "'second'", "null"));
    node.rebuild();
    source.apply(1, NOW, key(2), change(2, 7, UNCHANGED, "'more'"));
    assertThat(rows()).isEqualTo("[[1, 7, first, null]]");
    assertThat(source.waiting())
        .singleElement()
        .asString()
        .contains("keys 1 and 2", "(shop) = (7)");

    source.apply(0, NOW, key(1), null);
    assertThat(rows()).isEqualTo("[[2, 7, second, more]]");
    assertThat(source.waiting()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {SAME_KEY, OWN_KEY})
  void theTombstoneAfterAStaleDeleteIsIgnoredWithIt(String key) {
    mirror(key, ", VERSION_COLUMN = 'b', VERSION_FIELD = 'source.v'");
    source.apply(
        0, NOW, key(1), "{'op': 'c', 'after': {'id': 1, 'shop': 1}, 'source': {'v': '5'}}");
    source.apply(
        0, NOW, key(1), "{'op': 'u', 'after': {'id': 1, 'shop': 2}, 'source': {'v': '3'}}");
    source.apply(0, NOW, key(1), "{'op': 'd', 'before': {'id': 1}, 'source': {'v': '4'}}");
    source.apply(0, NOW, key(1), null);
    assertThat(rows()).isEqualTo("[[1, 1, null, 5]]");
  }

  @ParameterizedTest
  @ValueSource(strings = {SAME_KEY, OWN_KEY})
  void aTruncateSparesOtherWritersAndALogThatHasStartedAgain(String key) {
    mirror(key, "");
    String create =
        "{'op': 'c', 'after': {'id': %d, 'shop': 1}, 'source': {'lsn': %d, 'ts_ms': %d}}";
    long before = NOW - 600_000;
    node.sql("UPSERT INTO t (id, shop) VALUES (9, 9)");
    source.apply(0, before, key(1), create.formatted(1, 10, before));
    source.apply(1, before, null, "{'op': 't', 'source': {'lsn': 20, 'ts_ms': " + before + "}}");
    source.apply(0, NOW, key(2), create.formatted(2, 11, before));
    source.apply(0, NOW, key(3), create.formatted(3, 1, NOW));
    assertThat(rows()).isEqualTo("[[3, 1, null, null], [9, 9, null, null]]");
  }

  @Test
  void nothingIsKeptOfRowsThatHaveExpired() {
    mirror(OWN_KEY, ", TTL = '1h'");
    long empty = source.stores().allStores().mapToLong(LoggedStore::liveKeys).sum();
    for (int id = 1; id <= 20; id++) {
      source.apply(0, NOW, key(id), change(id, 1, "'a'", "null"));
    }
    for (int week = 0; week < 2; week++) {
      node.advance(Duration.ofDays(8));
      node.settle();
    }
    assertThat(source.stores().allStores().mapToLong(LoggedStore::liveKeys).sum())
        .isLessThanOrEqualTo(empty + 2);
  }

  @ParameterizedTest
  @ValueSource(strings = {SAME_KEY, OWN_KEY})
  void aDeleteWhoseKeyTheDatabaseDidNotLogIsRefused(String key) {
    mirror(key, "");
    String delete =
        "{'op': 'd', 'before': {'id': 0, 'shop': 0, 'a': 'unique'}, 'source': {'lsn': %d}}";
    source.apply(0, NOW, key(0), change(0, 1, "'unique'", "null"));
    source.apply(0, NOW, key(0), delete.formatted(5));
    source.apply(0, NOW, key(0), delete.formatted(5));
    assertThat(rows()).isEqualTo("[]");
    assertThat(source.stores().refused).isEmpty();

    source.apply(0, NOW, key(0), delete.formatted(6));
    assertThat(onlyRefusal().held()).isTrue();
    assertThat(onlyRefusal().reason()).contains("REPLICA IDENTITY");
  }

  @ParameterizedTest
  @ValueSource(strings = {SAME_KEY, OWN_KEY})
  void aTableIsReloadedWhateverOrdersItsWritesAndAReplayStillApplies(String key) {
    mirror(
        key,
        ", VERSION_COLUMN = 'b', VERSION_FIELD = 'source.v', TIMESTAMP_FIELD = 'source.ts_ms'");
    String event =
        "{'op': 'u', 'after': {'id': 1, 'shop': 1, 'a': %s}, 'source': {'v': '%d', 'ts_ms': %d}}";
    for (int run = 0; run < 2; run++) {
      node.sql("DELETE FROM t");
      node.sql("ALTER SOURCE t ON t RESUME FROM 'earliest'");
      source.apply(0, NOW - 30, key(1), event.formatted("'large'", 1, NOW - 30));
      source.apply(0, NOW - 20, key(1), event.formatted(UNCHANGED, 2, NOW - 20));
      assertThat(rows()).isEqualTo("[[1, 1, large, 2]]");
    }
    source.replay(source.skip(0, NOW - 10, key(1), event.formatted("'replayed'", 3, NOW - 10)));
    assertThat(rows()).isEqualTo("[[1, 1, replayed, 3]]");
  }

  @ParameterizedTest
  @ValueSource(strings = {SAME_KEY, OWN_KEY})
  void aReplayAppliesToARowThatCameBackAfterAStatementDeletedIt(String key) {
    mirror(key, "");
    source.apply(0, NOW - 30, key(1), change(1, 1, "'first'", "null"));
    node.sql("DELETE FROM t");
    source.apply(0, NOW - 20, key(1), change(1, 1, "'back'", "null"));
    source.replay(source.skip(0, NOW - 10, key(1), change(1, 1, "'replayed'", "null")));
    assertThat(rows()).isEqualTo("[[1, 1, replayed, null]]");
  }

  @ParameterizedTest
  @ValueSource(strings = {SAME_KEY, OWN_KEY})
  void aTruncateHoldsForASourceThatIsMoved(String key) {
    mirror(key, "");
    source.apply(0, NOW, null, "{'op': 't', 'source': {'lsn': 20}}");
    node.sql("ALTER SOURCE t ON t RESUME FROM 'earliest'");
    source.apply(
        1, NOW, key(1), "{'op': 'c', 'after': {'id': 1, 'shop': 1}, 'source': {'lsn': 10}}");
    assertThat(rows()).isEqualTo("[]");
  }

  @ParameterizedTest
  @ValueSource(strings = {SAME_KEY, OWN_KEY})
  void theReplayedPutOfAKeyChangeBringsItsValues(String key) {
    mirror(key, "");
    source.apply(0, NOW - 30, key(1), change(1, 1, "'large'", "null"));
    source.apply(0, NOW - 20, key(1), "{'op': 'd'}", "__debezium.newkey", key(2));
    Origin put =
        source.skip(
            1, NOW - 20, key(2), change(2, 1, UNCHANGED, "null"), "__debezium.oldkey", key(1));
    source.apply(1, NOW - 10, key(2), change(2, 1, UNCHANGED, "'later'"));
    source.replay(put);
    assertThat(rows()).isEqualTo("[[2, 1, large, later]]");
  }

  @ParameterizedTest
  @ValueSource(strings = {SAME_KEY, OWN_KEY})
  void aRowIsDeletedAndCreatedAgainAtOneTimestamp(String key) {
    mirror(key, ", TIMESTAMP_FIELD = 'ts_ms'");
    for (String operation : List.of("c", "d", "c")) {
      source.apply(
          0,
          NOW,
          key(1),
          "{'op': '%s', 'after': {'id': 1, 'shop': 1}, 'ts_ms': %d}".formatted(operation, NOW - 5));
    }
    assertThat(rows()).isEqualTo("[[1, 1, null, null]]");
  }

  @Test
  void aLateReplayFillsNoCellThatWasClearedOrMayHaveBeen() {
    create(SAME_KEY, ", TOMBSTONE_TTL = '1s'");
    List<Origin> rejects = new ArrayList<>();
    for (int id = 1; id <= 2; id++) {
      rejects.add(
          source.skip(0, NOW - 20, null, "{'id': " + id + ", 'a': 'replayed', 'b': 'replayed'}"));
      source.apply(0, NOW - 10, null, "{'id': " + id + ", 'a': null, 'shop': 1}");
    }
    node.advance(Duration.ofSeconds(5));
    node.sql("UPDATE t SET shop = 2 WHERE id = 2");
    rejects.forEach(source::replay);
    assertThat(rows()).isEqualTo("[[1, 1, null, replayed], [2, 2, null, null]]");
    assertThat(onlyRefusal().reason()).contains("lacks a");
  }

  @Test
  void anUnchangedLargeValueCanBePartOfTheTablesKey() {
    mirror("a, id", "");
    source.apply(0, NOW, key(1), change(1, 1, "'large'", "null"));
    source.apply(0, NOW, key(1), change(1, 2, UNCHANGED, "null"));
    source.apply(0, NOW, key(1), "{'op': 'd'}", "__debezium.newkey", key(2));
    source.apply(1, NOW, key(2), change(2, 3, UNCHANGED, "null"), "__debezium.oldkey", key(1));
    assertThat(rows()).isEqualTo("[[2, 3, large, null]]");
  }
}
