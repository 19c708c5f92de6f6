package dev.halite.serdes.inference;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Splitter;
import com.google.common.primitives.Bytes;
import dev.halite.config.catalog.Table;
import dev.halite.config.keys.KeyLayout;
import dev.halite.config.sources.SourceOptions.Envelope;
import dev.halite.config.sources.SourceOptions.Format;
import dev.halite.config.sources.SourceOptions.OnUnknownField;
import dev.halite.config.sources.SourceOptions.WriteMode;
import dev.halite.plan.backend.InferredTable;
import dev.halite.serdes.events.Event;
import dev.halite.serdes.events.Feed;
import dev.halite.serdes.inference.TopicSample.Cleanup;
import dev.halite.serdes.inference.TopicSample.SampledRecord;
import dev.halite.serdes.registry.FakeRegistry;
import dev.halite.serdes.registry.SchemaText;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TableInferenceTest {
  private static final Table NO_COLUMNS =
      Table.of(1, "default", "t", List.of(), new KeyLayout(null, List.of()), 1);

  @AutoClose private final FakeRegistry registry = new FakeRegistry();
  private final Feed feed = new Feed(1, "id INT").withRegistry(registry);
  private final List<SampledRecord> records = new ArrayList<>();
  private Map<String, byte[]> headers = Map.of();
  private Cleanup cleanup = Cleanup.DELETE;
  private List<String> declaredKey = List.of();

  private void add(String key, String value) {
    add(Feed.bytes(key), Feed.bytes(value));
  }

  private void add(byte[] key, byte[] value) {
    records.add(new SampledRecord(0, records.size(), new Event(key, value, headers, 0, 0)));
  }

  private InferredTable infer() {
    feed.onUnknownField = OnUnknownField.ADD;
    return TableInference.infer(
        NO_COLUMNS,
        declaredKey,
        feed.options(),
        new TopicSample(cleanup, records),
        new TableInference.Schemas(registry.client(), feed.avro),
        Feed.CLOCK);
  }

  private String table() {
    InferredTable table = infer();
    return table.columns() + " " + table.key();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
"""
1; null; 2 | BIGINT
10; 9.5 | DOUBLE
9007199254740993; 0.5 | DECIMAL(38,1)
123456789012345678901234 | DECIMAL(38,0)
true; false | BOOLEAN
'2026-03-02T09:15:00Z'; '2026-03-02 09:15:00.123456789+02:00' | TIMESTAMP
'2026-03-02' | DATE
'2026-03-02'; '2026-03-02T09:15:00Z' | TIMESTAMP
'2026-03-02T09:15:00Z'; 'soon' | VARCHAR
'2026-13-02' | VARCHAR
'007'; 7 | VARCHAR
true; 1 | VARCHAR
{}; 'text'; 1 | JSON
[1] | JSON
""")
  void aColumnHoldsAllSampledValuesInAnyOrder(String values, String type) {
    Splitter.on("; ").split(values).forEach(value -> add(null, "{'a': " + value + "}"));
    assertThat(table()).isEqualTo("{a=" + type + "} []");
    Collections.reverse(records);
    assertThat(table()).isEqualTo("{a=" + type + "} []");
  }

  @Test
  void theFormatIsThatOfMostRecords() {
    add("k", "{'a': 1, 'later': null}");
    add("k", "[{'A': 2}, {'b': 'x'}]");
    add("k", "[INFO] not JSON [really]");
    assertThat(table()).isEqualTo("{a=BIGINT, b=VARCHAR} []");
    assertThat(infer().examples())
        .extracting(example -> example.row().text())
        .containsExactly("{\"a\":1,\"later\":null}", "{\"A\":2}", "{\"b\":\"x\"}");
    add(null, "GET /index.html 200");
    add(null, "42");
    assertThat(table()).isEqualTo("{value=VARCHAR} []");
    assertThat(infer().options().valueFormat()).isEqualTo(Format.STRING);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
"""
7 | {'qty': 7, 'user_id': 7} | {qty=BIGINT, user_id=BIGINT} [user_id]
7 | {'qty': 7} | {_key=VARCHAR, qty=BIGINT} [_key]
A1 | {'sku': 'A1'} | {sku=VARCHAR} [sku]
007 | {'id': 7} | {_key=VARCHAR, id=BIGINT} [_key]
{'shop': 'a', 'id': 7} | {'id': 7, 'n': 1} | {shop=VARCHAR, id=BIGINT, n=BIGINT} [shop, id]
Struct{id=7} | {'id': 7} | {id=BIGINT} [id]
{'id': 7} | {'id': 8} | {_key=VARCHAR, id=BIGINT} [_key]
{'id': [7]} | {'n': 8} | {_key=VARCHAR, n=BIGINT} [_key]
""")
  void aCompactedTopicIsKeyedAsItsRecordsAre(String key, String value, String table) {
    add(key, value);
    add(key, null);
    assertThat(infer().key()).isEmpty();
    cleanup = Cleanup.COMPACT;
    assertThat(table()).isEqualTo(table);
    assertThat(infer().options().writeMode()).isEqualTo(WriteMode.REPLACE);
  }

  @Test
  void changeEventsBringTheirKeyAndTheirEnvelope() {
    add(
        "{'id': 1}",
        "{'op': 'c', 'before': null, 'after': {'id': 1, 'notes': '__debezium_unavailable_value'},"
            + " 'source': {}}");
    add("{'id': 2}", "{'op': 'u', 'after': {'id': 2, 'notes': '2026-03-02'}}");
    add("{'id': 2}", "{'op': 'd', 'before': {'id': 2, 'notes': 0}}");
    assertThat(table()).isEqualTo("{id=BIGINT, notes=DATE} [id]");
    assertThat(infer().options().envelope()).isEqualTo(Envelope.DEBEZIUM);

    records.clear();
    add("{'id': 1}", "{'id': 1, 'n': 1, '__deleted': 'false'}");
    assertThat(table()).isEqualTo("{id=BIGINT, n=BIGINT} [id]");
    assertThat(infer().options().envelope()).isEqualTo(Envelope.FLATTENED);
  }

  @Test
  void eventsThatOnlyResembleChangesStayRows() {
    add("{'id': 1}", "{'op': 'u', 'after': {'id': 1}, 'user': 'admin'}");
    assertThat(table()).isEqualTo("{op=VARCHAR, after=JSON, user=VARCHAR} []");

    records.clear();
    headers = Map.of("__debezium.context.connectorName", Feed.bytes("postgresql"));
    add("order-1", "{'id': 'order-1', 'event': 'paid'}");
    assertThat(infer().key()).isEmpty();
  }

  @Test
  void theNewestSchemaGivesItsColumnsAndOlderRecordsTheRest() {
    String schema = "{'properties': {%s}}".replace('\'', '"');
    byte[] old =
        registry.register(
            "topic-value", SchemaText.JSON, schema.formatted("\"gone\": {\"type\": \"string\"}"));
    registry.register(
        "topic-value", SchemaText.JSON, schema.formatted("\"price\": {\"type\": \"number\"}"));
    assertThat(table()).isEqualTo("{price=DOUBLE} []");
    add(null, Bytes.concat(old, Feed.bytes("{'gone': '2026-03-02', 'extra': 1}")));
    assertThat(table()).isEqualTo("{price=DOUBLE, gone=VARCHAR, extra=BIGINT} []");
  }

  @Test
  void plainJsonNeverAsksTheRegistry() {
    add("k", "{'a': 1}");
    assertThat(table()).isEqualTo("{a=BIGINT} []");
    assertThat(registry.requests).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"user_%d", "%d", "%08x-aaaa-4bbb"})
  void namesThatAreDataShareOneColumn(String name) {
    IntStream.range(0, 300).forEach(i -> add(null, "{'day': 1, '" + name.formatted(i) + "': 1}"));
    assertThat(table()).isEqualTo("{day=BIGINT, _rest=JSON} []");
    assertThat(infer().options().onUnknownField()).isEqualTo(OnUnknownField.COLLECT);
  }

  @Test
  void aWideEventKeepsItsColumnsUpToTheLimit() {
    IntFunction<String> event =
        fields ->
            IntStream.range(0, fields)
                .mapToObj(i -> "'c" + i + "': 1")
                .collect(Collectors.joining(", ", "{'day': 1, ", "}"));
    add(null, event.apply(600));
    assertThat(infer().columns()).hasSize(601);
    add(null, event.apply(50_000));
    assertThat(table()).isEqualTo("{day=BIGINT, _rest=JSON} []");
  }

  @Test
  void aDeclaredKeyMayLieInTheRecordsKeyOrBelowAField() {
    add("{'shop': 'a', 'other': 1}", "{'buyer': {'id': 7}}");
    declaredKey = List.of("SHOP", "buyer.id");
    assertThat(table()).isEqualTo("{shop=VARCHAR, buyer=JSON, buyer.id=BIGINT} []");
  }

  @Test
  void aDeclaredKeyMayBeTheRecordsWholeKey() {
    add("k", "{'a': 1}");
    declaredKey = List.of("_key");
    assertThat(table()).isEqualTo("{_key=VARCHAR, a=BIGINT} []");
  }

  @Test
  void aTableOfPlainEventsTakesEveryLaterEventAsARow() {
    add("k", "{'a': 1, '_rest': 'text'}");
    assertThat(table()).isEqualTo("{a=BIGINT, _rest=JSON} []");
    assertThat(infer().options().envelope()).isEqualTo(Envelope.NONE);
  }

  @Test
  void whatCannotBeInferredIsRefusedWithARemedy() {
    assertThatThrownBy(this::infer).hasMessageContainingAll("topic is empty", "Produce a record");
    add(null, "[".repeat(200) + "]".repeat(200));
    assertThatThrownBy(this::infer).hasMessageContainingAll("offset 0", "128");

    records.clear();
    add(null, "{'op': 'c', 'after': {'id': 1}}");
    assertThatThrownBy(this::infer).hasMessageContainingAll("change events", "PRIMARY KEY");

    records.clear();
    add("k", "[{'a': 1}, {'a': 2}]");
    cleanup = Cleanup.COMPACT;
    assertThatThrownBy(this::infer).hasMessageContainingAll("several rows", "PRIMARY KEY");
    cleanup = Cleanup.UNKNOWN;
    assertThatThrownBy(this::infer).hasMessageContaining("DescribeConfigs");
  }
}
