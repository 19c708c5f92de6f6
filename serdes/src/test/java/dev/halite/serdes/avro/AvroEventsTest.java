package dev.halite.serdes.avro;

import static dev.halite.config.values.Type.INT;
import static dev.halite.config.values.Type.TIMESTAMP;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import com.google.common.primitives.Bytes;
import com.google.common.primitives.Ints;
import dev.halite.config.sources.SourceOptions.Envelope;
import dev.halite.config.sources.SourceOptions.Format;
import dev.halite.serdes.events.Event;
import dev.halite.serdes.events.Feed;
import dev.halite.serdes.registry.FakeRegistry;
import dev.halite.serdes.registry.SchemaText;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class AvroEventsTest {
  private static final String ID = "{'name': 'id', 'type': 'int'}";
  private static final String TREE =
      record(
          ID,
          "{'name': 'tags', 'type': {'type': 'map', 'values': ['null', 'string', 'long']}}",
          "{'name': 'children', 'type': {'type': 'array', 'items': 'R'}}");

  @AutoClose private final FakeRegistry registry = new FakeRegistry();

  private Feed feed(String columns) {
    return new Feed(1, columns).withFormat(Format.AVRO, registry);
  }

  private static String record(String... fields) {
    return "{'type': 'record', 'name': 'R', 'fields': [" + String.join(",", fields) + "]}";
  }

  private static String logical(String name, String type, String logicalType) {
    return "{'name': '%s', 'type': {'type': '%s', 'logicalType': '%s'}}"
        .formatted(name, type, logicalType);
  }

  private static byte[] framed(int id, byte[] body) {
    return Bytes.concat(new byte[] {0}, Ints.toByteArray(id), body);
  }

  private static byte[] hex(String digits) {
    return HexFormat.of().parseHex(digits.replace(" ", ""));
  }

  /** Registers the schema, and has Avro's own writer encode the datum, given in Avro's JSON. */
  private byte[] written(String schemaText, String datum) throws IOException {
    Schema schema = new Schema.Parser().parse(schemaText.replace('\'', '"'));
    Object value =
        new GenericDatumReader<>(schema)
            .read(null, DecoderFactory.get().jsonDecoder(schema, datum.replace('\'', '"')));
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    new GenericDatumWriter<>(schema)
        .write(value, EncoderFactory.get().directBinaryEncoder(out, null));
    return framed(registry.add(schemaText), out.toByteArray());
  }

  @Test
  void theSchemaIsNamedByAPrefixOrAHeaderAndFetchedOnce() {
    registry.serve("/schemas/ids/7", "'string'");
    registry.serve("/schemas/guids/00000000-0000-0001-0000-000000000002", "'string'");
    Feed feed = feed("id VARCHAR");
    assertThat(feed.read(hex("00 00000007 046869"), null)).isEqualTo("DELETE [hi]");
    assertThat(feed.read(hex("00 00000007 00"), null)).isEqualTo("DELETE []");
    Map<String, byte[]> headers =
        Map.of("__key_schema_id", hex("01 0000000000000001 0000000000000002"));
    assertThat(feed.show(feed.decode(new Event(hex("046869"), null, headers, 0, 0))))
        .isEqualTo("DELETE [hi]");
    assertThat(registry.requests).hasSize(2);
  }

  @Test
  void logicalTypesConvertExactly() throws IOException {
    String schema =
        record(
            ID,
            "{'name': 'price', 'type': {'type': 'bytes', 'logicalType': 'decimal', 'precision': 8,"
                + " 'scale': 2}}",
            logical("day", "int", "date"),
            logical("clock", "long", "time-micros"),
            logical("ms", "long", "timestamp-millis"),
            logical("ns", "long", "timestamp-nanos"),
            "{'name': 'kind', 'type': {'type': 'enum', 'name': 'E', 'symbols': ['A', 'B']}}",
            "{'name': 'uid', 'type': {'type': 'fixed', 'name': 'U', 'size': 16, 'logicalType':"
                + " 'uuid'}}",
            "{'name': 'ratio', 'type': 'float'}",
            "{'name': 'n', 'type': ['int', 'null'], 'default': 5}");
    String columns =
        "id INT, price DECIMAL(8,2), day DATE, clock TIME, ms TIMESTAMP, ns TIMESTAMP,"
            + " kind VARCHAR, uid VARCHAR, ratio FLOAT, n INT";
    Feed feed = feed(columns);
    assertThat(
            feed.read(
                null,
                written(
                    schema,
                    "{'id': 1, 'price': '\\u00ff\\u0001', 'day': -1, 'clock': 48491, 'ms': -1,"
                        + " 'ns': 48491007, 'kind': 'B', 'uid': 'aaaaaaaaaaaaaaab', 'ratio': 0.1,"
                        + " 'n': null}")))
        .isEqualTo(
            "MERGE [1] price=-2.55 day=1969-12-31 clock=00:00:00.048491 ms=1969-12-31T23:59:59.999Z"
                + " ns=1970-01-01T00:00:00.048491Z kind=B uid=61616161-6161-6161-6161-616161616162"
                + " ratio=0.1 n=NULL");

    registry.serve("/subjects/topic-value/versions/latest", schema);
    assertThat(feed.inferredColumns(registry).entrySet())
        .containsExactlyElementsOf(
            feed.table.columns().stream()
                .map(column -> entry(column.name(), column.type()))
                .toList());
  }

  @Test
  void nestedAndRecursiveValuesBecomeJson() throws IOException {
    assertThat(
            feed("id INT, tags JSON, children JSON")
                .read(
                    null,
                    written(
                        TREE,
                        "{'id': 1, 'tags': {'a': {'long': 2}, 'b': null}, 'children': [{'id': 2,"
                            + " 'tags': {}, 'children': []}]}")))
        .isEqualTo("MERGE [1] tags={'a':2,'b':null} children=[{'id':2,'tags':{},'children':[]}]");
  }

  @Test
  void eachRecordIsReadByItsOwnSchemaAndKeysByTheirValue() throws IOException {
    Feed feed = feed("id BIGINT, a BIGINT");
    byte[] oldKey = written(record(ID), "{'id': 1}");
    byte[] newKey = written(record("{'name': 'id', 'type': 'long'}"), "{'id': 1}");
    assertThat(feed.read(oldKey, written(record("{'name': 'a', 'type': 'int'}"), "{'a': 2}")))
        .isEqualTo("MERGE [1] a=2");
    assertThat(feed.read(newKey, written(record("{'name': 'b', 'type': 'string'}"), "{'b': 'x'}")))
        .isEqualTo("MERGE [1]");
  }

  @Test
  void referencesAreFollowedIntoADebeziumEnvelope() {
    SchemaText.Reference row = new SchemaText.Reference("R", "row", 3);
    registry.serve(
        "/subjects/row/versions/3",
        record(
            ID,
            "{'name': 'at', 'type': {'type': 'long', 'connect.name':"
                + " 'io.debezium.time.MicroTimestamp'}}"));
    String envelope =
        "{'type': 'record', 'name': 'Envelope', 'fields': [{'name': 'after', 'type': ['null',"
            + " 'R']}, {'name': 'op', 'type': 'string'}]}";
    registry.serve("/subjects/topic-value/versions/latest", envelope, row);
    Feed feed = feed("id INT, at TIMESTAMP");
    feed.envelope = Envelope.DEBEZIUM;
    assertThat(feed.read(null, framed(registry.add(envelope, row), hex("02 02 04 0263"))))
        .isEqualTo("MERGE [1] at=1970-01-01T00:00:00.000002Z");
    assertThat(feed.inferredColumns(registry))
        .containsExactly(entry("id", INT), entry("at", TIMESTAMP));
  }

  @Test
  void badPayloadsAreRejectedWithoutMuchWork() {
    Feed feed = feed("id INT");
    int tree = registry.add(TREE);
    assertThat(feed.read(null, hex("7b7d"))).contains("Rejected", "magic byte 123");
    assertThat(feed.read(null, hex(""))).contains("Rejected", "empty");
    assertThat(feed.read(null, framed(tree, hex("02")))).contains("Rejected", "cut off");
    assertThat(feed.read(null, framed(tree, hex("02 00 00 00"))))
        .contains("Rejected", "follow its end");
    assertThat(feed.read(null, framed(tree, hex("02 02 feffffff0f"))))
        .contains("Rejected", "cut off");
    assertThat(feed.read(null, framed(tree, hex("020002".repeat(100_000)))))
        .contains("Rejected", "nesting");
    int nulls = registry.add("{'type': 'array', 'items': 'null'}");
    assertThat(feed.read(null, framed(nulls, hex("feffffff07"))))
        .contains("Rejected", "far more values");
    Random random = new Random(1);
    for (int round = 0; round < 5000; round++) {
      byte[] noise = new byte[random.nextInt(12)];
      random.nextBytes(noise);
      assertThat(feed.read(null, framed(tree, noise))).isNotEmpty();
    }
  }

  @Test
  void textIsNeverMended() {
    Feed feed = feed("id VARCHAR");
    int text = registry.add("'string'");
    assertThat(feed.read(framed(text, hex("06 efbfbd")), null)).isEqualTo("DELETE [\uFFFD]");
    assertThat(feed.read(framed(text, hex("04 61e9")), null)).contains("Rejected", "not UTF-8");
  }

  @Test
  void anOutageRejectsNothing() throws IOException {
    Feed feed = feed("id INT");
    byte[] value = written(record(ID), "{'id': 1}");
    registry.failures.addAll(List.of(503, 503, 503));
    assertThatThrownBy(() -> feed.read(null, value)).hasMessageContaining("not available");
    assertThat(feed.read(null, value)).isEqualTo("MERGE [1]");
  }

  @Test
  void columnsAreInferredFromTheRowsOfChangeEventsWithoutAnOption() {
    String latest = "/subjects/topic-value/versions/latest";
    String envelope =
        "{'type': 'record', 'name': 'Envelope', 'fields': [{'name': 'before', 'type': ['null',"
            + " %s]}, {'name': 'after', 'type': ['null', 'R']}, {'name': 'source', 'type': %s},"
            + " {'name': 'op', 'type': 'string'}]}";
    Feed feed = feed("id INT");
    feed.envelope = Envelope.AUTO;
    Supplier<Set<String>> inferred = () -> feed.inferredColumns(registry).keySet();

    registry.serve(latest, envelope.formatted(record(ID), "'string'"));
    assertThat(inferred.get()).containsExactly("before", "after", "source", "op");
    registry.serve(
        latest,
        envelope.formatted(record(ID), "{'type': 'record', 'name': 'Source', 'fields': []}"));
    assertThat(inferred.get()).containsExactly("id");
    feed.envelope = Envelope.NONE;
    assertThat(inferred.get()).containsExactly("before", "after", "source", "op");

    registry.serve(latest, record(ID, "{'name': '__deleted', 'type': 'string'}"));
    assertThat(inferred.get()).containsExactly("id", "__deleted");
    feed.envelope = Envelope.AUTO;
    assertThat(inferred.get()).containsExactly("id");
  }
}
