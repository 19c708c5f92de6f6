package dev.halite.server.console;

import static dev.halite.server.console.Browser.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.connectors.client.HaliteClient;
import dev.halite.connectors.client.SqlRequest;
import dev.halite.testkit.Unused;
import dev.halite.testkit.kafka.SharedKafka;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What the console says about partitions, index builds, nodes and sources. */
class ConsoleStatusTest extends ConsoleFixture {
  private static final String SOURCE_COLUMNS =
      "SOURCE_NAME TABLE_NAME TOPIC STATE LAG ACCEPTED REJECTED MESSAGE IGNORED_FIELDS";

  @Test
  void onlyPartitionsOfLikeSizeAreCalledEven() {
    stubTables("t");

    assertVerdict(".bad", "Skewed: #0 holds 2.3× the mean of the others", 277_726, 122_274);
    assertVerdict(".good", "Even", 201_000, 199_000);
    assertVerdict(".warn", "Uneven: from 170,000 to 230,000", 230_000, 170_000);
    assertVerdict(".warn", "Uneven: from 0 to 900", 900, 900, 900, 900, 900, 900, 900, 0);
    assertVerdict(".good", "Even", 118, 100, 88, 104);
  }

  @Test
  void aBuildShowsItsProgressHoweverSmallAndAlsoInAFoldedTable() {
    stubTables("expanded", "folded");
    String columns = "INDEX_NAME INDEX_TYPE INDEX_STATE INDEX_PROGRESS DEFINITION";
    replies.list(
        "^SHOW INDEX FROM expanded",
        columns,
        "['i', 'SORTED', 'BUILDING', 3.3333333333333335E-4, '']");
    replies.list("^SHOW INDEX FROM folded", columns, "['j', 'SORTED', 'BUILDING', 0.425, '']");

    browser.awaitText("#tables details[open]", "<1%");
    browser.awaitText("#tables details:not([open]) summary", "folded", "42%");

    replies.list("^SHOW INDEX FROM folded", columns, "['j', 'SORTED', 'ACTIVE', 1.0, '']");
    eventually(() -> assertThat(browser.texts("summary progress")).isEmpty());
  }

  @Test
  void aChangeOfLayoutShowsItsProgressAndThenItsFailure() {
    stubTables("expanded", "folded");
    String columns = "TABLE_NAME ALTERATION STATE PROGRESS MESSAGE";
    replies.list(
        "^SHOW ALTERATIONS",
        columns,
        "['expanded', 'SET PRIMARY KEY (code)', 'COPYING', 0.25, null],"
            + " ['folded', 'SET PARTITIONS 4', 'COPYING', 0.5, null]");

    browser.awaitText("#tables details[open]", "SET PRIMARY KEY (code)", "25%");
    browser.awaitText("#tables details:not([open]) summary", "folded", "50%");

    replies.list(
        "^SHOW ALTERATIONS",
        columns,
        "['expanded', 'SET PRIMARY KEY (code)', 'FAILED', 0.0, 'Two rows have one key.'],"
            + " ['folded', 'SET PARTITIONS 4', 'DONE', 1.0, null]");

    browser.awaitText("#tables details[open]", "failed", "Two rows have one key.");
    assertThat(browser.texts("#tables progress")).isEmpty();
  }

  @Test
  void aNodeThatHasDiedStaysListedUntilItIsForgotten() {
    replies.answer(
        "v1/cluster",
        """
        {'nodes': [{'url': '%s', 'reachable': true, 'activePartitions': 0, 'standbyPartitions': 0, 'restoringPartitions': 0, 'lag': 0},
                   {'url': 'second', 'reachable': false}]}
        """
            .formatted(node.url()));
    browser.awaitText("#health", "1 node down");

    replies.restore("v1/cluster");
    browser.click("#health");
    browser.awaitText("#nodes tbody tr:last-child", "second", "gone", "Last seen");
    assertThat(browser.text("#health")).isEqualTo("1 node down");
    browser.click("#nodes button");
    assertThat(browser.text("#nodes")).doesNotContain("second");
    assertThat(browser.text("#health")).isEqualTo("ready");
  }

  @Test
  void nothingSaysReadyOnceThePagesOwnNodeHasGone() {
    browser.click("nav a[href='#nodes']");
    browser.awaitText("#nodes", "ready");

    replies.disconnect("");
    browser.awaitText("#health", "unreachable");
    browser.awaitText("#nodes", node.url().toString(), "unknown");
    assertThat(browser.text("body")).doesNotContain("ready");

    replies.restore("");
    replies.fail("health/ready", 503, "UNAVAILABLE");
    browser.awaitText("#health", "not ready");

    replies.restore("");
    replies.fail("v1/cluster", 403, "FORBIDDEN");
    browser.awaitText("#nodes", "cannot be listed");
    assertThat(browser.text("#health")).isEqualTo("ready");
  }

