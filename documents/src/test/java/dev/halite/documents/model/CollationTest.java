package dev.halite.documents.model;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.halite.documents.tables.ViewPositions;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;

class CollationTest {
  private static final String ASCENDING =
      """
      [null, false, true, -1e300, -1, 0, 0.5, 1, 10, "", " ", "_", "1", "10", "9", "a", "A", "ä", "aa", "b", "B",
       "日本", [], [null], ["a"], ["a", 1], ["a", []], ["aa"], [[]], {}, {"a": 1}, {"a": 1, "b": 1}, {"a": 2}, {"b": 0}]\
      """;

  @Test
  void valuesAndTheirBytesSortAsInCouchDb() {
    JsonNode values = Json.parse(ASCENDING);
    for (int left = 0; left < values.size(); left++) {
      for (int right = 0; right < values.size(); right++) {
        JsonNode one = values.get(left);
        JsonNode other = values.get(right);
        assertThat(
                List.of(
                    Collation.compare(one, other),
                    Arrays.compareUnsigned(Collation.bytesOf(one), Collation.bytesOf(other))))
            .as("%s and %s", one, other)
            .map(Integer::signum)
            .containsOnly(Integer.compare(left, right));
      }
    }
  }

  @Test
  void integersBeyondADoubleStillDiffer() {
    assertThat(Collation.compare(Json.parse("9007199254740993"), Json.parse("9007199254740992")))
        .isPositive();
  }

  /** Stored views hold these bytes, so a version of ICU that changes them cannot just be taken. */
  @Test
  void theStoredFormIsPinned() {
    assertThat(hex(Collation.bytesOf(Json.parse("[true, \"a\"]"))))
        .isEqualTo("0805072b010501050002");
    assertThat(hex(Collation.bytesOf(Json.parse("\"Zoë 1-я日\""))))
        .isEqualTo("075d47330414050e62f4fffaf5080143960901dc0c00");
    assertThat(hex(ViewPositions.of(NullNode.instance, "a", 1).bytes())).isEqualTo("036100000001");
    assertThat(Bookmarks.of(new byte[] {7})).isEqualTo("AQc");
  }

  private static String hex(byte[] bytes) {
    return HexFormat.of().formatHex(bytes);
  }
}
