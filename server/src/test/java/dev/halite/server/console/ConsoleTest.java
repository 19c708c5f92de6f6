package dev.halite.server.console;

import static dev.halite.server.console.Browser.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.connectors.client.HaliteClient;
import dev.halite.connectors.client.SqlRequest;
import dev.halite.server.testing.TestNode;
import dev.halite.testkit.Unused;
import dev.halite.testkit.kafka.SharedKafka;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.openqa.selenium.Keys;

/** The console in a real browser, on a node with tokens. Each test starts with an empty cluster. */
@Tag("interop")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ConsoleTest {
  private static final String TOKEN = "an-admin-token-for-tests";
  private static final String MARKUP = "<img src=x onerror=alert(1)>";
  private static final String CELLS = "#results td .value";

  private final Path tokens = Unused.file(TOKEN + " admin\n");

  @AutoClose
  private final TestNode node =
      TestNode.start(Unused.name("console"), Map.of("auth.tokens.file", tokens.toString()));

  @AutoClose private final Browser browser = new Browser();
  private final HaliteClient client = HaliteClient.builder(node.url()).token(TOKEN).build();

  @BeforeEach
  void signIn() {
    browser.open(node.url());
    browser.type("#token", TOKEN, Keys.ENTER);
    browser.awaitText("#results", "No tables yet");
  }

  @AfterEach
  void nothingWentWrongInThePage() {
    List<String> faults = browser.faults();
    browser.closeTab();
    client
        .sql("SHOW TABLES")
        .rows()
        .forEach(row -> client.sql("DROP TABLE " + HaliteClient.quote((String) row.get(0))));
    assertThat(faults).isEmpty();
  }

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
  void theExampleFillsAnEmptyCluster() {
    browser.click("#example");
    browser.click("#run-all");

    browser.awaitText("#results", "two red mugs");
    browser.awaitText("#tables", "sales", "by_store", "DECIMAL(8,2)");
    browser.awaitText("#readout", "read 1 of 8 partitions");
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
    // Run, Run all, Fresh, the measure, the map, the rows, Previous and Next.
    browser.press(Keys.TAB.toString().repeat(8), Keys.ENTER);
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
    browser.awaitText("#map-summary", "400 rows in 4 hash × 7 time partitions", "Skewed", "4.0×");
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
