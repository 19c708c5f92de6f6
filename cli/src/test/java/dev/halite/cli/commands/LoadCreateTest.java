package dev.halite.cli.commands;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LoadCreateTest extends LoadFixture {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1                              | 9223372036854775807             | BIGINT
          1                              | 9223372036854775808             | DECIMAL(38,0)
          2.55                           | 3                               | DECIMAL(18,2)
          0.1                            | 12345678901234567890.0123456789 | DECIMAL(38,10)
          1.5e300                        | 2                               | DOUBLE
          NaN                            | 2.5                             | DOUBLE
          NaN                            | 9007199254740993                | VARCHAR
          12                             | 007                             | VARCHAR
          +4712345678                    | 12                              | VARCHAR
          (17.25)                        | 3.5-                            | DECIMAL(18,2)
          (1)                            | (2)                             | VARCHAR
          12E3                           | 12                              | VARCHAR
          192.168.100.200                | 172.168.100.201                 | VARCHAR
          536365                         | C536379                         | VARCHAR
          1.5                            | "2,5"                           | VARCHAR
          Nan                            | Inf                             | VARCHAR
          TRUE                           | false                           | BOOLEAN
          2024-02-29                     | 31.01.2024                      | DATE
          2024-02-29                     | 2023-02-29                      | VARCHAR
          1.2.10                         | 1.3.11                          | VARCHAR
          2024-02-29                     | 2010-12-01 08:26:00             | TIMESTAMP
          2010-12-01T08:26:00.123456789Z | 2010-12-01T08:26:00Z            | VARCHAR
          08:26:00                       | 8:26:05 PM                      | TIME
          2:10                           | 1:15                            | VARCHAR
          """)
  void infersTheTypeThatLosesNothingInCsv(String first, String last, String type)
      throws IOException {
    create("a.csv", "id,v\n1," + first + "\n2,\n3," + last).assertDone();
    assertThat(table.columns()).containsExactly("id BIGINT", "v " + type);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "12"         | "13"         | VARCHAR
          1.234        | 2            | DECIMAL(18,3)
          1.5          | "NaN"        | DOUBLE
          "2024-01-31" | null         | DATE
          {"a": 1}     | "text"       | JSON
          1            | "1"          | JSON
          null         | null         | VARCHAR
          """)
  void infersTheTypeThatLosesNothingInJson(String first, String last, String type)
      throws IOException {
    load(
        "a.jsonl",
        "{\"id\": 1, \"v\": %s}\n{\"V\": %s, \"id\": 2}\n".formatted(first, last),
        "--create",
        "--key",
        "ID");

    assertThat(table.columns()).containsExactly("id BIGINT", "v " + type);
  }

  @Test
  void namesTheValueThatMakesAColumnOfNumbersText() throws IOException {
    Run run = create("a.csv", "id,v\n1,2\n2,n/a\n3,4\n");

    assertThat(run.err()).contains("Column v is text", "'n/a'", "line 3", "--null");
  }

  @Test
  void keysThatDifferOnlyAsTextStayText() throws IOException {
    load("a.csv", "version\n1.1\n1.10\n", "--create", "--key", "version");

    assertThat(table.lines()).containsExactly("{'version':'1.1'}", "{'version':'1.10'}");
  }

  @Test
  void titlesUnitsAndTotalsDoNotShapeTheTable() throws IOException {
    create("a.csv", "id\n;id;price;\n;;EUR;\n0;1;2,5;\nTotal;;2,5;\n");

    assertThat(table.columns())
        .containsExactly("id BIGINT", "price DECIMAL(18,1)", "column_1 BIGINT");
  }

  @Test
  void createsNothingWhileASpellingIsInDoubt() throws IOException {
    Run run = create("a.csv", "id,day\n1,01/02/2024\n");

    assertThat(run.err()).contains("--date-order dmy or --date-order mdy");
    assertThat(table.columns()).isEmpty();
  }

  @Test
  void aGivenTypeOverridesTheInferredOne() throws IOException {
    create("a.csv", "id,day\n1,01/02/2024\n", "--type", "day=VARCHAR");

    assertThat(table.lines()).containsExactly("{'id':1,'day':'01/02/2024'}");
  }

  @Test
  void runningItAgainLoadsIntoTheSameTableButOnlyUnderTheSameKey() throws IOException {
    create("a.csv", "id,v\n1,2\n");

    assertThat(create("a.csv", "id,v\n1,2\n").status()).isZero();
    assertThat(load("a.csv", "id,v\n1,2\n", "--create", "--key", "v").err())
        .contains("another key");
  }

  @Test
  void flagsThatDoNotGoTogetherAreWrongUsage() throws IOException {

    assertThat(load("a.csv", "id\n1", "--key", "id").status()).isEqualTo(2);
    assertThat(create("a.csv", "id\n1", "--type", "id=INT); DROP").status()).isEqualTo(2);
    assertThat(node.requests()).isEmpty();
  }

  @Test
  void saysThatAColumnWithoutValuesBecomesText() throws IOException {
    assertThat(create("a.csv", "id,price\n1,\n").err())
        .contains("Column price is text because it has no values")
        .doesNotContain("Column id");
  }
}
