package dev.halite.postgres.types;

import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.config.errors.HaliteException;
import java.time.ZoneId;
import java.util.HexFormat;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FormatsTest {
  private static final TextFormat OSLO = new TextFormat(ZoneId.of("Europe/Oslo"), null);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          bool | yes | t | 01
          int2 | -2 | -2 | fffe
          float4 | 1234567 | 1.234567e+06 | 4996b438
          float8 | 0.00001 | 1e-05 | 3ee4f8b588e368f1
          numeric | 12345.60 | 12345.60 | 0003000100000002000109291770
          numeric | -0.00001 | -0.00001 | 0001fffe4000000503e8
          numeric | 10000 | 10000 | 00010001000000000001
          bytea | a\\\\\\001 | \\x615c01 | 615c01
          date | 1999-12-31 +01 | 1999-12-31 | ffffffff
          date | 0001-01-01 BC | 0001-01-01 BC | fff4da8b
          date | infinity | infinity | 7fffffff
          time | 00:00:00.5+02 | 00:00:00.5 | 000000000007a120
          time | 01:02:03.012005 | 01:02:03.012005 | 00000000dde8a7a5
          timestamp | 2000-01-01 00:00:00+05 | 2000-01-01 00:00:00 | 0000000000000000
          timestamptz | 2000-01-01T01:00 | 2000-01-01 01:00:00+01 | 0000000000000000
          interval | 24 hours | 1 day | 00000000000000000000000100000000
          jsonb | {"aa":1,"b":1e1} | {"b": 10, "aa": 1} | 017b2262223a2031302c20226161223a20317d
          text[] | { "a b" , null} | {"a b",NULL} | 000000010000000100000019000000020000000100000003612062ffffffff
          """)
  void aValueHasPostgresFormsInBothDirections(
      String name, String given, String printed, String hex) {
    PgType type = PgType.named(name).orElseThrow();
    Object value = OSLO.parse(given, type);
    assertThat(OSLO.print(value, type)).isEqualTo(printed);
    assertThat(HexFormat.of().formatHex(BinaryFormat.encode(value, type))).isEqualTo(hex);
    assertThat(OSLO.print(BinaryFormat.decode(HexFormat.of().parseHex(hex), type), type))
        .isEqualTo(printed);
  }

  @Test
  void randomBytesAreAValueOrAnErrorForTheUser() {
    Random random = new Random(7);
    int refused = 0;
    for (PgType type : PgType.all()) {
      for (int round = 0; round < 300; round++) {
        byte[] bytes =
            new byte[type.length() > 0 && round % 2 == 0 ? type.length() : random.nextInt(24)];
        for (int i = 0; i < bytes.length; i++) {
          bytes[i] = (byte) (random.nextBoolean() ? 0 : random.nextInt());
        }
        try {
          BinaryFormat.decode(bytes, type);
        } catch (HaliteException error) {
          assertThat(error.state().text()).matches("22...|0A000");
          refused++;
        }
      }
    }
    assertThat(refused).isPositive();
  }
}
