package dev.halite.cli.commands;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.halite.testkit.fakes.FakeNode.Reply;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExportCommandTest extends LoadFixture {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final List<String> PIECES =
      List.of(
          "=",
          "+",
          "-",
          "@",
          "'",
          "\"",
          ",",
          ";",
          "\t",
          "\r",
          "\n",
          " ",
          "#",
          "a",
          "1",
          "é",
          "\uD83D\uDE00",
          "\uFEFF",
          "\\");

  @ParameterizedTest
  @ValueSource(strings = {"csv", "jsonl", "avro"})
  void anyTextLoadsBackUnchanged(String format) throws IOException {
    Random random = new Random(7);
    List<List<String>> rows = new ArrayList<>();
    for (int i = 0; i < 2_000; i++) {
      rows.add(List.of(text(random) + "k", text(random)));
    }
    rows.add(List.of("Total", "12"));
    node.queue(page(rows.subList(0, 4), "next"), page(rows.subList(4, rows.size()), null));
    table.define("=key VARCHAR", "a note VARCHAR");

    load("t." + format, Run.of(ExportCommand::new, node, "t", "--format", format).bytes())
        .assertDone();
    List<String> sent =
        node.requests().stream()
            .filter(request -> !request.isSql())
            .flatMap(request -> request.body().lines())
            .toList();
    assertThat(sent).hasSameSizeAs(rows);
    for (int i = 0; i < rows.size(); i++) {
      assertThat(JSON.readTree(sent.get(i)))
          .isEqualTo(
              JSON.valueToTree(Map.of("=key", rows.get(i).get(0), "a note", rows.get(i).get(1))));
    }
  }

  @Test
  void noCsvCellStartsAsAFormula() throws IOException {
    node.queue(page(List.of(List.of("@SUM(A1)", "-2+3"), List.of("'+1", "\t=1")), null));

    assertThat(Run.of(ExportCommand::new, node, "t").out())
        .isEqualTo("'=key,a note\n'@SUM(A1),'-2+3\n''+1,\"'\t=1\"\n");
  }

  @Test
  void asksForFewRowsAtATimeWhenTheyAreLarge() throws IOException {
    node.queue(page(List.of(List.of("a", "x".repeat(3_000_000))), "next"), page(List.of(), null));

    Run.of(ExportCommand::new, node, "shop.t");

    assertThat(node.requests().get(1).json().path("pageSize").asInt()).isEqualTo(2);
    assertThat(node.requests().get(1).json().path("database").asText()).isEqualTo("shop");
  }

  @Test
  void aFailureHalfwayIsNoSuccess() throws IOException {
    node.queue(page(List.of(List.of("a", "b")), "next"), Reply.error(410, "CURSOR_EXPIRED"));

    assertThat(Run.of(ExportCommand::new, node, "t").status()).isEqualTo(1);
  }

  private static String text(Random random) {
    StringBuilder text = new StringBuilder();
    random
        .ints(random.nextInt(5), 0, PIECES.size())
        .forEach(piece -> text.append(PIECES.get(piece)));
    return text.toString();
  }

  private static Reply page(List<List<String>> rows, String cursor) throws IOException {
    return Reply.ok(
        """
        {"columns": [{"name": "=key", "type": "VARCHAR"}, {"name": "a note", "type": "VARCHAR"}], "rows": %s, "cursor": %s}
        """
            .formatted(JSON.writeValueAsString(rows), JSON.writeValueAsString(cursor)));
  }
}
