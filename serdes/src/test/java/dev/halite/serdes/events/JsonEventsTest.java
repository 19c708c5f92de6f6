package dev.halite.serdes.events;

import static dev.halite.config.values.Type.BIGINT;
import static dev.halite.config.values.Type.DOUBLE;
import static dev.halite.config.values.Type.JSON;
import static dev.halite.config.values.Type.VARCHAR;
import static dev.halite.serdes.events.Feed.NOW;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.halite.config.columns.Column;
import dev.halite.config.columns.Widening;
import dev.halite.config.sources.EpochUnit;
import dev.halite.config.sources.EpochUnits;
import dev.halite.config.sources.SourceOptions.Format;
import dev.halite.config.sources.SourceOptions.OnError;
import dev.halite.config.sources.SourceOptions.OnUnknownField;
import dev.halite.config.sources.SourceOptions.WriteMode;
import dev.halite.config.values.Type;
import dev.halite.plan.mutations.Mutation.Stamp;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonEventsTest {
  private final Feed feed = new Feed(1, "id INT, a INT, Foo VARCHAR").withFamily("home", VARCHAR);

  @Test
  void noNumberPassesThroughADouble() {
    Feed exact = new Feed(1, "id BIGINT, amount DECIMAL(30,10), doc JSON, d DOUBLE");
    assertThat(
            exact.read(
                null,
                "{'id': 9007199254740993, 'amount': 12345678901234567890.0123456789,"
                    + " 'doc': [1.50, 1e3, 123456789012345678901, 'x'], 'd': 25e-1}"))
        .isEqualTo(
            "MERGE [9007199254740993] amount=12345678901234567890.0123456789"
                + " doc=[1.50,1e3,123456789012345678901,'x'] d=2.5");
    assertThat(exact.read("1", "{'d': NaN, 'doc': 'text'}"))
        .isEqualTo("MERGE [1] d=NaN doc='text'");
  }

  @Test
  void namesMatchExactlyElseByAUniqueCase() {
    assertThat(feed.read(null, "{'ID': 1, 'foo': 'x'}")).isEqualTo("MERGE [1] Foo=x");
    assertThat(feed.read("1", "{'foo': 'x', 'Foo': 'y', 'fOO': 'z'}")).isEqualTo("MERGE [1] Foo=y");
    assertThat(feed.read("1", "{'foo': 'x', 'fOO': 'y'}")).contains("Rejected", "ambiguous");
    assertThat(new Feed(1, "a.b INT, c d INT").read(null, "{'a.b': 1, 'c d': 2}"))
        .isEqualTo("MERGE [1] c d=2");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "  ",
        "{not json",
        "{'a': 1",
        "'text'",
        "[1]",
        "7",
        "null",
        "{} {}",
        "{'a': 3000000000}",
        "{'a': 1.5}",
        "{'a': 1e999999999}",
        "{'home': 'x'}",
        "{'Foo': '\\ud800'}",
        "\0\0\0\0\7"
      })
  void whatCannotBeReadIsRejectedOrPauses(String value) {
    assertThat(feed.decode("1", value)).isInstanceOf(DecodeResult.Rejected.class);
    feed.onError = OnError.PAUSE;
    assertThat(feed.decode("1", value)).isInstanceOf(DecodeResult.Paused.class);
  }

  @Test
  void sizeAndNestingHaveLimits() {
    assertThat(feed.read("1", "{'x': " + "[".repeat(100_000) + "}"))
        .contains("Rejected", "nesting");
    assertThat(feed.read("1", " ".repeat(PayloadReader.MOST_BYTES) + "{}"))
        .contains("Rejected", "limit");
  }

  @Test
  void damagedBytesNeverThrow() {
    Random random = new Random(1);
    byte[] good =
        Feed.bytes(
            "{'schema': {'type': 'struct', 'fields': [{'field': 'a', 'type': 'bytes', 'name':"
                + " 'org.apache.kafka.connect.data.Decimal', 'parameters': {'scale': '0'}}]},"
                + " 'payload': {'id': 1e0, 'a': 'AQ==', 'home': {'é': 2.5}}}");
    for (int round = 0; round < 10_000; round++) {
      byte[] damaged = good.clone();
      damaged[random.nextInt(good.length)] = (byte) random.nextInt(256);
      assertThat(feed.read(null, damaged)).isNotEmpty();
    }
  }

  @Test
  void theKeyComesFromTheValueElseFromTheRecord() {
    assertThat(feed.read("not a number", "{'id': 2}")).isEqualTo("MERGE [2]");
    assertThat(feed.read("3", "{'id': null}")).isEqualTo("MERGE [3]");
    assertThat(feed.read(null, "{'a': 1}")).contains("Rejected", "Key column id");
    assertThat(feed.read("3", null)).isEqualTo("DELETE [3]");

    Feed composite = new Feed(2, "shop VARCHAR, n INT");
    assertThat(composite.read("s", "{'n': 1}")).isEqualTo("MERGE [s, 1]");
    assertThat(composite.read("s", "{'shop': 's'}")).contains("Rejected", "Key column n");
    composite.keyFormat = Format.JSON;
    assertThat(composite.read("{'N': 1, 'shop': 's'}", null)).isEqualTo("DELETE [s, 1]");
  }

  @Test
  void writeModesDecideWhatNullAndAbsenceMean() {
    String event = "{'a': null, 'home': {'city': 'Oslo', 'zip': null}}";
    assertThat(feed.read("1", event)).isEqualTo("MERGE [1] a=NULL home:city=Oslo home:zip=NULL");
    assertThat(feed.read("1", "{'home': null, 'HOME:a b': 1}"))
        .isEqualTo("MERGE [1] home=NULL home:a b=1");
    feed.writeMode = WriteMode.MERGE_IGNORE_NULLS;
    assertThat(feed.read("1", event)).isEqualTo("MERGE [1] home:city=Oslo");
    feed.writeMode = WriteMode.REPLACE;
    assertThat(feed.read("1", "{'a': 1}")).isEqualTo("REPLACE [1] a=1");
  }

  @Test
  void unknownFieldsAreCountedAddedOrPause() {
    String event = "{'n': 1, 'N': 2, 'x': 0.5, 'nothing': null, 'o': {}}";
    assertThat(((DecodeResult.Accepted) feed.decode("1", event)).ignoredFields()).isEqualTo(5);
    feed.onUnknownField = OnUnknownField.ADD;
    assertThat(feed.decode("1", event))
        .isEqualTo(new DecodeResult.NeedsColumns(Map.of("n", BIGINT, "x", DOUBLE, "o", JSON)));
    assertThat(feed.decode("1", "{'': 1}"))
        .isEqualTo(new DecodeResult.NeedsColumns(Map.of("_rest", JSON)));
    feed.onUnknownField = OnUnknownField.PAUSE;
    assertThat(feed.read("1", event)).contains("Paused", "Field n has no column");
  }

  @Test
  void aWriteTakesItsRecordsTimeUnlessAFieldGivesOne() {
    assertThat(feed.stampOf("{'id': 1}", 5)).isEqualTo(new Stamp(5, false));
    feed.timestampField = "meta.at";
    feed.onUnknownField = OnUnknownField.PAUSE;
    assertThat(feed.stampOf("{'id': 1, 'meta': {'at': '1970-01-01T00:00:01Z'}}", 5))
        .isEqualTo(new Stamp(1000, true));
    assertThat(feed.stampOf("{'id': 1}", 5)).isEqualTo(new Stamp(5, false));
    assertThat(feed.read("1", "{'meta': {'at': " + (NOW + 3_600_001) + "}}"))
        .contains("Rejected", "an hour ahead");
  }

  @Test
  void oddTimesInAColumnAreKept() {
    Feed times = new Feed(1, "id INT, at TIMESTAMP");
    assertThat(times.read("1", "{'at': 17000}")).endsWith("at=1970-01-01T00:00:17Z");
    assertThat(times.read("1", "{'at': '9999-12-31 23:59:59.048491'}")).endsWith("59.048491Z");
  }

  @Test
  void connectsWrapperIsUnwrappedWithItsTypesAndDefaults() {
    Feed typed = new Feed(1, "id INT, price DECIMAL(8,2), day DATE, kept INT, filled INT");
    String schema =
        "{'type': 'struct', 'fields': [{'field': 'price', 'type': 'bytes', 'name':"
            + " 'org.apache.kafka.connect.data.Decimal', 'parameters': {'scale': '2'}}, {'field':"
            + " 'day', 'type': 'int32', 'name': 'org.apache.kafka.connect.data.Date'}, {'field':"
            + " 'kept', 'type': 'int32', 'default': 1}, {'field': 'filled', 'type': 'int32',"
            + " 'default': 2}]}";
    typed.keyFormat = Format.JSON;
    String key = "{'schema': {'type': 'int32'}, 'payload': 7}";
    assertThat(
            typed.read(
                key,
                "{'schema': " + schema + ", 'payload': {'price': '/wE=', 'day': 1, 'kept': null}}"))
        .isEqualTo("MERGE [7] price=-2.55 day=1970-01-02 kept=NULL filled=2");
    assertThat(typed.read(key, "{'schema': null, 'payload': null}")).isEqualTo("DELETE [7]");
  }

  @Test
  void aLineUpsertsOrDeletesAndKnowsEveryName() {
    feed.withVersionColumn("a");
    assertThat(line("{'id': 1, 'Foo': '__debezium_unavailable_value', '_delete': false}"))
        .isEqualTo("MERGE [1] Foo=__debezium_unavailable_value");
    assertThat(line("{'_delete': true, 'id': 1, 'a': 9}")).isEqualTo("DELETE [1] v9");
    assertThatThrownBy(() -> line("{'id': 1, 'Fooo': 1}")).hasMessageContaining("no column Fooo");
    assertThatThrownBy(() -> line("{'_delete': true}")).hasMessageContaining("Key column id");
  }

  private String line(String json) {
    byte[] bytes = Feed.bytes("??" + json);
    return feed.show(
        new LineDecoder(feed.table, Feed.CLOCK).decode(bytes, 2, bytes.length - 2, () -> null));
  }

  @Test
  void epochUnitSaysWhatNumbersCountInAllColumnsOrInNamedOnes() {
    Feed times = new Feed(1, "id INT, at TIMESTAMP, seen TIMESTAMP");
    times.epochUnits = new EpochUnits(EpochUnit.S, Map.of("seen", EpochUnit.US));
    times.timestampField = "at";
    assertThat(times.read("1", "{'at': 60, 'seen': 60}"))
        .endsWith("at=1970-01-01T00:01:00Z seen=1970-01-01T00:00:00.000060Z");
    assertThat(times.stampOf("{'id': 1, 'at': 60}", 5)).isEqualTo(new Stamp(60_000, true));
  }

  @Test
  void aRenamedColumnTakesBothNamesAndPrefersTheNewOne() {
    List<Column> columns = new ArrayList<>(feed.table.columns());
    columns.set(1, columns.get(1).renamed("b"));
    feed.table = feed.table.withFields(columns, List.of());
    feed.onUnknownField = OnUnknownField.ADD;
    assertThat(feed.read("1", "{'a': 1}")).isEqualTo("MERGE [1] b=1");
    assertThat(feed.read("1", "{'a': 1, 'B': 2}")).isEqualTo("MERGE [1] b=2");
    columns.add(new Column(9, "a", VARCHAR));
    feed.table = feed.table.withFields(columns, List.of());
    assertThat(feed.read("1", "{'a': 1}")).isEqualTo("MERGE [1] a=1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          2      | 3                       | MERGE [1] x=3
          2      | '3'                     | MERGE [1] x=3
          2      | ''                      | MERGE [1] x=NULL
          2      | 1.5                     | DECIMAL(38,1)
          2      | 59.970000000000006      | DECIMAL(38,15)
          2      | 12345678901234567890123 | DECIMAL(38,0)
          2      | 1e300                   | JSON
          2      | 'many'                  | VARCHAR
          2      | '007'                   | VARCHAR
          2      | true                    | VARCHAR
          2      | [1]                     | JSON
          1.5    | 2                       | MERGE [1] x=2.0
          1.5    | 9007199254740993        | JSON
          true   | 1                       | VARCHAR
          'word' | 1                       | MERGE [1] x=1
          """)
  void aColumnThatASourceAddedWidensUntilItHoldsTheValue(String first, String next, String result) {
    Feed added = new Feed(1, "id INT");
    added.onUnknownField = OnUnknownField.ADD;
    Type type =
        ((DecodeResult.NeedsColumns) added.decode("1", "{'x': " + first + "}")).columns().get("x");
    Consumer<Type> retype =
        now ->
            added.table =
                added.table.withFields(
                    List.of(added.table.column(1), Column.inferred(2, "x", now)), List.of());
    retype.accept(type);
    if (added.decode("1", "{'x': " + next + "}") instanceof DecodeResult.NeedsColumns needs) {
      assertThat(needs.columns().get("x")).hasToString(result);
      assertThat(Widening.isLossless(type, needs.columns().get("x"))).isTrue();
      retype.accept(needs.columns().get("x"));
      assertThat(added.read("1", "{'x': " + next + "}")).startsWith("MERGE");
    } else {
      assertThat(added.read("1", "{'x': " + next + "}")).isEqualTo(result);
    }
  }

  @Test
  void aTombstoneFindsABinaryKeyInJsonOnceTheTopicHasShownSuchKeys() {
    Feed bytes = new Feed(1, "id VARBINARY");
    assertThat(bytes.read("ab", null)).isEqualTo("DELETE [YWI=]");
    assertThat(bytes.read("{'id': 'AQI='}", "{'id': 'AQI='}")).isEqualTo("MERGE [AQI=]");
    assertThat(bytes.read("{'id': 'AQI='}", null)).isEqualTo("DELETE [AQI=]");
  }
}
