package dev.halite.sql.advice;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.halite.sql.statements.TestEngine;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AdviceTest {
  private final TestEngine engine =
      new TestEngine(
          "CREATE TABLE t (id INT PRIMARY KEY, customer INT, status INT, shop INT, day DATE)");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          customer      | GOOD            | 501  | hash(customer)
          status, day   | GOOD            | 3000 | hash32(status, day)
          status        | TOO_FEW_KEYS    | 500  | _id(salt_factor=2)
          day           | TIME_HOTSPOT    | 600  | RANGE time(day)
          id            | ONE_ROW_PER_KEY | 6000 | hash32(id)
          shop          | SKEWED          | 3001 | hash(shop(salt_factor=1), _id(salt_factor=3))
          """)
  void judgesAKeyAndSuggestsAnIndexThatCanBeCreated(
      String key, String verdict, long keys, String hint) {
    for (int id = 0; id < 6_000; id++) {
      engine.model.insert(id, id % 501, id % 500, id * (id % 2), LocalDate.ofEpochDay(id % 600));
    }
    List<Object> advice = engine.run("ADVISE PARTITION KEY (" + key + ") ON t").rows().get(0);
    assertThat(advice).startsWith(verdict, keys);
    assertThat((String) advice.get(4)).contains(hint);
    engine.run((String) advice.get(4));
    assertThat(engine.run("ADVISE PARTITION KEY (" + key + ") ON t").rows().get(0).get(4))
        .asString()
        .contains("by_" + key.replace(", ", "_") + "_2 ");
  }

  @Test
  void findsTheHotKeyAmongTooManyToCount() {
    for (int id = 0; id < 80_000; id++) {
      engine.model.insertRow(id, id % 5 == 0 ? null : id);
    }
    List<Object> advice = engine.run("ADVISE PARTITION KEY (customer) ON t").rows().get(0);
    assertThat(advice.get(0)).isEqualTo("SKEWED");
    assertThat((Long) advice.get(1)).isCloseTo(64_001, withinPercentage(5));
    assertThat(advice.get(2)).isEqualTo(0.2);
    assertThat(engine.model.rowsSent).isLessThan(40_000);
  }

  @Test
  void judgesAnEmptyTable() {
    assertThat(engine.lines("ADVISE PARTITION KEY (shop) ON t").get(0))
        .startsWith("TOO_FEW_KEYS, 0, 0.0");
  }

  @ParameterizedTest
  @CsvSource({
    "0 ROWS, 1, 0",
    "50000000 ROWS, 1, 0",
    "50000001 ROWS, 2, 1",
    "2000000000 ROWS, 64, 6",
    "2000000000 ROWS OF 4000 BYTES, 256, 8"
  })
  void sizesPartitionsByRowsAndByBytes(String size, long partitions, long bits) {
    assertThat(engine.run("ADVISE PARTITIONS FOR " + size).rows().get(0))
        .startsWith(partitions, bits);
  }
}
