package dev.halite.cli.commands;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LoadTimesTest extends LoadFixture {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          TIMESTAMP | 1718000000123456789 |             | 2024-06-10T06:13:20.123456Z
          TIMESTAMP | "1718000000123"     |             | 2024-06-10T06:13:20.123Z
          TIMESTAMP | 1718000000.25       | seconds     | 2024-06-10T06:13:20.250Z
          TIMESTAMP | "1718000000"        | seconds     | 2024-06-10T06:13:20Z
          TIMESTAMP | 1999                | nanos       | 1970-01-01T00:00:00.000001Z
          TIME      | 30360000            | millis      | 08:26:00
          TIME      | 0.75                | spreadsheet | 18:00:00
          TIMESTAMP | 1718000000          |             |
          TIME      | 30360000            |             |
          DATE      | 19884               |             |
          """)
  void aNumberIsATimeByItsUnitOrItsSizeOrElseNamesTheFlag(
      String type, String number, String unit, String expected) throws IOException {
    table.define("id INT", "at " + type);
    String[] flags = unit == null ? new String[0] : new String[] {"--epoch", unit};

    Run csv = load("times.csv", "id,at\n1," + number + "\n", flags);
    Run json = load("times.jsonl", "{\"id\": 1, \"at\": " + number + "}\n", flags);

    if (expected == null) {
      assertThat(table.lines()).isEmpty();
      assertThat(csv.err()).contains("Column at", "--epoch");
      assertThat(json.err()).contains("Column at", "--epoch");
    } else {
      assertThat(table.lines()).hasSize(2).containsOnly("{'id':1,'at':'" + expected + "'}");
    }
  }
}
