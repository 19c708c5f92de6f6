package dev.halite.server.console;

import static dev.halite.server.console.Browser.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.config.values.ValueText;
import dev.halite.connectors.client.HaliteClient;
import dev.halite.connectors.client.SqlRequest;
import dev.halite.testkit.Unused;
import dev.halite.testkit.kafka.SharedKafka;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** The editor and its results. */
class ConsoleTest extends ConsoleFixture {
  @Test
  void aWrongTokenIsAskedForAgain() {
    browser.click("#forget-token");
    browser.type("#token", "not-a-token-of-this-node", Keys.ENTER);
    browser.awaitText("#sign-in", "not one of this node's");
    browser.type("#token", TOKEN, Keys.ENTER);
    browser.click("nav a[href='#nodes']");

    browser.awaitText("#nodes", node.url().toString());
  }

  @Test
  void anotherTokenKeepsTheEditorsText() {
    browser.write("SELECT 'my draft'");
    browser.click("#forget-token");
    browser.type("#token", TOKEN, Keys.ENTER);

    browser.awaitText("#results", "No tables yet");
    browser.awaitText("#editor .CodeMirror", "SELECT 'my draft'");
  }

  @Test
  void theExampleFillsAnEmptyCluster() {
    browser.click("#example");
    browser.click("#run-all");

    browser.awaitText("#results", "two red mugs");
    browser.awaitText("#tables", "sales", "by_store", "DECIMAL(8,2)");
    browser.awaitText("#readout", "read 1 of 8 partitions");
  }

  @Test
  void theTotalAndTheFacetsStayWhilePagesTurn() {
    browser.click("#total");
    browser.type("#facets", "MOD(n, 2), JSON_ARRAY('" + MARKUP + ",', 1.50)");
    browser.paste(
        "SHOW TABLES; /* a query */ SELECT n FROM GENERATE_SERIES(1, 251) AS s (n) LIMIT 150|");
    browser.click("#run-all");
    browser.awaitText("#results .bar", "Rows 1 to 100 of 251");
    browser.click("#results [data-key='Next']");

    browser.awaitText("#results .bar", "Rows 101 to 150 of 251");
    assertThat(browser.texts(".facets .entry > *"))
        .containsExactly("1", "126", "0", "125", "1.50", "251", MARKUP + ",", "251");
  }

  @Test
  void anErrorIsMarkedInTheStatementAtTheCursor() {
    browser.run("SELECT ';'; -- first\nSELECT 1,\n  2 +* 3");

    browser.awaitText("#problems", "SYNTAX");
    assertThat(browser.texts(".mistake")).containsExactly("*");
  }

  @Test
  void theCommentAboveAStatementRunsThatStatement() {
    browser.write("SELECT 'first';\n-- a comment\nSELECT 'second'");
    browser.press(Keys.UP);
    browser.pressWithControl(Keys.ENTER);

    eventually(() -> assertThat(browser.texts(CELLS)).containsExactly("second"));
  }

  @Test
  void aFailedScriptDoesNotShowTheTimeOfAnEarlierStatement() {
    browser.write("SELECT 1; SELECT +* 2");
    browser.click("#run-all");

    browser.awaitText("#problems", "SYNTAX");
    assertThat(browser.text("#outcome")).isEmpty();
  }

  @Test
  void theStatementThatHasJustEndedIsShownAndRun() {
    List<String> scripts =
        List.of(
            "SELECT 0;|SELECT 'next'",
            "SELECT 1;\n|\nSELECT 'next'",
            "SELECT 2\n;|\nSELECT 'next'",
            "SELECT 3; -- done|\nSELECT 'next'",
            "SELECT 4;\n|\n-- about the next\nSELECT 'next'",
            "SELECT 'last';\n|  SELECT 5");
    for (int i = 0; i < scripts.size(); i++) {
      String expected = String.valueOf(i);
      browser.paste(scripts.get(i));

      assertThat(String.join("", browser.texts(".chosen"))).isEqualTo("SELECT " + expected);
      assertThat(browser.text("#choice")).endsWith(": SELECT " + expected);
      browser.pressWithControl(Keys.ENTER);
      eventually(() -> assertThat(browser.texts(CELLS)).containsExactly(expected));
    }
  }

