package dev.halite.connectors.sink;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.sink.SinkRecord;
import org.junit.jupiter.api.Test;

class SinkChangeEventsTest extends SinkFixture {

  /** A record of text, with single quotes for double ones. */
  private SinkRecord json(String key, String value) {
    return record(
        key == null ? null : key.replace('\'', '"'),
        value == null ? null : value.replace('\'', '"'));
  }

  @Test
  void aFlattenedDeleteRemovesItsRowAndItsMarkIsNoColumn() {
    start("auto.create=true");

    put(
        json("{'id': 1}", "{'id': 1, 'name': 'mug', '__deleted': 'false'}"),
        json("{'id': 1}", "{'id': 1, 'name': null, '__deleted': 'true'}"),
        json("{'id': 2}", "{'id': null, '__deleted': true}"));

    assertThat(table.columns()).containsExactly("id BIGINT", "name VARCHAR");
    assertThat(table.lines())
        .containsExactly(
            "{'id':1,'name':'mug'}", "{'id':1,'_delete':true}", "{'id':2,'_delete':true}");
  }

  @Test
  void aTableWithAColumnForTheMarkKeepsTheRow() {
    table.define("id INT", "__deleted BOOLEAN");
    start();

    put(json("{'id': 1}", "{'id': 1, '__deleted': 'true'}"));

    assertThat(table.lines()).containsExactly("{'id':1,'__deleted':'true'}");
  }

  @Test
  void noDeleteOfAnyKindAppliesIfTheyAreDisabled() {
    table.define("id INT");
    start("delete.enabled=false");

    put(
        json("1", "{'id': 1, '__deleted': 'true'}"),
        json("1", "{'op': 'd', 'before': {'id': 1}}"),
        json("2", "{'id': 2}"));

    assertThat(table.lines()).containsExactly("{'id':2}");
  }

  @Test
  void anEnvelopeIsAppliedOrRefusedWithTheRemedy() {
    start("auto.create=true");

    put(
        json("{'id': 1}", "{'op': 'c', 'before': null, 'after': {'id': 1, 'n': 5}}"),
        json("{'id': 1}", "{'op': 'd', 'before': {'id': 1, 'n': 0}, 'after': null}"),
        json(null, "{'op': 'u', 'before': {'id': 2, 'n': 5}, 'after': {'id': 3, 'n': 5}}"),
        json(null, "{'op': 't', 'before': null, 'after': null, 'source': {}}"),
        json("{'id': 4}", "{'op': 'c', 'after': '{}', 'source': {'connector': 'mongodb'}}"),
        json("{'id': 5}", "{'op': 'c', 'after': {'id': 5, 'n': '" + PLACEHOLDER + "'}}"));

    assertThat(table.columns()).containsExactly("id BIGINT", "n BIGINT");
    assertThat(table.lines())
        .containsExactly(
            "{'id':1,'n':5}",
            "{'id':1,'_delete':true}",
            "{'id':2,'_delete':true}",
            "{'id':3,'n':5}");
    assertThat(errant).containsOnlyKeys(3L, 4L, 5L);
    assertThat(errant.values()).allMatch(reason -> reason.contains("CREATE SOURCE"));
  }

  @Test
  void aTableWithTheEnvelopesColumnsStoresIt() {
    table.define("id INT", "op VARCHAR", "after JSON");
    start();

    put(json("7", "{'op': 'c', 'after': {'id': 1}}"));

    assertThat(table.lines()).containsExactly("{'op':'c','after':{'id':1},'id':'7'}");
  }

  @Test
  void changeEventsWithAnotherKeyThanTheTablesAreAllRefused() {
    table.define("customer INT", "id INT");
    start();

    put(
        json("{'id': 1}", "{'op': 'c', 'after': {'id': 1, 'customer': 7}}"),
        json("{'id': 1}", "{'op': 'd', 'before': {'id': 1, 'customer': 0}}"),
        json("{'id': 1, 'customer': 7}", "{'id': 1, 'customer': 7, '__deleted': 'false'}"),
        json("{'id': 1, 'customer': 7}", null),
        json("1", "{'id': 1, 'customer': 7, '__deleted': 'false'}"),
        json("1", "{'id': 1, 'customer': null, '__deleted': 'true'}"),
        json("1", null));

    assertThat(table.lines()).isEmpty();
    assertThat(errant).hasSize(7);
    assertThat(errant.values())
        .allMatch(reason -> reason.contains("[customer]") && reason.contains("CREATE SOURCE"));
  }

  @Test
  void aTombstoneFindsItsRowWhateverItsKeysForm() {
    table.define("id BIGINT");
    start();

    put(
        json("'1'", null),
        json("{'id': 2}", null),
        json("{'schema': {'type': 'int32'}, 'payload': 3}", null),
        json("{'schema': {'type': 'struct'}, 'payload': {'id': 4}}", null),
        json("Struct{id=5}", null),
        record(ByteBuffer.allocate(4).putInt(-6).array(), null),
        record(ByteBuffer.allocate(8).putLong(7).array(), null),
        record("\0\0\0\b", null),
        record("1234".getBytes(UTF_8), null),
        record(new String(ByteBuffer.allocate(4).putInt(200).array(), UTF_8), null));

    assertThat(table.lines())
        .map(line -> line.replaceAll("[^-\\d]", ""))
        .containsExactly("1", "2", "3", "4", "5", "-6", "7", "8", "1234");
    assertThat(errant.get(9L)).contains("key.converter");
  }

