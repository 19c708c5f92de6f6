package dev.halite.cli.commands;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LoadKeylessTest extends LoadFixture {
  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          a,b/x,1/x,1                             # a b        # 2
          a;b/1,5;2,5/3,5;4,5                     # a b        # 2
          a;b, c;d/x;y;z                          # a b, c d   # 1
          Sales/a,b/x,y                           # a b        # 1
          Sales;;/;;/a;b;c/x;y;z                  # a b c      # 1
          Sales, north//a,b,c/x,y,z               # a b c      # 1
          ,a/0,x/1,y                              # a column_1 # 2
          a,,c/1,2,3                              # a c column_2 # 1
          note/one; two/three/four                # note       # 3
          price/1,5/2,5                           # price      # 2
          a,b                                     # a b        # 0
          """)
  void findsTheHeaderByTheShapeOfTheRows(String lines, String columns, int rows)
      throws IOException {
    load("a.csv", lines.replace('/', '\n'), "--create").assertDone();
    assertThat(String.join(" ", table.columns()).replaceAll(" [A-Z]\\S+", "")).isEqualTo(columns);
    assertThat(table.lines()).hasSize(rows).doesNotHaveDuplicates();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Oslo,1/Riga,2",
        "town,2019/Oslo,1",
        "a,,c/x,y,z",
        "By,me/a,b,c/1,2,3",
        "By,me/id,name/1,x/2,y",
        "By,me//id,name/1,x"
      })
  void stopsIfTheHeaderIsInDoubt(String lines) throws IOException {
    assertThat(load("a.csv", lines.replace('/', '\n'), "--create").err())
        .contains("Line 1", "--header-line", "--columns");
    assertThat(table.columns()).isEmpty();
  }

  @Test
  void takesTheHeadersLine() throws IOException {
    load("a.csv", "By,me\ntown;2019\nOslo;1", "--create", "--header-line", "2").assertDone();
    assertThat(table.columns()).containsExactly("town VARCHAR", "2019 BIGINT");
  }

  @Test
  void aSecondLoadAddsItsRowsAgainAndSaysSo() throws IOException {
    assertThat(load("a.csv", "x,1", "--create", "--columns", "a,b").err()).isEmpty();
    assertThat(load("a.csv", "a,b\nx,1", "--create").err()).contains("every row is added");
    assertThat(table.lines()).hasSize(2).doesNotHaveDuplicates();
    assertThat(load("a.csv", "a\nx", "--create", "--key", "a").err()).contains("without a key");
  }

  @Test
  void rejectsWhatWouldAddAnEmptyRow() throws IOException {
    table.defineKeyless("a INT");
    assertThat(load("a.csv", "x,y\n1,2").err()).contains("Found no header");
    assertThat(load("a.jsonl", "{\"x\": 1}\n{\"x\": 1}\n{\"_delete\": true, \"a\": 1}").err())
        .contains("line 1: None of", "line 2: None of", "line 3: Table t has no primary key");
    assertThat(table.lines()).isEmpty();
  }

  @Test
  void aFilesOwnFieldNeverBecomesTheId() throws IOException {
    String file = "_rowid,a\nAAAA,1\nAAAA,1";
    assertThat(load("a.csv", file, "--create").err()).contains("'_rowid'", "--key");
    table.defineKeyless("a INT");
    assertThat(load("a.csv", file).err()).contains("each row gets a new id");
    assertThat(table.lines()).hasSize(2).doesNotHaveDuplicates();
  }

  @Test
  void saysWhyNoRowGivesAColumn() throws IOException {
    assertThat(load("a.jsonl", "{\"a\": 1}", "--create", "--value-path", "data").err())
        .contains("No row has a field", "nothing at --value-path data");
  }
}