  @Test
  void aFailedScriptSaysWhereAndWhichStatementsRan() {
    browser.paste("SELECT 1;\nSELECT 2;\n\nSELECT '😀'; SELECT +* 4;\nSELECT 5|");
    browser.click("#run-all");
    browser.awaitText(
        "#problems",
        "Line 4, column 21:",
        "statement 4 of 5",
        "Statements 1 to 3 ran.",
        "Statement 5 did not run.");

    replies.fail("^SELECT 2", 503, "UNAVAILABLE");
    browser.click("#run-all");
    browser.awaitText("#problems", "Line 2:", "Statement 1 ran.", "Statements 3 to 5 did not run.");
    assertThat(browser.texts(".mistake")).containsExactly("SELECT");
  }

  @Test
  void aScriptIsNotDoneBeforeItsEndAndEscapeCancelsItFromAnywhere() {
    replies.hold("^SELECT 2");
    browser.paste("DROP TABLE IF EXISTS absent;\nSELECT 2;\nSELECT 3|");
    for (String elsewhere : List.of("h1", "#editor .CodeMirror", "nav a[href='#nodes']")) {
      browser.click("#run-all");
      browser.awaitText("#results", "Running statement 2 of 3");
      assertThat(browser.text("#workbench")).doesNotContain("Done");

      browser.click(elsewhere);
      browser.press(Keys.ESCAPE);
      browser.click("nav a[href='#query']");
      browser.awaitText("#problems", "CANCELLED", "Statement 1 ran.", "Statement 3 did not run.");
    }
  }

  @Test
  void jsonAndDoublesAreShownAsTheNodeSentThem() {
    String json = "{\"b\":1.0,\"2\":1e3,\"1\":[-0.0,1.50,{}],\"__proto__\":\"],\\\"\\\\\"}";
    browser.paste("SELECT JSON '" + json + "', JSON '\"text\"', CAST(2 AS DOUBLE) / 3e10, 'rows'|");
    browser.pressWithControl(Keys.ENTER);
    browser.awaitText("#results", "Rows 1 to 1");

    assertThat(browser.texts(CELLS))
        .containsExactly(json, "\"text\"", ValueText.of(2 / 3e10), "rows");
  }

  @Test
  void anotherDatabaseShowsNoRowsOfTheLast() {
    client.sql("CREATE DATABASE other");
    browser.run("SELECT 'old'");
    browser.awaitText("#results", "old");
    browser.click("#database option[value='other']");
    browser.awaitText("#results", "No tables yet");
    assertThat(browser.text("#outcome")).isEmpty();

    replies.hold("^SELECT");
    browser.click("#run");
    replies.awaitHeld();
    browser.click("#database option[value='default']");
    replies.release();
    browser.awaitText("#results", "Finished in database other");
    assertThat(browser.texts(CELLS)).isEmpty();
    client.sql("DROP DATABASE other");
  }

  @Test
  void bigNumbersStayExact() {
    browser.run(
        "SELECT 9223372036854775807, 0.12345678901234567890, JSON '[9007199254740993,"
            + " 1.00000000000000000001]', NULL");

    eventually(
        () ->
            assertThat(browser.texts(CELLS))
                .containsExactly(
                    "9223372036854775807",
                    "0.12345678901234567890",
                    "[9007199254740993,1.00000000000000000001]",
                    "NULL"));
  }

