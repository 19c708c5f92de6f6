package dev.halite.cli.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.connectors.tables.ColumnType.Kind;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KeyHashTest {
  @ParameterizedTest
  @CsvSource({
    "NUMBER, 10, 1.00e1",
    "NUMBER, 0, -0.0",
    "BOOLEAN, true, t",
    "TIMESTAMP, 2024-01-10T08:20Z, 2024-01-10T08:20:00.000Z"
  })
  void spellingsOfOneKeyHashAlike(Kind type, String one, String other) {
    assertThat(KeyHash.extend(7, one, type)).isEqualTo(KeyHash.extend(7, other, type));
  }

  @Test
  void neighbouringKeysDoNot() {
    assertThat(
            IntStream.range(0, 90_000)
                .mapToLong(
                    key ->
                        KeyHash.extend(
                            KeyHash.extend(0, String.valueOf(key / 300), Kind.NUMBER),
                            String.valueOf(key % 300),
                            Kind.NUMBER))
                .distinct()
                .count())
        .isEqualTo(90_000);
  }
}
