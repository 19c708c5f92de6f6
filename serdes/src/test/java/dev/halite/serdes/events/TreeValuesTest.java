package dev.halite.serdes.events;

import static dev.halite.serdes.events.TreeValues.ENVELOPES;
import static dev.halite.serdes.events.TreeValues.EVENTS;
import static dev.halite.serdes.events.TreeValues.FLATTENED;
import static dev.halite.serdes.events.TreeValues.LINES;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.config.errors.HaliteException;
import dev.halite.config.events.ConnectSchema;
import dev.halite.config.events.EventValueReader;
import dev.halite.config.events.ObjectFields;
import dev.halite.config.events.TreeJson;
import dev.halite.config.events.UnchangedValue;
import dev.halite.config.sources.EpochUnit;
import dev.halite.config.values.Type;
import dev.halite.config.values.ValueText;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TreeValuesTest {
  private static final Type MONEY = Type.decimal(20, 2);

  private static Object tree(String json) {
    byte[] bytes = json.getBytes(UTF_8);
    return TreeJson.parse(bytes, 0, bytes.length);
  }

  /** The value as text, NULL, or the reason for its refusal after an exclamation mark. */
  private static String read(String json, Type type, EventValueReader reader, EpochUnit unit) {
    try {
      Object value = TreeValues.toColumn(tree(json), type, reader, unit);
      return value == null ? "NULL" : ValueText.of(value);
    } catch (HaliteException refused) {
      return "!" + refused.getMessage();
    }
  }

  @Test
  void aWordForAnIntegerGetsNoHintAboutDecimals() {
    assertThat(read("\"none\"", Type.BIGINT, ENVELOPES, null))
        .contains("does not fit BIGINT")
        .doesNotContain("base64");
  }

  private static void check(String read, String expected) {
    if (expected.startsWith("!")) {
      assertThat(read).startsWith("!").contains(expected.substring(1));
    } else {
      assertThat(read).isEqualTo(expected);
    }
  }

  private static Type typeOf(Type.Kind kind) {
    return kind == Type.Kind.DECIMAL ? MONEY : Type.of(kind);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          TIMESTAMP |    | 1718000000                             | !EPOCH_UNIT
          TIMESTAMP |    | 1718000000.25                          | !EPOCH_UNIT
          TIMESTAMP |    | 1.718e9                                | !EPOCH_UNIT
          TIMESTAMP |    | "1718000000"                           | !EPOCH_UNIT
          TIMESTAMP | S  | 1718000000.25                          | 2024-06-10T06:13:20.250Z
          TIMESTAMP | S  | "-1.5"                                 | 1969-12-31T23:59:58.500Z
          TIMESTAMP | MS | 1718000000                             | 1970-01-20T21:13:20Z
          TIMESTAMP | S  | 1718000000123                          | !EPOCH_UNIT
          TIMESTAMP | NS | -1                                     | 1969-12-31T23:59:59.999999Z
          TIMESTAMP |    | 0                                      | 1970-01-01T00:00:00Z
          TIMESTAMP |    | 1718000000123                          | 2024-06-10T06:13:20.123Z
          TIMESTAMP |    | 1718000000123.4567                     | 2024-06-10T06:13:20.123456Z
          TIMESTAMP |    | "1718000000123"                        | 2024-06-10T06:13:20.123Z
          TIMESTAMP |    | 1718000000123456                       | 2024-06-10T06:13:20.123456Z
          TIMESTAMP |    | 1718000000123456789                    | 2024-06-10T06:13:20.123456Z
          TIMESTAMP |    | -631152000000000                       | 1950-01-01T00:00:00Z
          TIMESTAMP |    | 253402300799999                        | 9999-12-31T23:59:59.999Z
          TIMESTAMP |    | 253402300799999999                     | 9999-12-31T23:59:59.999999Z
          TIMESTAMP |    | 1e999999999                            | !years 0 to 9999
          TIMESTAMP |    | 1e-999999999                           | !years 0 to 9999
          TIMESTAMP |    | NaN                                    | !years 0 to 9999
          TIMESTAMP |    | "20240610061320"                       | !ISO 8601
          TIMESTAMP |    | "2024"                                 | !ISO 8601
          TIMESTAMP |    | "2024-06-10T06:13:20.1234567Z"         | 2024-06-10T06:13:20.123456Z
          TIMESTAMP |    | "2024-06-10 06:13:20.123456789"        | 2024-06-10T06:13:20.123456Z
          TIMESTAMP |    | "2024-06-10T08:13+02:00[Europe/Oslo]"  | 2024-06-10T06:13:00Z
          TIMESTAMP |    | "2024-06-10T08:13:20.5[Europe/Oslo]"   | 2024-06-10T06:13:20.500Z
          TIMESTAMP |    | "2024-6-1 6:13:20"                     | 2024-06-01T06:13:20Z
          TIMESTAMP |    | "2024-06-10T24:00:00Z"                 | 2024-06-11T00:00:00Z
          TIMESTAMP |    | "2024-2-30"                            | !ISO 8601
          TIMESTAMP |    | ""                                     | NULL
          TIMESTAMP |    | "0000-00-00 00:00:00"                  | NULL
          TIMESTAMP |    | "infinity"                             | infinity
          TIMESTAMP |    | 9223372036854775807                    | infinity
          TIMESTAMP | US | 9223372036825200000                    | infinity
          TIMESTAMP |    | 9223372036825200                       | infinity
          TIMESTAMP | S  | -9223372036854775808                   | -infinity
          TIMESTAMP |    | -9223372036832400000                   | -infinity
          TIMESTAMP | MS | -9223372036832400                      | -infinity
          TIMESTAMP |    | "+294247-01-10T04:00:25.2Z"            | infinity
          TIMESTAMP |    | "-290308-12-21T19:59:27.6Z"            | -infinity
          DATE      |    | "0000-00-00"                           | NULL
          DATE      |    | "2024-6-1"                             | 2024-06-01
          DATE      |    | "2024-06-01Z"                          | 2024-06-01
          DATE      |    | 1717977600000                          | 2024-06-10
          DATE      | S  | 1717977600                             | 2024-06-10
          DATE      |    | 1718000000123                          | !time of day
          DATE      |    | 20240610                               | !ISO 8601
          TIME      |    | "24:00:00"                             | 24:00:00
          TIME      |    | "6:13:20.123456789"                    | 06:13:20.123456
          TIME      |    | "01:13:20+02"                          | 23:13:20
          TIME      |    | ""                                     | NULL
          TIME      |    | 0                                      | 00:00:00
          TIME      |    | 30360000000                            | 08:26:00
          TIME      |    | 86400000000                            | 24:00:00
          TIME      |    | 30360000                               | !EPOCH_UNIT
          TIME      | MS | 30360000                               | 08:26:00
          TIME      | US | 30360000                               | 00:00:30.36
          TIME      |    | 360000000000                           | !not within a day
          BIGINT    |    | ""                                     | NULL
          DOUBLE    |    | "NEGATIVE_INFINITY"                    | -Infinity
          VARCHAR   |    | ""                                     | ''
          DECIMAL   |    | 59.970000000000006                     | 59.97
          DECIMAL   |    | "59.970000000000006"                   | 59.97
          DECIMAL   |    | 3.140000104904175                      | 3.14
          DECIMAL   |    | 0.09999999999999432                    | 0.10
          DECIMAL   |    | 5.551115123125783e-17                  | 0.00
          DECIMAL   |    | 123456789012.34001                     | 123456789012.34
          DECIMAL   |    | 2.555                                  | !Round it
          DECIMAL   |    | 2.5550000000000002                     | !Round it
          DECIMAL   |    | 1.0000000001                           | !Round it
          DECIMAL   |    | 1048576.125                            | !Round it
          DECIMAL   |    | 12345678901234.555                     | !Round it
          DECIMAL   |    | 1.00000000000000000001                 | !Round it
          DECIMAL   |    | {"scale": 1, "value": "AP8="}          | 25.50
          DECIMAL   |    | "BEw="                                 | !decimal.handling.mode=string
          VARBINARY |    | {"wkb": "AQE=", "srid": null}          | AQE=
          """)
  void everyEventReadsAsItsProducerMeantIt(
      Type.Kind kind, EpochUnit unit, String json, String expected) {
    for (EventValueReader reader : List.of(EVENTS, FLATTENED, ENVELOPES)) {
      check(read(json, typeOf(kind), reader, unit), expected);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          DATE      |    | 19884                | 2024-06-10
          DATE      | US | -1                   | 1969-12-31
          DATE      |    | 2146033979           | infinity
          DATE      |    | -2147472692          | infinity
          DATE      |    | -622191234           | infinity
          DATE      |    | "-5877611-06-21Z"    | infinity
          DATE      |    | -2147472691          | -infinity
          DATE      |    | -625821272           | -infinity
          DATE      |    | "-5877611-06-22Z"    | -infinity
          TIMESTAMP |    | 157766400000000      | !EPOCH_UNIT
          TIMESTAMP | US | 157766400000000      | 1975-01-01T00:00:00Z
          TIMESTAMP |    | -62135596800000      | 0001-01-01T00:00:00Z
          DECIMAL   |    | "AYag"               | !decimal.handling.mode=string
          DECIMAL   |    | "1e10"               | !decimal.handling.mode=string
          DECIMAL   |    | "+123"               | !decimal.handling.mode=string
          BIGINT    |    | "0042"               | !decimal.handling.mode=string
          DECIMAL   |    | "1234"               | 1234.00
          JSON      |    | " {\\"a\\": [1.0]}"  | {"a":[1.0]}
          JSON      |    | "[no JSON"           | "[no JSON"
          JSON      |    | "word"               | "word"
          """)
  void changeEventsNeedNoSchemas(Type.Kind kind, EpochUnit unit, String json, String expected) {
    check(read(json, typeOf(kind), FLATTENED, unit), expected);
    check(read(json, typeOf(kind), ENVELOPES, unit), expected);
  }

  @Test
  void onlyAnEnvelopeHoldsJsonScalarsAsTextAndOnlyChangeEventsAnyJson() {
    assertThat(read("\"12\"", Type.JSON, ENVELOPES, null)).isEqualTo("12");
    assertThat(read("\"12\"", Type.JSON, FLATTENED, null)).isEqualTo("\"12\"");
    assertThat(read("\"[1]\"", Type.JSON, EVENTS, null)).isEqualTo("\"[1]\"");
  }

  @Test
  void aLineIsToldOfARemedyThatItHas() {
    assertThat(read("1718000000", Type.TIMESTAMP, LINES, null))
        .contains("ISO 8601")
        .doesNotContain("EPOCH_UNIT");
  }

  @Test
  void pricesSurviveBinaryArithmeticAndAThirdDecimalNever() {
    Random random = new Random(1);
    for (int i = 0; i < 20_000; i++) {
      BigDecimal price = BigDecimal.valueOf(random.nextInt(10_000_000), 2);
      int quantity = 1 + random.nextInt(1000);
      assertThat(read(ValueText.of(price.doubleValue() * quantity), MONEY, EVENTS, null))
          .isEqualTo(price.multiply(BigDecimal.valueOf(quantity)).toPlainString());
      BigDecimal finer = price.add(BigDecimal.valueOf(1 + random.nextInt(9), 3));
      assertThat(read(finer.toPlainString(), MONEY, EVENTS, null)).startsWith("!");
      assertThat(read(ValueText.of(finer.doubleValue() * 1.0000000000000002), MONEY, EVENTS, null))
          .startsWith("!");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'TEXT'",
        "['TEXT']",
        "{'TEXT': 'TEXT'}",
        "'{\\'TEXT\\':\\'TEXT\\'}'",
        "'X19kZWJleml1bV91bmF2YWlsYWJsZV92YWx1ZQ=='",
        "['X19kZWJleml1bV91bmF2YWlsYWJsZV92YWx1ZQ==']",
        "'5f5f646562657a69756d5f756e617661696c61626c655f76616c7565'",
        "CODES"
      })
  void aPlaceholderIsKnownWithAnySchemaOrNone(String spelling) {
    String text = "__debezium_unavailable_value";
    String json =
        spelling.replace("TEXT", text).replace("CODES", text.chars().boxed().toList().toString());
    String schemas =
        """
        null
        {'type': 'string', 'name': 'io.debezium.data.Json'}
        {'type': 'bytes'}
        {'type': 'bytes', 'name': 'io.debezium.data.Bits'}
        {'type': 'bytes', 'name': 'org.apache.kafka.connect.data.Decimal'}
        {'type': 'array', 'items': {'type': 'string', 'name': 'io.debezium.data.Json'}}
        {'type': 'array', 'items': {'type': 'int32', 'name': 'io.debezium.time.Date'}}
        """;
    for (String schema : schemas.lines().toList()) {
      Object wrapper =
          tree(("{'schema':" + schema + ",'payload':" + json + "}").replace('\'', '"'));
      assertThat(UnchangedValue.is(ConnectSchema.unwrap((ObjectFields) wrapper)))
          .as(schema)
          .isTrue();
    }
  }

  @Test
  void anArrayOfDecimalsSpellsThePlaceholderAtAnyScale() {
    List<String> items =
        "__debezium_unavailable_value"
            .chars()
            .mapToObj(code -> BigInteger.valueOf(code * 100L).toByteArray())
            .map(Base64.getEncoder()::encodeToString)
            .toList();
    assertThat(UnchangedValue.is(items)).isTrue();
    assertThat(UnchangedValue.is(Collections.nCopies(items.size(), items.get(0)))).isFalse();
  }

  @Test
  void theUuidOfThePlaceholderStandsForItOnlyInAnArray() {
    String uuid = "b68a35a7-17ad-35b3-af2a-ae46edb4545a";
    assertThat(UnchangedValue.is(List.of(uuid))).isTrue();
    assertThat(UnchangedValue.is(uuid)).isFalse();
  }
}