  @Test
  void usersTextStaysTextInNamesValuesAndRejects() {
    String topic = Unused.name("console");
    SharedKafka.topics().produce(topic, MARKUP);
    String name = HaliteClient.quote("\"" + MARKUP);
    client.sql(
        "CREATE TABLE %s (%s VARCHAR PRIMARY KEY) PARTITIONS 1 WITH (KAFKA_TOPIC = '%s')"
            .formatted(name, name, topic));
    client.sql(SqlRequest.of("UPSERT INTO " + name + " VALUES (?)", MARKUP).fresh());

    browser.click("#tables button.link");
    eventually(() -> assertThat(browser.texts(CELLS)).containsExactly(MARKUP));
    browser.awaitText("#map-title", MARKUP);
    browser.click("nav a[href='#sources']");
    browser.awaitText("#rejects", MARKUP);
    assertThat(browser.texts("main img")).isEmpty();
  }

  @Test
  void theKeyboardCompletesRunsAndTurnsPages() {
    client.sql("CREATE TABLE numbers (id INT PRIMARY KEY) PARTITIONS 1");
    client.sql(
        IntStream.rangeClosed(1, 150)
            .mapToObj(id -> "(" + id + ")")
            .collect(Collectors.joining(",", "UPSERT INTO numbers VALUES ", "")));
    browser.awaitText("#tables", "numbers", "id");

    browser.write("SELECT id FROM numb");
    browser.pressWithControl(Keys.SPACE);
    browser.pressWithControl(Keys.ENTER);
    browser.awaitText("#results", "Rows 1 to 100");
    browser.awaitText("#readout", "The query read");
    // Run, Run all, Fresh, Total, Facets, the measure, the map, the rows, Previous and Next.
    browser.press(Keys.TAB.toString().repeat(10), Keys.ENTER);
    browser.awaitText("#results", "Rows 101 to 150");
    assertThat(browser.texts(CELLS)).startsWith("101").endsWith("150");
  }

  @Test
  void theMapShowsSkewAndLightsExactlyWhatIsRead() {
    client.sql("CREATE TABLE t (id INT PRIMARY KEY, store INT, at TIMESTAMP) PARTITIONS 1");
    client.sql(
        """
        CREATE INDEX i USING SEARCH ON t (store, at) PARTITION BY hash(store) PARTITIONS 4 PARTITION BY RANGE time(at)
        WITH (RANGE_TIME_PARTITION_START = '4d', RANGE_TIME_PARTITION_INTERVAL = '1d')
        """);
    // Only the rows that the query asks for exist, so the cells with rows are the ones to read.
    client.sql(
        IntStream.range(0, 400)
            .mapToObj(
                id -> "(%d, 7, NOW() - INTERVAL '%d' HOUR)".formatted(id, id % 2 == 0 ? 36 : 60))
            .collect(Collectors.joining(",", "UPSERT INTO t VALUES ", "")));

    browser.awaitText("#tables", "Primary key");
    browser.run(
        "SELECT COUNT(*) FROM t WHERE store = 7 AND at BETWEEN NOW() - INTERVAL '61' HOUR AND NOW()"
            + " - INTERVAL '35' HOUR");
    browser.awaitText(
        "#map-summary", "400 rows in 4 hash × 7 time partitions", "Skewed", "holds all rows");
    browser.awaitText("#readout", "read 2 of 28 partitions");

    List<String> cells = new ArrayList<>();
    browser.type("#plot", Keys.ARROW_UP);
    for (int row = 0; row < 4; row++) {
      for (int column = 0; column < 7; column++) {
        cells.add(browser.text("#readout"));
        browser.press(
            column == 6 ? Keys.ARROW_DOWN : row % 2 == 0 ? Keys.ARROW_RIGHT : Keys.ARROW_LEFT);
      }
    }
    assertThat(cells)
        .doesNotHaveDuplicates()
        .allSatisfy(
            cell -> assertThat(cell).endsWith(cell.contains(" 200 rows") ? "· read" : "· skipped"));
    assertThat(browser.texts("#plot .read")).hasSize(1);
  }
}
