package dev.halite.config.values;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CoercionTest {
  @Test
  void takesAWholeNumberInAnyClass() {
    List<Object> spellings =
        List.of(
            17850,
            17850L,
            17850.0,
            17850f,
            "17850",
            " 17850.00 ",
            "1.785e4",
            new BigDecimal("17850.0"),
            BigInteger.valueOf(17850),
            new JsonText("17850"),
            new JsonText("\"17850\""));
    for (Object spelling : spellings) {
      assertThat(Coercion.toType(spelling, Type.INT)).isEqualTo(17850L);
    }
  }

  @Test
  void neverTruncatesOrWrapsAnInteger() {
    assertThat(Coercion.toType(-128L, Type.TINYINT)).isEqualTo(-128L);
    assertThat(Coercion.toType("-9223372036854775808", Type.BIGINT)).isEqualTo(Long.MIN_VALUE);
    refuses(128L, Type.TINYINT, "from -128 to 127");
    refuses(-32769L, Type.SMALLINT, "from -32768 to 32767");
    refuses(17850.5, Type.INT, "17850.5 does not fit INT");
    refuses(0x1p63, Type.BIGINT, "whole number");
    refuses(Double.NaN, Type.BIGINT, "finite");
    refuses(true, Type.INT, "Use a number");
    refuses("", Type.INT, "Use a number");
  }

  @ParameterizedTest
  @ValueSource(strings = {"1e999999999", "-1e999999999", "1e-999999999", "1e99999999999"})
  void refusesHugeExponentsWithoutExpandingThem(String number) {
    for (Type type :
        List.of(
            Type.BIGINT,
            Type.FLOAT,
            Type.DOUBLE,
            Type.TIMESTAMP,
            Type.decimal(38, 2),
            Type.of(Type.Kind.DECIMAL))) {
      refuses(number, type, "does not fit");
      refuses(new JsonText(number), type, "does not fit");
    }
  }

  @Test
  void givesADecimalTheScaleOfItsType() {
    assertThat(Coercion.toType(2.5, Type.decimal(4, 2))).isEqualTo(new BigDecimal("2.50"));
    assertThat(Coercion.toType("0.1200", Type.decimal(2, 2))).isEqualTo(new BigDecimal("0.12"));
    assertThat(Coercion.toType("0e999999999", Type.decimal(2, 2)))
        .isEqualTo(new BigDecimal("0.00"));
    refuses("2.555", Type.decimal(4, 2), "Round it to 2 digits");
    refuses(100L, Type.decimal(4, 2), "at most 2 digits before");
  }

  @Test
  void keepsAFloatAsItsShortestDecimal() {
    assertThat(Coercion.toType(0.1f, Type.FLOAT)).isEqualTo(0.1);
    assertThat(Coercion.toType("3.14159265358979", Type.FLOAT)).isEqualTo(3.1415927);
    assertThat(Coercion.toType(2.2856919E9f, Type.FLOAT)).isEqualTo(2.285692E9);
    assertThat(Coercion.toType(-0.0, Type.DOUBLE)).isEqualTo(Double.valueOf(0.0));
    assertThat(Coercion.toType("-Infinity", Type.FLOAT)).isEqualTo(Double.NEGATIVE_INFINITY);
    refuses(1e39, Type.FLOAT, "too large");
    refuses(1e-50, Type.FLOAT, "near zero");
  }

  @Test
  void readsBackWhatItPrints() {
    Random random = new Random(1);
    for (int i = 0; i < 5000; i++) {
      roundTrips(Double.longBitsToDouble(random.nextLong()), Type.DOUBLE);
      roundTrips(Coercion.toType(Float.intBitsToFloat(random.nextInt()), Type.FLOAT), Type.FLOAT);
      roundTrips(BigDecimal.valueOf(random.nextLong(), 25), Type.decimal(38, 25));
      roundTrips(LocalDate.ofEpochDay(random.nextInt(-719528, 2932897)), Type.DATE);
      roundTrips(LocalTime.ofNanoOfDay(random.nextLong(86_400_000_000L) * 1000), Type.TIME);
      roundTrips(
          Instant.ofEpochSecond(random.nextInt(), random.nextInt(1_000_000) * 1000L),
          Type.TIMESTAMP);
      roundTrips(new Binary(BigInteger.valueOf(random.nextLong()).toByteArray()), Type.VARBINARY);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2010-12-01T08:26:00Z",
        "2010-12-01 08:26:00",
        "2010-12-01 08:26",
        "2010-12-01t08:26:00.000z",
        "2010-12-01 08:26:00 UTC",
        "2010-12-01 10:26:00+02",
        "2010-12-01T10:26:00+0200",
        "2010-12-01 02:56:00 -05:30"
      })
  void readsTheUsualSpellingsOfATime(String text) {
    assertThat(Coercion.toType(text, Type.TIMESTAMP))
        .isEqualTo(Instant.parse("2010-12-01T08:26:00Z"));
  }

  @Test
  void losesNoPartOfATime() {
    assertThat(Coercion.toType(1500L, Type.TIMESTAMP)).isEqualTo(Instant.ofEpochMilli(1500));
    assertThat(Coercion.toType("2010-12-01T00:00:00Z", Type.DATE))
        .isEqualTo(LocalDate.of(2010, 12, 1));
    refuses("2010-12-01 08:26", Type.DATE, "Leave out the time");
    refuses("2010-12-01 08:26:00.1234567", Type.TIMESTAMP, "microseconds");
    refuses("2010-02-30", Type.DATE, "ISO 8601");
    refuses("12/1/2010", Type.TIMESTAMP, "ISO 8601");
    refuses("24:00:01", Type.TIME, "08:26:00");
    refuses(Long.MAX_VALUE, Type.TIMESTAMP, "0 to 9999");
    refuses(LocalDate.MAX, Type.DATE, "0 to 9999");
  }

  @Test
  void countsCharactersByCodePoint() {
    Type two = new Type(Type.Kind.VARCHAR, 2, 0);
    assertThat(Coercion.toType("😀😀", two)).isEqualTo("😀😀");
    refuses("abc", two, "at most 2 characters");
    refuses("😀".substring(0, 1), Type.VARCHAR, "surrogate");
  }

  @Test
  void compactsJsonAndKeepsItsNumbers() {
    assertThat(Coercion.toType(" { \"a\" : [1.10, 1e400, null], \"b\": \"\\u00e9\" } ", Type.JSON))
        .isEqualTo(new JsonText("{\"a\":[1.10,1e400,null],\"b\":\"é\"}"));
    assertThat(Coercion.toType(Double.NaN, Type.JSON)).isEqualTo(new JsonText("\"NaN\""));
    assertThat(Coercion.toType(new JsonText("null"), Type.INT)).isNull();
    for (String malformed : List.of("", "word", "{} {}", "[1", "[".repeat(100_000))) {
      refuses(malformed, Type.JSON, "not JSON");
    }
    refuses("\"\\ud800\"", Type.JSON, "surrogate");
  }

  private static void roundTrips(Object value, Type type) {
    assertThat(Coercion.toType(value, type)).isEqualTo(value);
    assertThat(Coercion.toType(ValueText.of(value), type)).isEqualTo(value);
    assertThat(Coercion.toType(ValueJson.of(value), type)).isEqualTo(value);
  }

  private static void refuses(Object value, Type type, String words) {
    assertThatThrownBy(() -> Coercion.toType(value, type))
        .isInstanceOfSatisfying(
            HaliteException.class,
            error -> assertThat(error.code()).isEqualTo(ErrorCode.INVALID_VALUE))
        .hasMessageContaining(words);
  }

  @Test
  void aTimestampReadsAlikeWithZAndWithAnOffsetOfZero() {
    Random random = new Random(5);
    for (int i = 0; i < 2000; i++) {
      String text =
          "%04d-%02d-%02dT%02d:%02d:%02d%s"
              .formatted(
                  random.nextInt(10_000),
                  random.nextInt(14),
                  random.nextInt(33),
                  random.nextInt(25),
                  random.nextInt(61),
                  random.nextInt(61),
                  ".%06d0000"
                      .formatted(random.nextInt(1_000_000))
                      .substring(0, random.nextInt(12)));
      assertThat(timestampOrNull(text + "Z"))
          .as(text)
          .isEqualTo(timestampOrNull(text))
          .isEqualTo(timestampOrNull(text + "+00:00"));
    }
  }

  private static Object timestampOrNull(String text) {
    try {
      return Coercion.toType(text, Type.TIMESTAMP);
    } catch (HaliteException misfit) {
      return null;
    }
  }

  @Test
  void everySpellingOfAUuidGivesTheCanonicalOne() {
    String canonical = "a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11";
    for (String text :
        List.of(
            canonical,
            canonical.replace('e', 'E'),
            canonical.replace("-", ""),
            "{" + canonical + "}",
            "a0ee-bc999c0b-4ef8-bb6d-6bb9bd380a11")) {
      assertThat(Coercion.toType(text, Type.UUID)).isEqualTo(canonical);
    }
    for (String text :
        List.of(canonical.replace('e', 'g'), canonical.replace('-', '0'), canonical + "1")) {
      assertThatThrownBy(() -> Coercion.toType(text, Type.UUID))
          .hasMessageContaining("32 hexadecimal digits");
    }
  }
}