  @Test
  void aQueryOnATableThatIsLoadingSaysSo() {
    client.sql("CREATE TABLE t (id INT PRIMARY KEY) PARTITIONS 1");
    replies.list(
        "^SHOW SOURCES FROM t",
        SOURCE_COLUMNS,
        "['s', 't', 'in', 'RUNNING', '400000', '0', '0', null, '0']");

    browser.run("SELECT * FROM t");
    browser.awaitText("#results", "No rows", "Source s is still loading in", "400,000");
    browser.run("SELECT COUNT(*) FROM t");
    browser.awaitText("#results", "Rows 1 to 1", "still loading");

    replies.list(
        "^SHOW SOURCES FROM t",
        SOURCE_COLUMNS,
        "['s', 't', 'in', 'WAITING', '0', '0', '0', 'No topic.', '0']");
    browser.run("SELECT * FROM t");
    browser.awaitText("#results", "No rows", "Source s is waiting", "No topic.");
  }

  @Test
  void sourcesFitThePageAndKeepTheirScrollPositions() {
    String name = "a_long_name_".repeat(8);
    String source =
        "['%1$s', '%1$s', '%1$s', 'RESTARTING', '%2$d', '123456789', '1', '%3$s', '4321']";
    String message = "Something failed. ".repeat(100);
    replies.list("^SHOW SOURCES", SOURCE_COLUMNS, source.formatted(name, 1_000_001, message));
    replies.list(
        "^SHOW REJECTS",
        "TOPIC PARTITION OFFSET REASON PAYLOAD KEY",
        "['%s', 0, '9007199254740993', '%s', '%s', 'the-key']"
            .formatted(name, message, "x".repeat(5000)));
    browser.click("nav a[href='#sources']");
    browser.awaitText("#rejects", "the-key", "9007199254740993");
    browser.awaitText("#sources", "Ignored fields", "4,321");

    assertThat(
            browser.script(
                "return [...document.querySelectorAll('main, #sources-view .grid')].every(each =>"
                    + " each.scrollWidth <= each.clientWidth)"))
        .isEqualTo(true);

    String messageCell = "document.querySelector('#sources td.wide .value')";
    browser.script(messageCell + ".scrollTop = 40");
    replies.list("^SHOW SOURCES", SOURCE_COLUMNS, source.formatted(name, 1_000_002, message));
    browser.awaitText("#sources", "1,000,002");
    assertThat(browser.script("return " + messageCell + ".scrollTop")).isEqualTo(40L);
  }

  @Test
  void aPausedSourceShowsItsRecordWhichCanBeSkippedAndReplayed() {
    String topic = Unused.name("console");
    String first = "{\"id\": 1, \"n\": \"" + MARKUP + "\", \"price\": 1.50}";
    SharedKafka.topics().create(topic, 1, Map.of());
    SharedKafka.topics().produce(topic, "first-key", first);
    SharedKafka.topics().produce(topic, "second-key", "{\"id\": 2, \"n\": 5000000000}");
    String name = HaliteClient.quote("\"; " + MARKUP);
    client.sql(
        "CREATE TABLE %s (id INT PRIMARY KEY, n INT) PARTITIONS 1 WITH (KAFKA_TOPIC = '%s', ON_ERROR = 'pause')"
            .formatted(name, topic));
    browser.click("nav a[href='#sources']");
    browser.awaitText("#pauses", "is paused", "first-key", first, "Column n");

    browser.click("#pauses button[data-key*='SKIP']");
    browser.awaitText("#pauses", "second-key");
    browser.awaitText("#rejects", "first-key", first);

    // The page still shows the second record when someone else skips it.
    replies.hold("^SHOW SOURCES");
    replies.awaitHeld();
    client.sql("ALTER SOURCE %s ON %s RESUME SKIP".formatted(name, name));
    browser.click("#pauses button[data-key*='SKIP']");
    browser.awaitText("#repair-outcome", "nothing was skipped");
    replies.restore("");
    replies.release();

    client.sql(SqlRequest.of("ALTER TABLE %s ALTER COLUMN n TYPE BIGINT".formatted(name)).fresh());
    client.sql("ALTER SOURCE %s ON %s PAUSE".formatted(name, name));
    browser.awaitText("#pauses", "Paused by ALTER SOURCE.");
    browser.click("#pauses button[data-key*='REPLAY']");
    browser.awaitText("#repair-outcome", "were replayed");
    assertThat(client.sql("SELECT id, n FROM " + name).rows().toString())
        .isEqualTo("[[2, 5000000000]]");

    browser.click("#pauses button:last-child");
    browser.awaitText("#sources", "running");
    assertThat(browser.texts("main img")).isEmpty();
  }

  private void stubTables(String... names) {
    replies.list("^(DESCRIBE|SHOW INDEX)", "NAME", "");
    stubPartitions(0);
    replies.list(
        "^SHOW TABLES",
        "TABLE_NAME",
        Stream.of(names).map(name -> "['" + name + "']").collect(Collectors.joining(",")));
  }

  private void stubPartitions(int... rows) {
    replies.list(
        "^SHOW PARTITIONS",
        "PARTITION ROWS BYTES NODE",
        IntStream.range(0, rows.length)
            .mapToObj(i -> "[%d, '%d', '0', '%s']".formatted(i, rows[i], node.url()))
            .collect(Collectors.joining(",")));
  }

  private void assertVerdict(String tone, String verdict, int... rows) {
    stubPartitions(rows);
    eventually(() -> assertThat(browser.texts("#map-summary " + tone)).containsExactly(verdict));
  }
}
