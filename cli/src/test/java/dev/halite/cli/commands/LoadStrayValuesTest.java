package dev.halite.cli.commands;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Currencies, words for missing values, and files without rows. */
class LoadStrayValuesTest extends LoadFixture {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          $1234.50   | -$2.25
          $1,234.50  | ($2.25)
          $ 1,234.50 | $(2.25)
          US$1234.50 | US$-2.25
          1.234,50 € | -2,25 €
          1 234,50€  | (2,25€)
          £1234.50   | -2.25
          """)
  void amountsWithOneSignLoadAsTheCleanFileDoes(String first, String second) throws IOException {
    Run run = create("a.csv", "id;v\n1;" + first + "\n2;" + second);

    assertThat(table.columns()).contains("v DECIMAL(18,2)");
    assertThat(table.lines()).containsExactly("{'id':1,'v':1234.50}", "{'id':2,'v':-2.25}");
    assertThat(run.err()).contains("Column v holds amounts in", "--type v=VARCHAR");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          a.csv   | $1           | 2 €        | text because it mixes the currencies $ and €
          a.csv   | USD 1.50     | USD 2      | 'USD 1.50' (a.csv, line 2). --type 'v=DECIMAL(18,2)'
          a.jsonl | "$1.50"      | "$2"       | '$1.50' (a.jsonl, line 1). --type 'v=DECIMAL(18,2)'
          a.jsonl | "12"         | "13"       | '12' (a.jsonl, line 1). --type 'v=BIGINT'
          a.csv   | 1.5          | n/a        | text because of 'n/a' (a.csv, line 3)
          a.csv   | 2024-01-31   | #N/A       | load with --null '#N/A'
          a.jsonl | 1.5          | "n/a"      | JSON because of 'n/a' (a.jsonl, line 2)
          a.jsonl | "2024-01-31" | "-"        | load with --null '-'
          a.jsonl | true         | ""         | load with --null ''
          a.jsonl | 1.5          | "soon"     | JSON because of values such as 'soon'
          a.csv   | 1.5          | 2024-01-31 | text because it mixes kinds of value
          """)
  void aColumnThatLosesItsTypeSaysWhy(String name, String first, String second, String note)
      throws IOException {
    Run run = create(name, file(name, first, second));

    assertThat(run.err().replace(folder + "/", "")).contains(note);
  }

  @Test
  void aWordForAMissingValueIsNamedEvenIfMostValuesAreMissing() throws IOException {
    assertThat(create("a.csv", "id,v,name\n1,5,Ann\n2,n/a,n/a\n3,n/a,Bo").err())
        .contains("Column v is text", "--null 'n/a'")
        .doesNotContain("Column name");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          a.csv   | 15           | n/a   | BIGINT
          a.csv   | "2024-01-31" | "n/a" | DATE
          a.jsonl | 15           | "n/a" | BIGINT
          a.json  | "2024-01-31" | "n/a" | DATE
          """)
  void theFlagGivesTheTableOfTheCleanFile(String name, String first, String second, String type)
      throws IOException {
    Run run = create(name, file(name, first, second), "--null", "n/a");

    assertThat(run.err()).isEmpty();
    assertThat(table.columns()).contains("v " + type);
    assertThat(table.lines()).contains("{'id':2,'v':null}");
  }

  @Test
  void aColumnOfNumbersTakesOneCurrencyAndNamesTheFlagForAWord() throws IOException {
    table.define("id INT", "v DECIMAL(8,2)");

    Run run = load("a.jsonl", file("a.jsonl", "\"EUR 1,50\"", "\"$2\"", "\"n/a\""));

    assertThat(table.lines()).containsExactly("{'id':1,'v':1.50}");
    assertThat(run.err()).contains("an amount in $ after one in EUR", "--null 'n/a'");
  }

  @ParameterizedTest
  @CsvSource({
    "2024-01-31, -Infinity, DATE, -infinity",
    "2024-01-31 08:26, infinity, TIMESTAMP, infinity",
    "08:26:00, 24:00:00.000, TIME, 24:00:00",
    "1.5, infinity, DOUBLE, Infinity"
  })
  void theEndsOfTimeKeepTheirColumnsType(String first, String second, String type, String sent)
      throws IOException {
    create("a.csv", file("a.csv", first, second));

    assertThat(table.columns()).contains("v " + type);
    assertThat(table.lines()).contains("{'id':2,'v':'" + sent + "'}");
  }

  @ParameterizedTest
  @CsvSource({"a.jsonl, ''", "a.jsonl, ' '", "a.json, ''", "a.json, []", "a.csv, ''", "a.avro, ''"})
  void noTableIsMadeFromAnEmptyFile(String name, String text) throws IOException {
    create(name, text, "--format", name.substring(2)).assertFailed(name, "is empty");
    assertThat(table.columns()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"a.jsonl, ''", "a.json, []", "a.csv, id"})
  void theExportOfAnEmptyTableLoadsWithANote(String name, String text) throws IOException {
    table.define("id INT");

    Run run = load(name, text);

    run.assertDone();
    assertThat(run.err()).contains(name + ": The file is empty");
  }

  private static String file(String name, String... values) {
    boolean csv = name.endsWith(".csv");
    StringBuilder text = new StringBuilder(csv ? "id,v\n" : "");
    for (int i = 0; i < values.length; i++) {
      text.append((csv ? "%d,%s\n" : "{\"id\": %d, \"v\": %s}\n").formatted(i + 1, values[i]));
    }
    return text.toString();
  }
}
