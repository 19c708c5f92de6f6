package dev.halite.serdes.jsonschema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.primitives.Bytes;
import dev.halite.serdes.events.Feed;
import dev.halite.serdes.registry.FakeRegistry;
import dev.halite.serdes.registry.SchemaText;
import dev.halite.serdes.registry.SchemaText.Reference;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class JsonSchemaEventsTest {
  @AutoClose private final FakeRegistry registry = new FakeRegistry();

  private Feed feed(String columns) {
    return new Feed(1, columns).withRegistry(registry);
  }

  private byte[] record(String subject, String schema, String json, Reference... references) {
    return Bytes.concat(
        registry.register(subject, SchemaText.JSON, schema.replace('\'', '"'), references),
        Feed.bytes(json));
  }

  private String columnsOf(String schema, Reference... references) {
    registry.register("topic-value", SchemaText.JSON, schema.replace('\'', '"'), references);
    return feed("id INT").inferredColumns(registry).entrySet().stream()
        .map(column -> column.getKey() + " " + column.getValue())
        .collect(Collectors.joining(", "));
  }

  @Test
  void keysAndValuesAreReadAsJson() {
    byte[] key = record("topic-key", "{'type': 'string'}", "'a'");
    Feed feed = feed("id VARCHAR, n BIGINT");
    assertThat(feed.read(key, record("topic-value", "true", "{'n': 9007199254740993}")))
        .isEqualTo("MERGE [a] n=9007199254740993");
    assertThat(feed.read(key, null)).isEqualTo("DELETE [a]");
    assertThat(feed.read(key, record("topic-value", "{}", "{'n':"))).contains("Rejected", "JSON");
    assertThat(feed.read(key, record("topic-value", "[", "{}")))
        .contains("Rejected", "schema is not valid");
  }

  @Test
  void columnsFollowReferencesAndAlternatives() {
    registry.register(
        "base",
        SchemaText.JSON,
        "{'properties': {'at': {'$ref': '#/$defs/a%20time'}}, '$defs': {'a time': {'type': 'string', 'format': 'date-time'}}}"
            .replace('\'', '"'));
    assertThat(
            columnsOf(
                """
                {'allOf': [{'$ref': './base.json'}, {'properties': {'id': {'minimum': 1}}}],
                 'properties': {
                   'id': {'type': 'integer'}, 'price': {'type': ['number', 'integer', 'null']},
                   'day': {'oneOf': [{'type': 'null'}, {'type': 'string', 'format': 'date'}]},
                   'kind': {'enum': ['a', 'b', null]}, 'mixed': {'type': ['string', 'boolean']},
                   'next': {'$ref': '#'}, 'loop': {'$ref': '#/properties/loop'},
                   'far': {'anyOf': [{'type': 'string'}, {'$ref': 'urn:unknown'}]}}}\
                """,
                new Reference("base.json", "base", 1)))
        .isEqualTo(
            "id BIGINT, price DOUBLE, day DATE, kind VARCHAR, mixed JSON, next JSON, loop JSON, far"
                + " JSON, at TIMESTAMP");
  }

  @Test
  void connectsTypesAreReadInsideADebeziumEnvelope() {
    String schema =
        """
        {'properties': {
           'before': {'$ref': '#/definitions/row'},
           'after': {'oneOf': [{'type': 'null'}, {'$ref': '#/definitions/row'}]},
           'source': {'type': 'object', 'properties': {'lsn': {'type': 'integer'}}}, 'op': {'type': 'string'}},
         'definitions': {'row': {'type': 'object', 'properties': {
           'at': {'type': 'integer', 'title': 'io.debezium.time.MicroTimestamp', 'connect.index': 1},
           'id': {'type': 'integer', 'connect.type': 'int32', 'connect.index': 0},
           'total': {'type': 'number', 'title': 'org.apache.kafka.connect.data.Decimal', 'connect.type': 'bytes',
                     'connect.index': 2, 'connect.parameters': {'scale': '2', 'connect.decimal.precision': '8'}}}}}}\
        """;
    String columns = "id INT, at TIMESTAMP, total DECIMAL(8,2)";
    assertThat(columnsOf(schema)).isEqualTo(columns);
    for (String total : List.of("'AP8='", "2.55")) {
      assertThat(
              feed(columns)
                  .read(
                      null,
                      record(
                          "topic-value",
                          schema,
                          "{'before': null, 'after': {'id': 1, 'at': 2, 'total': "
                              + total
                              + "}, 'source': {}, 'op': 'c'}")))
          .isEqualTo("MERGE [1] at=1970-01-01T00:00:00.000002Z total=2.55");
    }
  }

  @Test
  void alternativesThatCombineWithoutEndAreRefused() {
    String chain =
        IntStream.range(1, 40)
            .mapToObj(
                i ->
                    "'%d': {'properties': {'a': {'$ref': '#/d/%d'}, 'b': {'$ref': '#/d/%2$d'}}}"
                        .formatted(i, i + 1))
            .collect(Collectors.joining(","));
    assertThatThrownBy(
            () ->
                columnsOf(
                    "{'properties': {'a': {'anyOf': [{'$ref': '#'}, {'$ref': '#/d/1'}]}, 'b':"
                        + " {'$ref': '#'}}, 'd': {"
                        + chain
                        + "}}"))
        .hasMessageContaining("expands to more than");
  }

  @Test
  void eachLineOfAValueIsConverted() {
    String row =
        "{'properties': {'at': {'type': 'integer', 'title': 'io.debezium.time.MicroTimestamp'}}}";
    String rows =
        "MERGE [1] at=1970-01-01T00:00:00.000002Z; MERGE [2] at=1970-01-01T00:00:00.000003Z";
    Feed feed = feed("id INT, at TIMESTAMP");
    assertThat(
            feed.read(null, record("topic-value", row, "{'id': 1, 'at': 2}\n{'id': 2, 'at': 3}")))
        .isEqualTo(rows);
    assertThat(
            feed.read(
                null,
                record(
                    "topic-value",
                    "{'items': " + row + "}",
                    "[{'id': 1, 'at': 2}]\n[{'id': 2, 'at': 3}]")))
        .isEqualTo(rows);
    assertThat(feed.read(record("topic-key", "{}", "1\n2"), null)).contains("more follows");
  }

  @Test
  @Timeout(60)
  void aLongReferenceIsParsedOnce() {
    String properties =
        IntStream.range(0, 50_000)
            .mapToObj(i -> "'p" + i + "': {'$ref': '#/d'}")
            .collect(Collectors.joining(","));
    String schema =
        "{'properties': {" + properties + "}, 'd': {'$ref': '#/" + "x".repeat(1_500_000) + "'}}";
    assertThat(columnsOf(schema)).endsWith("p49999 JSON");
  }
}
