package dev.halite.server.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.connectors.client.HaliteClient;
import dev.halite.server.testing.TestNode;
import dev.halite.testkit.Unused;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestInstance;
import org.openqa.selenium.Keys;

/** The console in a real browser, on a node with tokens. Each test starts with an empty cluster. */
@Tag("interop")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class ConsoleFixture {
  static final String TOKEN = "an-admin-token-for-tests";
  static final String READ_TOKEN = "a-read-token-for-the-tests";
  static final String MARKUP = "<img src=x onerror=alert(1)>";
  static final String CELLS = "#results td .value";

  private final Path tokens = Unused.file(TOKEN + " admin\n" + READ_TOKEN + " read\n");

  @AutoClose
  final TestNode node =
      TestNode.start(Unused.name("console"), Map.of("auth.tokens.file", tokens.toString()));

  @AutoClose final Browser browser = new Browser();
  final StubbedReplies replies = new StubbedReplies(browser);
  final HaliteClient client = HaliteClient.builder(node.url()).token(TOKEN).build();

  @BeforeEach
  void signIn() {
    browser.open(node.url().resolve("/#query"));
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
}
