package dev.halite.cli.script;

import static dev.halite.testkit.Waiting.patiently;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.connectors.client.HaliteClient;
import dev.halite.testkit.fakes.FakeNode;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProgressLineTest {
  private static final String LISTING =
      """
      {"columns": [{"name": "a", "type": "VARCHAR"}, {"name": "b", "type": "VARCHAR"},
                   {"name": "c", "type": "VARCHAR"}, {"name": "d", "type": "DOUBLE"}],
       "rows": [["done", "", "ACTIVE", 1.0], ["next", "", "BUILDING", 0.25]]}
      """;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          /* why */ alter table shop."my t" SET PARTITIONS 2 | SHOW ALTERATIONS FROM shop."my t"
          CREATE OR REPLACE INDEX i USING SEARCH ON t(a)     | SHOW INDEX FROM t
          """)
  void showsWhatIsUnderWayAndErasesIt(String statement, String listing) {
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    try (FakeNode node = new FakeNode(request -> FakeNode.Reply.ok(LISTING));
        ProgressLine unused =
            ProgressLine.start(
                statement,
                HaliteClient.builder(node.url()).build(),
                new PrintStream(printed, true, UTF_8))) {
      patiently().until(() -> printed.toString(UTF_8).contains("next: BUILDING 25%"));
      assertThat(node.statements()).containsOnly(listing);
    }
    assertThat(printed.toString(UTF_8)).endsWith("\r\u001b[K");
  }
}
