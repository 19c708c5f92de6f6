package dev.halite.serdes.events;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.halite.config.columns.Field;
import dev.halite.config.events.ObjectFields;
import dev.halite.config.sources.SourceOptions;
import dev.halite.config.sources.SourceOptions.OnUnknownField;
import dev.halite.config.sources.SourceOptions.WriteMode;
import dev.halite.config.values.Type;
import dev.halite.plan.mutations.Mutation;
import dev.halite.plan.mutations.SourceMutation;
import dev.halite.serdes.mutations.MutationBatcher;
import dev.halite.serdes.mutations.RecordLimits;
import dev.halite.serdes.mutations.RowSize;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class NestedEventsTest {
  private final Feed feed = new Feed(1, "id INT, buyer.city VARCHAR, buyer.geo.lat INT");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'buyer': {'city': 'Oslo', 'geo': {'lat': 5}}       | buyer.city=Oslo buyer.geo.lat=5
          'Buyer': {'CITY': 'Oslo', 'geo.lat': 5}            | buyer.city=Oslo buyer.geo.lat=5
          'buyer': {'city': 'Oslo'}, 'buyer.city': 'Riga'    | buyer.city=Riga
          'buyer.city': null, 'buyer': {'city': 'Oslo'}      | buyer.city=NULL
          'buyer': null                                      | buyer.city=NULL buyer.geo.lat=NULL
          'buyer': null, 'BUYER.city': 'Riga'                | buyer.city=Riga buyer.geo.lat=NULL
          'buyer': {'geo': null}                             | buyer.geo.lat=NULL
          'buyer': {'geo': [{'lat': 1}], 'city': 'Oslo'}     | buyer.city=Oslo
          """)
  void aDottedColumnTakesANestedField(String fields, String cells) {
    assertThat(feed.read(null, "{'id': 1, " + fields + "}")).isEqualTo("MERGE [1] " + cells);
  }

  @Test
  void aNestedFieldIsUnknownUnlessAColumnHoldsItsParent() {
    String event = "{'id': 1, 'buyer': {'city': 'Oslo', 'zip': 7, 'geo': {'lon': true}}}";
    assertThat(((DecodeResult.Accepted) feed.decode(null, event)).ignoredFields()).isEqualTo(2);
    feed.onUnknownField = OnUnknownField.ADD;
    assertThat(feed.decode(null, event))
        .isEqualTo(
            new DecodeResult.NeedsColumns(
                Map.of("buyer.zip", Type.BIGINT, "buyer.geo.lon", Type.BOOLEAN)));
    feed.onUnknownField = OnUnknownField.PAUSE;
    assertThat(feed.read(null, event)).contains("Paused", "buyer.zip");

    Feed whole = new Feed(1, "id INT, buyer JSON, buyer.city VARCHAR");
    whole.onUnknownField = OnUnknownField.PAUSE;
    assertThat(whole.read(null, "{'id': 1, 'buyer': {'city': 'Oslo', 'zip': 7}}"))
        .isEqualTo("MERGE [1] buyer={'city':'Oslo','zip':7} buyer.city=Oslo");
  }

  @Test
  void theRowsOfOneRecordAskForTheirColumnsTogether() {
    feed.onUnknownField = OnUnknownField.ADD;
    assertThat(feed.decode(null, "[{'id': 1, 'a': 1}, {'id': 2, 'b': true}]"))
        .isEqualTo(new DecodeResult.NeedsColumns(Map.of("a", Type.BIGINT, "b", Type.BOOLEAN)));
    List<String> rows =
        IntStream.range(0, 2000).mapToObj(i -> "{'id': 1, 'u" + i + "': 1}").toList();
    assertThat(feed.decode(null, rows.toString())).isEqualTo(new DecodeResult.NeedsCollecting());
  }

  @Test
  void aNullReplacesTheCollectedValueOfItsField() {
    Feed collecting = new Feed(1, "id INT, a INT, _rest JSON");
    collecting.onUnknownField = OnUnknownField.ADD;
    assertThat(collecting.read(null, "{'id': 1, 'a': 1, 'A': null}"))
        .isEqualTo("MERGE [1] a=1 _rest={'A':null}");
  }

  @Test
  void keysAndFamiliesMayBeNested() {
    Feed nested = new Feed(1, "buyer.id VARCHAR").withFamily("buyer.tags", Type.VARCHAR);
    assertThat(nested.read(null, "{'buyer': {'id': 'a', 'tags': {'x': 'y'}}}"))
        .isEqualTo("MERGE [a] buyer.tags:x=y");
    assertThat(nested.read("{'buyer': {'id': 'a'}}", null)).isEqualTo("DELETE [a]");
  }

  @Test
  void aChangeEventsJsonTextIsOpenedAndAnUnchangedOneKeepsItsCells() {
    String event = "{'op': 'u', 'after': {'id': 1, 'buyer': '%s'}}";
    assertThat(feed.read("{'id': 1}", event.formatted("{\\'city\\': \\'Oslo\\'}")))
        .isEqualTo("MERGE [1] buyer.geo.lat=NULL buyer.city=Oslo");
    assertThat(feed.read("{'id': 1}", event.formatted("__debezium_unavailable_value")))
        .isEqualTo("MERGE [1]");
    feed.writeMode = WriteMode.REPLACE;
    assertThat(feed.read("{'id': 1}", event.formatted("__debezium_unavailable_value")))
        .isEqualTo("MERGE [1]");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[%s, %s]",
        "%s\r\n\n%s\n",
        "[%s]\n[%s]",
        "{'schema': null, 'payload': %s}\n{'schema': null, 'payload': %s}"
      })
  void arraysAndLinesGiveSeveralRows(String layout) {
    assertThat(feed.read("9", layout.formatted("{'id': 1}", "{'id': 2}")))
        .isEqualTo("MERGE [1]; MERGE [2]");
    feed.valuePath = "a.b";
    assertThat(
            feed.read(
                "9",
                layout.formatted(
                    "{'id': 'e', 'a': {'b': {'id': 1}}}", "{'a': {'b': [{'id': 2}, {'id': 3}]}}")))
        .isEqualTo("MERGE [1]; MERGE [2]; MERGE [3]");
    assertThat(feed.read("9", "{'a': {'b': []}}")).isEmpty();
    assertThat(feed.read("9", null)).isEqualTo("DELETE [9]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
               | [{'id': 1}, {'id': 'x'}]                  | Row 2 of 2
               | [{'id': 1}, null]                         | An item of the value is null
               | {'id': 1} {'id':                          | cannot be read as JSON
               | [{'id': 1}, {}]                           | cannot tell several rows apart
               | [{'op': 'd', 'before': {'id': 1}}]        | is a change event
          after| {'op': 'c', 'after': {'id': 1}}           | is a change event
          data | {'id': 1}                                 | nothing at VALUE_PATH
          data | {'data': 'text'}                          | is a string
          """)
  void aRecordIsRejectedWhole(String path, String value, String reason) {
    feed.valuePath = path;
    assertThat(feed.read("9", value)).startsWith("Rejected").contains(reason);
  }

  @Test
  void theRowsOfARecordAreLimited() {
    assertThat(feed.read(null, "{'id': 1}\n".repeat(RecordRows.MOST_ROWS))).isEqualTo("MERGE [1]");
    assertThat(feed.read(null, "{'id': 1}\n".repeat(RecordRows.MOST_ROWS + 1)))
        .contains("more than 100,000 rows");
  }

  @Test
  void rowsShareTheRecordsKeyAndItsVersion() {
    Feed lines = new Feed(2, "sale INT, line INT, v INT").withVersionColumn("v");
    lines.valuePath = "data";
    lines.versionField = "seq";
    assertThat(lines.read("7", "{'seq': 4, 'data': [{'line': 1}, {'line': 2}]}"))
        .isEqualTo("MERGE [7, 1] v=4; MERGE [7, 2] v=4");
    lines.versionField = "data.seq";
    assertThat(lines.read("7", "{'data': [{'line': 1, 'seq': 5}, {'line': 1, 'seq': 3}]}"))
        .isEqualTo("MERGE [7, 1] v=5; MERGE [7, 1] v=3");
  }

  @ParameterizedTest
  @EnumSource(WriteMode.class)
  void aRecordOfSeveralRowsLeavesWhatARecordForEachWould(WriteMode mode) {
    feed.writeMode = mode;
    Random random = new Random(1);
    List<String> fields =
        List.of(
            "", ", 'buyer': null", ", 'buyer': {'city': 'c%d'}", ", 'buyer': {'geo': {'lat': %d}}");
    for (int round = 0; round < 100; round++) {
      List<String> rows =
          Stream.generate(
                  () ->
                      "{'id': "
                          + random.nextInt(3)
                          + fields.get(random.nextInt(4)).formatted(random.nextInt(99))
                          + "}")
              .limit(8)
              .toList();
      assertThat(tableAfter(List.of(rows.toString()))).isEqualTo(tableAfter(rows));
    }
  }

  private Map<List<Object>, Map<Field, Object>> tableAfter(List<String> records) {
    Map<List<Object>, Map<Field, Object>> table = new HashMap<>();
    for (String record : records) {
      for (Mutation mutation : ((DecodeResult.Accepted) feed.decode(null, record)).mutations()) {
        Mutation.Put put = (Mutation.Put) ((SourceMutation.RowWrite) mutation).write();
        Map<Field, Object> row = table.computeIfAbsent(put.key(), unused -> new HashMap<>());
        if (put.mode() == Mutation.Mode.REPLACE) {
          row.clear();
        }
        put.cells().forEach(cell -> row.put(cell.field(), cell.value()));
      }
    }
    return table;
  }

  @Test
  void noRowIsSentIfOneIsTooLarge() {
    MutationBatcher batcher = new MutationBatcher(feed.table, 100, (partition, body) -> {});
    DecodeResult.Accepted record =
        (DecodeResult.Accepted)
            feed.decode(null, "[{'id': 1}, {'id': 2, 'buyer.city': '" + "x".repeat(200) + "'}]");

    assertThatThrownBy(() -> batcher.addAll(record.mutations())).hasMessageContaining("limit");
    assertThat(batcher.drain()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"{'zip': 1}", "{}", "{'geo': 5}", "7", "[]", "'text'"})
  void aChangeEventClearsWhatItsParentLacks(String buyer) {
    String event = "{'op': 'u', 'after': {'id': 1, 'buyer': " + buyer + "}}";
    assertThat(feed.read("{'id': 1}", event))
        .isEqualTo("MERGE [1] buyer.city=NULL buyer.geo.lat=NULL");
    assertThat(feed.read("{'id': 1}", "{'op': 'u', 'after': {'id': 1}}")).isEqualTo("MERGE [1]");
    feed.writeMode = WriteMode.MERGE_IGNORE_NULLS;
    assertThat(feed.read("{'id': 1}", event)).isEqualTo("MERGE [1]");
  }

  @Test
  void theRecordsKeyIsReadOnceForAllRows() {
    Feed lines = new Feed(2, "sale INT, line INT");
    ObjectFields key = new ObjectFields();
    key.add("sale", 7L);
    key.add("line", 8L);
    AtomicInteger reads = new AtomicInteger();
    lines.keyFormat = SourceOptions.Format.AVRO;
    lines.avro =
        (event, part) -> {
          reads.incrementAndGet();
          return key;
        };
    assertThat(lines.read("k", "[{'line': 1}, {'sale': 2}, {'line': 3}, {'sale': 4}]"))
        .isEqualTo("MERGE [7, 1]; MERGE [2, 8]; MERGE [7, 3]; MERGE [4, 8]");
    assertThat(reads).hasValue(1);
  }

  @Test
  void aRowsKeyCountsTowardsItsSize() {
    Feed texts = new Feed(1, "id VARCHAR, a VARCHAR");
    RecordLimits limits = new RecordLimits(1 << 20, 1000);
    Mutation.Cell half =
        new Mutation.Cell(texts.table.findColumn("a").orElseThrow().field(), "x".repeat(600));
    RowSize.check(texts.table, put("k", List.of(half)), limits);
    for (Mutation.Put put :
        List.of(
            put("k".repeat(1001), List.of()),
            put("k".repeat(600), List.of(half)),
            put("\0".repeat(600), List.of()))) {
      assertThatThrownBy(() -> RowSize.check(texts.table, put, limits))
          .hasMessageContaining("the limit is 1000");
    }
  }

  private static Mutation.Put put(String key, List<Mutation.Cell> cells) {
    return new Mutation.Put(List.of(key), cells, Mutation.Mode.MERGE, new Mutation.Stamp(1, false));
  }
}
