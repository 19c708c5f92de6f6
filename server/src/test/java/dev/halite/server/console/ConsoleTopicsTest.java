package dev.halite.server.console;

import static dev.halite.server.console.Browser.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.connectors.client.HaliteClient;
import dev.halite.testkit.Unused;
import dev.halite.testkit.kafka.SharedKafka;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** The way from a topic to a first query. */
class ConsoleTopicsTest extends ConsoleFixture {
  private static final String TOPIC_COLUMNS = "TOPIC PARTITIONS RECORDS TABLES";
  private static final String SAMPLE_COLUMNS = "STATEMENT PARTITION OFFSET KEY SAMPLE";

  @Test
  void aNewcomerGoesFromATopicToItsRows() {
    String topic = Unused.name("clicks");
    String event = "{\"%s, (x\":\"%s\",\"n\":9007199254740993}".formatted(MARKUP, MARKUP);
    SharedKafka.topics().produce(topic, event);
    SharedKafka.topics().produce(topic, event);

    browser.script("location.replace('/')");
    choose(topic);
    browser.awaitText("#samples", MARKUP, "9007199254740993");
    browser.awaitText("#definition", "n BIGINT INFERRED");
    assertThat(browser.texts("main img")).isEmpty();
    browser.click("#create");
    browser.awaitText("#arrivals", "running");
    eventually(() -> assertThat(browser.texts("#figures strong")).containsExactly("2", "0", "0"));

    browser.click("#first-query");
    browser.awaitText("#results", "Rows 1 to 2", MARKUP);
    browser.awaitText("#tables", "Rows, without a key");
    browser.awaitText("#map-summary", "2 rows");
    assertThat(browser.text("#query-view")).doesNotContain("_rowid", "Primary key");

    browser.script("location.replace('/')");
    browser.awaitText("nav a[aria-current]", "Query");
  }

  @Test
  void aBrokenStatementIsMarkedAndARenamedTableIsFollowed() {
    String topic = Unused.name("clicks");
    SharedKafka.topics().produce(topic, "{\"n\": 1}");
    openTopics();
    choose(topic);
    browser.awaitText("#definition", "CREATE TABLE");

    create("CREATE TABLE t (\n  n INT,, m INT)");
    browser.awaitText("#definition-problems", "SYNTAX", "Line 2, column 9:");
    assertThat(browser.texts(".mistake")).containsExactly(",");
    create("CREATE TABLE t (n INT); DROP TABLE t");
    browser.awaitText("#definition-problems", "one CREATE TABLE");
    assertThat(client.sql("SHOW TABLES").rows()).isEmpty();

    String name = "a \"b\", c." + MARKUP;
    create(
        "create /* mine */ table if not exists \"default\".%s PARTITIONS 1 WITH (KAFKA_TOPIC = '%s')"
            .formatted(HaliteClient.quote(name), topic));
    browser.awaitText("#arrivals", "Table " + name, "running");
    eventually(() -> assertThat(browser.texts("#figures strong")).startsWith("1"));

    browser.click("#topics button");
    browser.awaitText("#readers", "Already read by", "Query " + name);
    browser.click("#readers button");
    eventually(() -> assertThat(browser.texts(CELLS)).containsExactly("1"));
  }

  @Test
  void anEmptyTopicIsSampledOnceItHasARecord() {
    String topic = Unused.name("empty");
    SharedKafka.topics().create(topic, 1, Map.of());
    openTopics();
    choose(topic);
    browser.awaitText("#samples", "This topic is empty", "-t " + topic);
    browser.awaitText("#definition", "List the columns here");

    SharedKafka.topics().produce(topic, "{\"late\": true}");
    browser.refreshViews();
    browser.awaitText("#definition", "late BOOLEAN");
  }

  @Test
  void withoutTopicsOrWithoutAdminItSaysWhatToDo() {
    replies.list("^SHOW TOPICS", TOPIC_COLUMNS, "");
    openTopics();
    browser.awaitText("#topics-welcome", "No topics yet", "kcat -P", "--demo");

    browser.click("#forget-token");
    browser.type("#token", READ_TOKEN, Keys.ENTER);
    browser.awaitText("#topics-welcome", "needs an admin token");
    assertThat(browser.text("#trouble")).isEmpty();
  }

  @Test
  void theFilterFindsOneTopicAmongThousands() {
    stubTopics(IntStream.range(0, 3000).mapToObj(n -> "a" + n + "-log").toArray(String[]::new));
    browser.awaitText("#topics", "2,800 more");

    browser.type("#topic-filter", "A2999");
    assertThat(browser.texts("#topics button > span")).containsExactly("a2999-log");
    browser.type("#topic-filter", "x");
    browser.awaitText("#topics", "No topic has that");
  }

  @Test
  void aSlowSampleReplacesNeitherAnotherTopicsNorTheUsersText() {
    stubTopics("slow", "quick");
    replies.hold("^DESCRIBE TOPIC 'slow'");
    stubSample("quick", 1);
    browser.click("#topics [data-key='slow']");
    replies.awaitHeld();
    browser.click("#topics [data-key='quick']");
    browser.awaitText("#definition", "CREATE TABLE quick");
    replies.release();

    browser.paste("#definition", "CREATE TABLE mine|");
    stubSample("quick", 2);
    browser.click("#sample-again");
    browser.awaitText("#samples", "{\"n\": 2}");
    browser.awaitText("#definition", "CREATE TABLE mine");
  }

  @Test
  void aNewTableShowsItsLagRejectsAndPause() {
    stubTopics("quick");
    stubSample("quick", 1);
    replies.answer("^CREATE TABLE", "{'columns': [], 'rows': [], 'warnings': []}");
    replies.list("^SHOW PARTITIONS", "ROWS", "['700'], ['500']");
    replies.list("^SHOW SOURCES", "STATE LAG REJECTED MESSAGE", "['PAUSED', '40', '3', 'Stuck.']");
    browser.click("#topics button");
    browser.click("#create");

    browser.awaitText("#arrivals", "paused", "Stuck.", "Repair or resume", "did not fit");
    assertThat(browser.texts("#figures strong")).containsExactly("1,200", "40", "3");
  }

  private void openTopics() {
    browser.click("#results a[href='#topics']");
  }

  private void choose(String topic) {
    browser.type("#topic-filter", topic);
    browser.click("#topics [data-key='" + topic + "']");
  }

  private void create(String statement) {
    browser.paste("#definition", statement + "|");
    browser.pressWithControl(Keys.ENTER);
  }

  private void stubTopics(String... names) {
    replies.list(
        "^SHOW TOPICS",
        TOPIC_COLUMNS,
        Arrays.stream(names)
            .map(name -> "['" + name + "', 1, '5', null]")
            .collect(Collectors.joining(",")));
    openTopics();
  }

  private void stubSample(String topic, int value) {
    replies.list(
        "^DESCRIBE TOPIC '" + topic + "'",
        SAMPLE_COLUMNS,
        "['CREATE TABLE %s (n INT)', 0, '0', null, {'n': %d}]".formatted(topic, value));
  }
}
