package dev.halite.connectors.sink;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import org.apache.kafka.connect.data.Date;
import org.apache.kafka.connect.data.Decimal;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.data.Time;
import org.apache.kafka.connect.data.Timestamp;
import org.junit.jupiter.api.Test;

class SinkRecordsTest extends SinkFixture {
  @Test
  void createsATableFromSchemasAndWritesLogicalTypes() {
    Schema key = SchemaBuilder.struct().field("id", Schema.INT32_SCHEMA).build();
    Schema value =
        SchemaBuilder.struct()
            .field("price", Decimal.builder(2).parameter("connect.decimal.precision", "8").build())
            .field("day", Date.SCHEMA)
            .field("time", Time.SCHEMA)
            .field("at", SchemaBuilder.int64().name("io.debezium.time.MicroTimestamp").build())
            .field("seen", SchemaBuilder.array(Timestamp.SCHEMA).build())
            .field("raw", Schema.BYTES_SCHEMA)
            .field("real", Schema.FLOAT32_SCHEMA)
            .field("note", SchemaBuilder.string().optional().defaultValue("default").build())
            .build();
    Struct row =
        new Struct(value)
            .put("price", new BigDecimal("2.50"))
            .put("day", Date.toLogical(Date.SCHEMA, 1))
            .put("time", Time.toLogical(Time.SCHEMA, 60_000))
            .put("at", 48_491L)
            .put("seen", List.of(Timestamp.toLogical(Timestamp.SCHEMA, 1)))
            .put("raw", ByteBuffer.wrap(new byte[] {1}))
            .put("real", Float.NaN);
    start("auto.create=true");

    put(record(key, new Struct(key).put("id", 7), value, row));

    assertThat(table.columns())
        .containsExactly(
            "price DECIMAL(8,2)",
            "day DATE",
            "time TIME",
            "at TIMESTAMP",
            "seen JSON",
            "raw VARBINARY",
            "real FLOAT",
            "note VARCHAR",
            "id INT");
    assertThat(table.lines())
        .containsExactly(
            "{'price':2.50,'day':'1970-01-02','time':'00:01:00','at':'1970-01-01T00:00:00.048491Z',"
                + "'seen':['1970-01-01T00:00:00.001Z'],'raw':'AQ==','real':'NaN','note':null,'id':7}");
  }

  @Test
  void takesMapsTextAndBytesAndDeletesByKeyInOrder() {
    table.define("id BIGINT", "n DECIMAL(30,2)");
    start();

    put(
        record("1", Map.of("N", 1L)),
        record(null, "{\"id\": 9007199254740993, \"n\": 12345678901234567890.10}"),
        record("3".getBytes(UTF_8), "{\"n\": \"__debezium_unavailable_value\"}".getBytes(UTF_8)),
        record("{\"ID\": 1}", null));

    assertThat(table.lines())
        .containsExactly(
            "{'N':1,'id':'1'}",
            "{'id':9007199254740993,'n':12345678901234567890.10}",
            "{'id':'3'}",
            "{'ID':1,'_delete':true}");
  }

  @Test
  void aRecordsOwnFieldNeverDeletesAndATombstoneNeedNot() {
    table.define("id INT");
    start("delete.enabled=false");

    put(record(1, Map.of("_delete", true)), record(1, null));

    assertThat(table.lines()).containsExactly("{'id':1}");
  }

  @Test
  void addsAColumnThatFitsTheWholeDelivery() {
    start("auto.create=true", "key.columns=id");

    put(record(0L, null));
    put(record(1L, Map.of("a", "x")));
    put(record(2L, Map.of("b", 1L)), record(3L, Map.of("B", 1.5)));

    assertThat(table.columns()).containsExactly("a VARCHAR", "id BIGINT", "b DOUBLE");
    assertThat(table.lines()).hasSize(3);
  }

  @Test
  void reportsEachBadRecordAloneWithItsReason() {
    table.define("id INT", "note VARCHAR");
    start("on.unknown.field=reject");

    put(
        record(1, "not JSON"),
        record(null, Map.of("note", "a")),
        record(2, Map.of("note", "refuse")),
        record(3, Map.of("other", 1)),
        record(4, Map.of()));

    assertThat(errant).hasSize(4);
    assertThat(errant.get(0L)).contains("value.converter");
    assertThat(errant.get(1L)).contains("key column id");
    assertThat(errant.get(2L)).isEqualTo("It does not fit.");
    assertThat(errant.get(3L)).contains("'other'");
    assertThat(table.lines()).containsExactly("{'id':4}");
  }

  @Test
  void aMissingTableOrKeyStopsTheTaskWithTheSettingToChange() {
    start();
    assertThatThrownBy(() -> put(record("1", Map.of("a", 1))))
        .hasMessageContaining("auto.create=true");
    start("auto.create=true");
    assertThatThrownBy(() -> put(record("1", Map.of("a", 1)))).hasMessageContaining("key.columns");
  }

  @Test
  void cutsNanosecondsAndLeavesTheCountOfATimeToANumberColumn() {
    table.define(
        "id INT", "at TIMESTAMP", "zoned TIMESTAMP", "time TIME", "millis BIGINT", "days INT");
    Schema value =
        SchemaBuilder.struct()
            .field("at", SchemaBuilder.int64().name("io.debezium.time.NanoTimestamp").build())
            .field("zoned", SchemaBuilder.string().name("io.debezium.time.ZonedTimestamp").build())
            .field("time", SchemaBuilder.int64().name("io.debezium.time.NanoTime").build())
            .field("millis", Timestamp.SCHEMA)
            .field("days", Date.SCHEMA)
            .build();
    start();

    putStruct(
        new Struct(value)
            .put("at", 48_491_999L)
            .put("zoned", "2024-01-31T08:26:00.048491999+01:00")
            .put("time", 48_491_999L)
            .put("millis", Timestamp.toLogical(Timestamp.SCHEMA, 1_700_000_000_001L))
            .put("days", Date.toLogical(Date.SCHEMA, -3)));

    assertThat(table.lines())
        .containsExactly(
            "{'at':'1970-01-01T00:00:00.048491Z','zoned':'2024-01-31T07:26:00.048491Z',"
                + "'time':'00:00:00.048491','millis':1700000000001,'days':-3,'id':1}");
  }

  @Test
  void anUnavailableValueOfAnyTypeIsLeftOut() {
    table.define("id INT", "n JSON");
    start();

    put(
        record(1, Map.of("n", PLACEHOLDER.getBytes(UTF_8))),
        record(1, Map.of("n", ByteBuffer.wrap(PLACEHOLDER.getBytes(UTF_8)))),
        record(1, Map.of("n", List.of(PLACEHOLDER))),
        record(1, Map.of("n", Map.of(PLACEHOLDER, PLACEHOLDER))),
        record(1, "{\"n\": [\"" + PLACEHOLDER + "\"]}"));

    assertThat(table.lines()).hasSize(5).containsOnly("{'id':1}");
  }
}
