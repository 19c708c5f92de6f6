package dev.halite.server.console;

import static dev.halite.testkit.Waiting.PATIENCE;
import static dev.halite.testkit.Waiting.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import java.io.File;
import java.net.URI;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.awaitility.core.ThrowingRunnable;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.WindowType;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** Headless Chromium, from the PATH, used as a person would use it. */
final class Browser implements AutoCloseable {
  /** Selenium warns that it lacks the DevTools protocol, which these tests do not use. */
  private static final Logger SELENIUM_LOG = Logger.getLogger("org.openqa.selenium");

  private final ChromeDriver driver;

  Browser() {
    SELENIUM_LOG.setLevel(Level.SEVERE);
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(onPath("chromium"))
            .addArguments(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--disable-dev-shm-usage",
                "--window-size=1360,1000");
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox");
    }
    driver =
        new ChromeDriver(
            new ChromeDriverService.Builder()
                .usingDriverExecutable(onPath("chromedriver"))
                .withTimeout(PATIENCE)
                .build(),
            options);
  }

  static void eventually(ThrowingRunnable assertion) {
    patiently()
        .pollInSameThread()
        .ignoreExceptionsInstanceOf(WebDriverException.class)
        .untilAsserted(assertion);
  }

  /** Opens the page in a tab that remembers nothing. */
  void open(URI url) {
    driver.switchTo().newWindow(WindowType.TAB);
    driver.get(url.toString());
  }

  void click(String selector) {
    eventually(() -> find(selector).click());
  }

  void type(String selector, CharSequence... keys) {
    eventually(() -> find(selector).sendKeys(keys));
  }

  void press(CharSequence... keys) {
    new Actions(driver).sendKeys(keys).perform();
  }

  void pressWithControl(CharSequence key) {
    new Actions(driver).keyDown(Keys.CONTROL).sendKeys(key).keyUp(Keys.CONTROL).perform();
  }

  /** Replaces the editor's text by typing. */
  void write(String sql) {
    click("#editor .CodeMirror");
    pressWithControl("a");
    press(sql);
  }

  /** Replaces the editor's text at once, and puts the cursor in place of its {@code |}. */
  void paste(String sql) {
    paste("#editor", sql);
  }

  void paste(String container, String sql) {
    script(
        """
        const editor = document.querySelector(arguments[1] + " .CodeMirror").CodeMirror;
        editor.setValue(arguments[0].replace("|", ""));
        editor.setCursor(editor.posFromIndex(arguments[0].indexOf("|")));
        editor.focus();
        """,
        sql,
        container);
  }

  /** Makes the page refresh now, as it does when its tab is shown again. */
  void refreshViews() {
    script("document.dispatchEvent(new Event('visibilitychange'))");
  }

  Object script(String source, Object... arguments) {
    return driver.executeScript(source, arguments);
  }

  void run(String sql) {
    write(sql);
    pressWithControl(Keys.ENTER);
  }

  String text(String selector) {
    return find(selector).getText();
  }

  /** The text of every match, also of those that are scrolled out of sight. */
  List<String> texts(String selector) {
    List<?> texts =
        (List<?>)
            driver.executeScript(
                "return [...document.querySelectorAll(arguments[0])].map(each => each.textContent)",
                selector);
    return texts.stream().map(String::valueOf).toList();
  }

  void awaitText(String selector, String... parts) {
    eventually(() -> assertThat(text(selector)).contains(parts));
  }

  /**
   * Script errors and breaches of the page's policy since the last call. Refused requests are not
   * faults.
   */
  List<String> faults() {
    return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
        .map(LogEntry::getMessage)
        .filter(message -> !message.matches(".*/(v1|health)/.* Failed to load resource.*"))
        .filter(message -> !message.contains("[DOM]"))
        .toList();
  }

  void closeTab() {
    driver.close();
    driver.switchTo().window(driver.getWindowHandles().iterator().next());
  }

  @Override
  public void close() {
    driver.quit();
  }

  private WebElement find(String selector) {
    return driver.findElement(By.cssSelector(selector));
  }

  private static File onPath(String program) {
    return Splitter.on(File.pathSeparator)
        .splitToStream(System.getenv("PATH"))
        .map(folder -> new File(folder, program))
        .filter(File::canExecute)
        .findFirst()
        .orElseThrow(() -> new IllegalStateException(program + " is not on the PATH."));
  }
}
