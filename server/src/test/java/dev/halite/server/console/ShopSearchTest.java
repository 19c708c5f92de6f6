package dev.halite.server.console;

import static dev.halite.server.console.Browser.eventually;
import static dev.halite.server.console.ConsoleFixture.MARKUP;
import static dev.halite.server.console.ConsoleFixture.READ_TOKEN;
import static dev.halite.server.console.ConsoleFixture.TOKEN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.connectors.client.HaliteClient;
import dev.halite.server.testing.TestNode;
import dev.halite.testkit.Unused;
import dev.halite.testkit.processes.Child;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** The example shop in a real browser, with its own server in front of a node with tokens. */
@Tag("interop")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ShopSearchTest {
  private static final Path EXAMPLE = Path.of("../examples/shop-search");

  private final Path tokens = Unused.file(TOKEN + " admin\n" + READ_TOKEN + " read\n");

  @AutoClose
  private final TestNode node =
      TestNode.start(Unused.name("shop"), Map.of("auth.tokens.file", tokens.toString()));

  @AutoClose private final Browser browser = new Browser();
  @AutoClose private Child server;
  private URI shop;

  /**
   * There are 9 kinds of goods in 7 colours from 5 brands: each combination twice, and one more
   * product.
   */
  @BeforeAll
  void loadAndServe() throws IOException {
    Child.run(script("load.js", "630", TOKEN), Unused.path());
    HaliteClient.builder(node.url())
        .token(TOKEN)
        .build()
        .sql(
            "UPSERT INTO goods VALUES (630, ?, ?, ?, 1, ?, NULL)",
            "Gadget " + MARKUP,
            MARKUP + " A gadget.",
            MARKUP,
            List.of("it's"));
    server = new Child(script("server.js", "0", READ_TOKEN), Unused.path());
    server.awaitAnnouncement();
    shop = URI.create(server.output().replaceAll("(?s).* is ready at (\\S+).*", "$1"));
  }

  @BeforeEach
  void openTheShop() {
    browser.open(shop);
    awaitTotal(631);
  }

  @AfterEach
  void nothingWentWrongInThePage() throws IOException {
    List<String> faults = browser.faults();
    browser.closeTab();
    assertThat(faults).isEmpty();
    assertThat(server.output()).hasLineCount(1);
  }

  @Test
  void aHalfTypedSearchWithATypoIsSuggestedAndMarked() {
    browser.type("#words", "wirless headph");

    eventually(
        () ->
            assertThat(browser.texts("#hits li:first-child h3 mark"))
                .containsExactly("wireless", "headphones"));
    awaitTotal(70);
    browser.click("#suggestions button");

    awaitTotal(10);
    assertThat(browser.texts("#hits h3")).containsOnly("Black wireless headphones");
  }

  @Test
  void facetsNarrowTheHitsAndCanBeTurnedOff() {
    browser.type("#words", "coffee");
    awaitTotal(140);
    eventually(
        () ->
            assertThat(browser.texts("#tag button > *"))
                .containsExactly("kitchen", "140", "gift", "70", "travel", "70"));

    browser.click("#tag-travel");
    awaitTotal(70);
    browser.click("#color-red");
    awaitTotal(10);
    assertThat(browser.texts("#hits h3")).containsOnly("Red travel mug");
    assertThat(browser.texts("#brand small")).containsExactly("2", "2", "2", "2", "2");

    browser.type("#words", " dishwasher");
    awaitTotal(0);
    browser.click("#tag-travel");
    awaitTotal(10);
  }

  @Test
  void storedAndTypedTextStaysText() {
    browser.type("#words", "gadget");
    awaitTotal(1);
    assertThat(browser.texts("#hits h3, #suggestions button"))
        .containsExactly("Gadget " + MARKUP, "Gadget " + MARKUP);
    assertThat(browser.texts("#brand span")).containsExactly(MARKUP);
    assertThat(browser.texts("img")).isEmpty();

    browser.click("#tag button");
    browser.awaitText("#tag [aria-pressed='true']", "it's");
    awaitTotal(1);
    browser.type("#words", " ') \"unheard?");
    awaitTotal(0);
  }

  @Test
  void thePageHoldsNoTokenAndNoSql() {
    assertThat((String) browser.script("return document.documentElement.outerHTML"))
        .doesNotContain(READ_TOKEN, "SELECT", "/v1/");
  }

  private void awaitTotal(int total) {
    eventually(() -> assertThat(browser.text("#status")).isEqualTo(total + " found"));
  }

  private ProcessBuilder script(String name, String argument, String token) {
    ProcessBuilder script = new ProcessBuilder("node", EXAMPLE.resolve(name).toString(), argument);
    script.environment().putAll(Map.of("HALITE_URL", node.url().toString(), "HALITE_TOKEN", token));
    return script;
  }
}
