package dev.halite.cli.commands;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LoadJsonTest extends LoadFixture {
  @BeforeEach
  void defineTable() {
    table.define("id BIGINT", "doc JSON");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"id\": 9007199254740993, \"doc\": [1.10]}\r\n\r\n{\"ID\": 2}",
        """
        \uFEFF// exported
        [
         {"id": 9007199254740993,
         "doc": [1.10]},
         {"id": 2, "other": 1},
        ]\
        """,
        "{\n\"id\": 9007199254740993, \"doc\": [1.10]\n}\n{\n\"id\": 2}"
      })
  void readsLinesArraysAndIndentedObjectsWithExactNumbers(String text) throws IOException {
    load("a.json", text).assertDone();
    assertThat(table.lines()).containsExactly("{'id':9007199254740993,'doc':[1.10]}", "{'id':2}");
  }

  @Test
  void aBadLineIsRejectedAlone() throws IOException {
    String text =
        String.join(
            "\n",
            "{\"id\": 1",
            "\"text\"",
            "{\"id\": 3} {\"id\": 3}",
            "{\"id\": 4, \"doc\": " + "[".repeat(100_000),
            "{\"id\": 5, \"doc\": \"" + "x".repeat(9_000_000) + "\"}",
            "{\"Id\": 6, \"iD\": 6}",
            "{\"id\": 7}");

    Run run = load("a.jsonl", text);

    assertThat(run.err().lines().map(line -> line.replaceFirst(".*jsonl, line (\\d+):.*", "$1")))
        .containsExactly("1", "2", "3", "4", "5", "6");
    assertThat(table.lines()).containsExactly("{'id':7}");
  }

  @Test
  void aBrokenDocumentStopsWithItsLine() throws IOException {
    load("a.json", "[\n{\"id\": 1},\n{\"id\": oops}]").assertFailed("Line 3", "at least 1 row");
  }
}
