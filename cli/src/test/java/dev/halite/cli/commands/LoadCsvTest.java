package dev.halite.cli.commands;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.testkit.fakes.FakeNode;
import dev.halite.testkit.fakes.FakeNode.Reply;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LoadCsvTest extends LoadFixture {
  private static final String HEADER = "id,item_name,price,day\n";
  private static final String CLEAN =
      HEADER + "1,Café,1234.5,2024-01-31\n2,\"a;b, c\",3,2024-02-01\n";
  private static final List<String> CLEAN_ROWS =
      List.of(
          "{'id':1,'item_name':'Café','price':1234.5,'day':'2024-01-31'}",
          "{'id':2,'item_name':'a;b, c','price':3,'day':'2024-02-01'}");

  @BeforeEach
  void defineTable() {
    table.define("id INT", "item_name VARCHAR", "price DECIMAL(10,3)", "day DATE", "home FAMILY");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        CLEAN,
        """
        \uFEFFPrices;;;\r
        \r
        ID;Item Name;Price;Day\r
        1;Café;1.234,5;31.01.2024\r
        ;;;\r
        2;"a;b, c";3;01.02.2024\r
        ;;;\
        """,
        """
        sep=|
        # id
        id |item_name|price|day|\r1|Café|1,234.5|1/31/2024|\r2|a;b, c| 3 |2/1/2024|\r\
        """,
        """
        \tid\titem_name\tprice\tday\tremark
        \t1\tCafé\t1\u00A0234,5\t31 Jan 2024\tx
         \s
        \t2\ta;b, c\t3\tFeb 1, 2024\t
        """,
        """
        id, item_name, price, day
        1, Café, 1.2345E+3, 2024/01/31
        2, "a;b, c", 3, 2024-02-01 00:00:00\
        """,
        """
        "id","item_name","price","day"
        "1","Café","1234,5","31-Jan-24"
        "2","a;b, c","3","1-Feb-24"
        "","","",""\
        """
      })
  void aFileAsPeopleSaveItLoadsLikeACleanOne(String text) throws IOException {
    load("a.csv", text).assertDone();
    assertThat(table.lines()).isEqualTo(CLEAN_ROWS);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          1;a;1.234;               | --decimal-mark | comma       | 'price':1234,
          1;a;1,234;               | --decimal-mark | comma       | 'price':1.234,
          1;a;1;01/02/2024         | --date-order   | mdy         | '2024-01-02'
          1;a;1;24/01/31           | --date-order   | ymd         | '2024-01-31'
          1;a;1;45322              | --epoch        | spreadsheet | '2024-01-31'
          Total;;12,5;             | --totals       | load        | 'Total'
          """)
  void anAmbiguousRowNamesItsLineAndTheFlagThatSettlesIt(
      String row, String flag, String choice, String expected) throws IOException {
    String text = HEADER.replace(',', ';') + row;

    load("a.csv", text).assertFailed("a.csv, line 2", flag);
    assertThat(table.lines()).isEmpty();
    load("a.csv", text, flag, choice).assertDone();
    assertThat(table.lines()).singleElement().asString().contains(expected);
  }

  @Test
  void aLaterRowSettlesHowAnEarlierOneReads() throws IOException {
    load("a.csv", "id;price;day\n1;1.234;01/02/2024\n2;2,5;13/02/2024\n");

    assertThat(table.lines()).first().isEqualTo("{'id':1,'price':1234,'day':'2024-02-01'}");
  }

  @Test
  void aPointIsADecimalPointInACommaSeparatedFileWhateverItsTextHolds() throws IOException {
    load("a.csv", "id,item_name,price\n1,\"1,5\",1.234\n");

    assertThat(table.lines()).containsExactly("{'id':1,'item_name':'1,5','price':1.234}");
  }

  @Test
  void tellsNullFromEmptyTextAndKeepsSpaces() throws IOException {
    load(
        "a.csv",
        "id,item_name,price,home:city\n1,,\"\",Oslo\n2,\"\",n/a,\n3, a ,,\n4,\"n/a\",,\n",
        "--null",
        "n/a");

    assertThat(table.lines())
        .containsExactly(
            "{'id':1,'item_name':null,'price':null,'home:city':'Oslo'}",
            "{'id':2,'item_name':'','price':null,'home:city':null}",
            "{'id':3,'item_name':' a ','price':null,'home:city':null}",
            "{'id':4,'item_name':'n/a','price':null,'home:city':null}");
  }

  @Test
  void listsRejectedRowsByTheirLineInTheFileAndLoadsTheRest() throws IOException {
    Run run =
        load("a.csv", "id,item_name\n1,\"two\nlines\"\n2,refuse\n3,a,b\n\n,no key\n5\n6,fine\n");

    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err().lines().map(line -> line.replaceFirst(".*line (\\d+):.*", "$1")))
        .containsExactly("4", "5", "7", "8");
    assertThat(run.out()).isEqualTo("Loaded 2 rows into t; rejected 4 rows.\n");
  }

  @Test
  void aRowPastTheLimitIsRejectedAlone() throws IOException {
    Run run = load("a.csv", "id,item_name\n1,\"" + "x".repeat(20_000_000) + "\"\n2,fine\n");

    assertThat(run.err()).contains("line 2: The row is longer");
    assertThat(table.lines()).containsExactly("{'id':2,'item_name':'fine'}");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", "\r"})
  void brokenQuotesCostOnlyTheLinesThatTheySwallow(String lineEnd) throws IOException {
    List<String> lines =
        List.of(
            "id,item_name", "1,\"5\" nail", "2,5\" nail", "", "3,\"a\"b", "4,b", "5,\"open", "6,c");

    load("a.csv", String.join(lineEnd, lines))
        .assertFailed("line 2: A quote", "line 5: A quote", "line 7: A quote", "lines up to 8");
    assertThat(table.lines())
        .containsExactly("{'id':2,'item_name':'5\\' nail'}", "{'id':4,'item_name':'b'}");
  }

  @Test
  void aFileThatQuotesNothingLoadsWithTheFlagThatItsRejectsName() throws IOException {
    String text = "id\titem_name\n1\t\"Big\" mug\n2\t\"open\n3\t\"a\"\n";
    assertThat(load("a.tsv", text).err()).contains("line 2", "--no-quotes");
    table.lines().clear();

    load("a.tsv", text, "--no-quotes").assertDone();
    assertThat(table.lines())
        .containsExactly(
            "{'id':1,'item_name':'\\'Big\\' mug'}",
            "{'id':2,'item_name':'\\'open'}",
            "{'id':3,'item_name':'\\'a\\''}");
  }

  @ParameterizedTest
  @ValueSource(strings = {"NULL", "n/a", "NA", "\\N", "-", "#N/A", "#DIV/0!"})
  void aWordForAMissingValueNamesTheFlagThatMakesItNull(String word) throws IOException {
    String text = HEADER + "1,a," + word + ",\n2,b,," + word + "\n";
    assertThat(load("a.csv", text).err())
        .contains("line 2: Column price", "line 3: Column day", "--null '" + word + "'");

    load("a.csv", text, "--null=" + word).assertDone();
    assertThat(table.lines())
        .hasSize(2)
        .allMatch(line -> line.endsWith("'price':null,'day':null}"));
  }

  @Test
  void sendsEveryRowOfAPipeOnceAndWaitsUntilItIsVisible() {
    List<String> ids = IntStream.range(0, 70_000).mapToObj(String::valueOf).toList();

    Run.withInput(LoadCommand::new, node, "id\n" + String.join("\n", ids), true, "t", "-");

    assertThat(table.lines()).hasSameSizeAs(ids);
    assertThat(Set.copyOf(table.lines()))
        .isEqualTo(ids.stream().map(id -> "{'id':" + id + "}").collect(toSet()));
    assertThat(node.requests().stream().skip(1).map(request -> request.uri().getQuery()))
        .allMatch(query -> query.contains("ack=visible"));
  }

  @Test
  void aLaterRowOfAKeyNeverOvertakesAnEarlierOneThatIsBeingRepeated() throws IOException {
    AtomicBoolean first = new AtomicBoolean(true);
    Path earlier = Files.writeString(folder.resolve("earlier.csv"), "id,item_name\n1,old");
    Path later = Files.writeString(folder.resolve("later.csv"), "item_name,id\nnew,1.0");

    try (FakeNode busy =
        new FakeNode(
            request ->
                request.body().contains("old") && first.getAndSet(false)
                    ? Reply.error(429, "OVERLOADED")
                    : table.apply(request))) {
      Run.of(LoadCommand::new, busy, "t", earlier, later);
    }

    assertThat(table.lines())
        .containsExactly("{'id':1,'item_name':'old'}", "{'item_name':'new','id':1.0}");
  }

  @Test
  void readsGzipAndNoticesWhenItIsCutShort() throws IOException {
    ByteArrayOutputStream zipped = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(zipped)) {
      out.write(CLEAN.getBytes(UTF_8));
    }

    assertThat(load("cut.gz", Arrays.copyOf(zipped.toByteArray(), zipped.size() - 12)).err())
        .contains("cut short");
    load("whole.gz", zipped.toByteArray()).assertDone();
    assertThat(table.lines()).isEqualTo(CLEAN_ROWS);
  }

  @Test
  void textInAnotherEncodingIsRefusedUntilItIsNamed() throws IOException {
    assertThat(load("a.csv", CLEAN.getBytes(ISO_8859_1)).err()).contains("--encoding");
    load("a.csv", CLEAN.getBytes(ISO_8859_1), "--encoding", "windows-1252").assertDone();
    assertThat(table.lines()).isEqualTo(CLEAN_ROWS);
  }

  @Test
  void aFileWithoutAHeaderNeedsItsColumnsNamed() throws IOException {
    String text = CLEAN.substring(HEADER.length());

    assertThat(load("a.csv", text).err()).contains("no header", "--columns");
    load("a.csv", text, "--columns", HEADER.strip()).assertDone();
    assertThat(table.lines()).isEqualTo(CLEAN_ROWS);
  }

  @Test
  void twoFieldsForOneColumnStopTheLoad() throws IOException {
    assertThat(load("a.csv", "id,Price,PRICE\n1,2,3\n").err()).contains("Both 'Price' and 'PRICE'");
    assertThat(table.lines()).isEmpty();
  }
}
