package dev.halite.connectors.sink;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.halite.config.keys.RowIds;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.record.TimestampType;
import org.apache.kafka.connect.sink.SinkRecord;
import org.junit.jupiter.api.Test;

class SinkKeylessTest extends SinkFixture {
  private static final Map<String, Object> CLICK = Map.of("page", "a");

  @Test
  void createsATableWithoutAKeyAndSendsEachRecordsPlace() {
    start("auto.create=true");
    put(at("t", 0, 7, 1000L), record(null, CLICK));
    assertThat(node.statements())
        .contains("CREATE TABLE IF NOT EXISTS \"t\" (\n  \"page\" VARCHAR)");
    assertThat(table.lines())
        .hasSize(2)
        .first()
        .isEqualTo(
            "{'page':'a','_rowid':'%s'}"
                .formatted(RowIds.ofRecord(RowIds.logId("t", 0), 7, 1000).at(0)));
  }

  @Test
  void onlyTheSameRecordHasTheSameIdWhereverATransformRoutesIt() {
    table.defineKeyless("page VARCHAR");
    start();
    SinkRecord[] records = {
      at("a", 0, 1, 5L),
      at("b", 0, 1, 5L),
      at("a", 1, 1, 5L),
      at("a", 0, 2, 5L),
      at("a", 0, 1, 6L),
      at("a", 0, 1, null)
    };
    put(records);
    List<String> first = List.copyOf(table.lines());
    table.lines().clear();
    start();
    put(records);
    assertThat(first).hasSize(records.length).doesNotHaveDuplicates().isEqualTo(table.lines());
  }

  @Test
  void reportsWhatNeedsAKeyAndAddsNoColumnForIt() {
    table.defineKeyless("page VARCHAR");
    start("on.unknown.field=add");
    put(
        record(1, null),
        record(1, Map.of("op", "c", "after", Map.of("n", 1))),
        record(1, Map.of("page", "a", "__deleted", "true")),
        record(1, Map.of("page", PLACEHOLDER)));
    assertThat(errant.get(0L)).contains("tombstone", "no primary key", "delete.enabled=false");
    assertThat(errant.get(1L)).contains("change event", "envelope=none");
    assertThat(errant.get(2L)).contains("change event");
    assertThat(errant.get(3L)).contains("REPLICA IDENTITY FULL");
    assertThat(table.lines()).isEmpty();
    assertThat(table.columns()).containsExactly("page VARCHAR");
  }

  @Test
  void aRecordsOwnFieldNeverBecomesItsId() {
    Map<String, Object> value = Map.of("page", "a", "_ROWID", "AAAA");
    start("auto.create=true");
    put(record(null, value));
    assertThat(errant.get(0L)).contains("_ROWID", "ReplaceField");
    assertThat(table.columns()).containsExactly("page VARCHAR");
    start("on.unknown.field=ignore");
    put(record(null, value));
    assertThat(table.lines()).singleElement().asString().doesNotContain("_ROWID");
  }

  @Test
  void createsNoTableForChangeEventsOrFromNoFields() {
    start("auto.create=true");
    put(record(null, "{}"));
    assertThat(errant.get(0L)).contains("no field");
    assertThatThrownBy(() -> put(record(null, Map.of("op", "c", "after", CLICK))))
        .hasMessageContaining("key.columns");
    assertThat(table.columns()).isEmpty();
  }

  /** A record from that place, which a transform has routed to partition 0 of topic t. */
  private static SinkRecord at(String topic, int partition, long offset, Long timestamp) {
    return new SinkRecord(
            topic, partition, null, null, null, CLICK, offset, timestamp, TimestampType.CREATE_TIME)
        .newRecord("t", 0, null, null, null, CLICK, timestamp);
  }
}