  @Test
  void theTopicsOtherRecordsDecideWhatAKeyWithTwoReadingsMeans() {
    table.define("id VARCHAR");
    start();

    put(json("'a'", null));
    put(json("'b'", "{'id': 'b'}"), json("'b'", null));
    put(json("'c'", "{'id': '\\'c\\''}"), json("'c'", null));
    put(record("abcd", "{\"id\": 1633837924}"), record("abce", null));

    assertThat(table.lines())
        .filteredOn(line -> line.contains("_delete"))
        .map(line -> line.replace("{'id':", "").replace(",'_delete':true}", ""))
        .containsExactly("'a'", "'\\'a\\''", "'b'", "'\\'c\\''", "1633837925");
  }

  @Test
  void aPlaceholderIsLeftOutBeforeItsTypeCanFailOnIt() {
    table.define("id INT", "hstore JSON", "doc JSON", "uuids JSON", "days JSON");
    Schema jsonb = SchemaBuilder.string().name("io.debezium.data.Json").build();
    Schema value =
        SchemaBuilder.struct()
            .field("hstore", jsonb)
            .field("doc", jsonb)
            .field("uuids", SchemaBuilder.array(Schema.STRING_SCHEMA))
            .field("days", SchemaBuilder.array(SchemaBuilder.int32().name("io.debezium.time.Date")))
            .build();
    start();

    putStruct(
        new Struct(value)
            .put("hstore", "{\"%s\":\"%1$s\"}".formatted(PLACEHOLDER))
            .put("doc", PLACEHOLDER)
            .put("uuids", List.of("b68a35a7-17ad-35b3-af2a-ae46edb4545a"))
            .put("days", PLACEHOLDER.chars().boxed().toList()));

    assertThat(table.lines()).containsExactly("{'id':1}");
  }

  @Test
  void flattenedEventsNeedNoSchemas() {
    table.define("id INT", "doc JSON", "day DATE", "clock TIME", "price DECIMAL(9,2)");
    start("envelope=flattened");

    put(
        json("1", "{'doc': '{\\'a\\': 1}', 'day': 19884, 'clock': 86400000000}"),
        json("2", "{'price': 'AYag'}"));

    assertThat(table.lines())
        .containsExactly("{'doc':{'a':1},'day':'2024-06-10','clock':'24:00:00','id':'1'}");
    assertThat(errant.get(1L)).contains("Column price", "decimal.handling.mode=string");
  }

  @Test
  void secondsNeedTheirUnit() {
    table.define("id INT", "at TIMESTAMP", "seen TIMESTAMP", "visits FAMILY(TIMESTAMP)");
    start();
    put(record(1, Map.of("at", 1718000000L)));
    start("epoch.unit=s, SEEN:us");
    put(json("1", "{'at': 1718000000.25, 'seen': 1, 'visits': {'a': 1}, 'visits:b': 2}"));

    assertThat(errant.get(0L)).contains("Column at", "epoch.unit");
    assertThat(table.lines())
        .containsExactly(
            "{'at':'2024-06-10T06:13:20.250Z','seen':'1970-01-01T00:00:00.000001Z',"
                + "'visits':{'a':'1970-01-01T00:00:01Z'},'visits:b':'1970-01-01T00:00:02Z','id':'1'}");
  }

  @Test
  void anAddedColumnWidens() {
    table.define("id INT", "small INT");
    start("on.unknown.field=add");

    put(record(1, Map.of("size", 2L)));
    assertThat(table.columns()).contains("size BIGINT");
    put(record(2, Map.of("SIZE", 1.5)));
    assertThat(table.columns()).contains("size DECIMAL(38,1)");
    put(record(3, Map.of("size", 0.125)));
    assertThat(table.columns()).contains("size DECIMAL(40,3)");
    put(record(4, Map.of("size", "large", "small", "word")));
    assertThat(table.columns()).containsExactly("id INT", "small INT", "size VARCHAR");
  }

  @Test
  void aNewColumnDoesNotRoundALargeInteger() {
    table.define("id INT");
    start("on.unknown.field=add");

    put(record(1, Map.of("n", 9007199254740993L)), record(2, Map.of("n", 1.5)));

    assertThat(table.columns()).contains("n DECIMAL(38,1)");
  }

  @Test
  void aValueThatWouldFitOnlyWithALossWidensItsColumnToo() {
    table.define("id INT", "real DOUBLE", "code BIGINT", "kept DOUBLE");
    start("on.unknown.field=add");

    put(json("1", "{'real': 9007199254740993, 'code': '007', 'kept': 0.10000000000000001}"));

    assertThat(table.columns()).contains("real JSON", "code VARCHAR", "kept DOUBLE");
  }

  @Test
  void noColumnWidensUnlessFieldsAreAdded() {
    table.define("id INT", "size BIGINT");
    start();

    put(record(1, Map.of("size", 1.5)));

    assertThat(table.columns()).contains("size BIGINT");
  }
}
