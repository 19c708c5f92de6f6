package dev.halite.server.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.stream.Collectors;

/**
 * Replaces replies inside the page, until it is loaded again. A pattern is found in a request's
 * statement, or else in its path.
 */
record StubbedReplies(Browser browser) {
  private static final int LOST = 0;
  private static final int HELD = -1;
  private static final int REAL = -2;

  /** Answers with a body that is JSON but for its single quotes. */
  void answer(String pattern, String body) {
    stub(pattern, 200, body);
  }

  /** Answers with rows, under columns whose names are separated by spaces. */
  void list(String pattern, String columns, String rows) {
    String headings =
        Arrays.stream(columns.split(" ", -1))
            .map(name -> "{'name': '" + name + "'}")
            .collect(Collectors.joining(","));
    answer(pattern, "{'columns': [%s], 'rows': [%s], 'cursor': null}".formatted(headings, rows));
  }

  void fail(String pattern, int status, String code) {
    stub(pattern, status, "{'error': {'code': '%s', 'message': 'Refused.'}}".formatted(code));
  }

  void disconnect(String pattern) {
    stub(pattern, LOST, "");
  }

  void restore(String pattern) {
    stub(pattern, REAL, "");
  }

  void hold(String pattern) {
    stub(pattern, HELD, "");
  }

  void awaitHeld() {
    Browser.eventually(() -> assertThat(browser.script("return held > 0")).isEqualTo(true));
  }

  /** Sends the requests that are held now. */
  void release() {
    browser.script("dispatchEvent(new Event('release'))");
  }

  private void stub(String pattern, int status, String body) {
    try {
      String source =
          Resources.toString(Resources.getResource(StubbedReplies.class, "stubs.js"), UTF_8);
      browser.script(source, pattern, status, body.replace('\'', '"'));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    browser.refreshViews();
  }
}
