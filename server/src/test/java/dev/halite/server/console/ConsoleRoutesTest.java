package dev.halite.server.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.server.testing.Http;
import dev.halite.server.testing.TestNode;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConsoleRoutesTest {
  private final Http http = TestNode.shared().http();

  @Test
  void thePageNeedsOnlyFilesThatTheNodeServes() {
    Http.Reply page = http.get("/");
    List<String> files =
        Pattern.compile("(?:src|href)=\"([^#\"]+)\"")
            .matcher(page.body())
            .results()
            .map(found -> found.group(1))
            .toList();

    assertThat(page.headers().firstValue("Content-Security-Policy").orElseThrow())
        .startsWith("default-src 'none'")
        .doesNotContain("unsafe");
    assertThat(files)
        .isNotEmpty()
        .allSatisfy(file -> assertThat(http.get("/" + file).status()).isEqualTo(200));
  }

  @Test
  void anUnchangedFileIsNotSentAgain() {
    String tag = http.get("/console/d3.min.js").headers().firstValue("ETag").orElseThrow();

    assertThat(http.with("If-None-Match", tag).get("/console/d3.min.js").status()).isEqualTo(304);
    assertThat(http.with("If-None-Match", tag).get("/console/main.js").status()).isEqualTo(200);
  }

  @ParameterizedTest
  @ValueSource(strings = {"absent.js", "..%2Flog4j2.properties", "index.html"})
  void nothingElseIsServed(String file) {
    assertThat(http.get("/console/" + file).status()).isIn(400, 404);
  }
}
