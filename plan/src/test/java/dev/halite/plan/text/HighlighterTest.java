package dev.halite.plan.text;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.config.limits.Budget;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HighlighterTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "english | mugs       | 99 | A <b>mug</b> & 'it'          | A &lt;b&gt;[mug]&lt;/b&gt;"
            + " &amp; &#39;it&#39;",
        "english | runn*      | 99 | Running, he runs             | [Running], he runs",
        "english | hedphones~ | 99 | Big headphones               | Big [headphones]",
        "english | cafe -big  | 99 | Big Cafe\u0301               | Big [Cafe\u0301]",
        "english | \"red mug\" | 99 | red cup, red mug, mug       | red cup, [red] [mug], mug",
        "cjk     | 東京都     | 99 | ここは東京都です             | ここは[東京都]です",
        "english | none       | 12 | one two three four           | one two",
        "english | four       | 16 | one two three four five six seven | three [four] five",
        "english | red mug    | 14 | red red red or else a red mug | else a [red] [mug]",
        "english | abcdefgh   | 4  | x abcdefgh                   | [abcd]",
      })
  void marksTheMatchesInTheBestPassage(
      String analyzer, String search, int length, String text, String expected) {
    assertThat(highlight(analyzer, search, text, length))
        .isEqualTo(expected.replace("[", "<mark>").replace("]", "</mark>"));
  }

  @Test
  void aPassageIsWholeCharactersOfTheTextWithinTheLength() {
    Random random = new Random(1);
    List<String> pieces = List.of("mug", "red", " ", " ", "  ", "𝒳", "東京", "x", ",", "longerword");
    for (int round = 0; round < 5000; round++) {
      String text =
          random
              .ints(random.nextInt(30), 0, pieces.size())
              .mapToObj(pieces::get)
              .collect(joining());
      int length = 1 + random.nextInt(30);
      String html = highlight("standard", "mug longerword 東", text, length);
      String plain = html.replaceAll("</?mark>", "");
      assertThat(text).contains(plain);
      assertThat(plain.length()).isLessThanOrEqualTo(length);
      assertThat(plain.codePoints())
          .noneMatch(character -> Character.getType(character) == Character.SURROGATE);
      assertThat(html.contains("<mark>"))
          .as("%s, %d: %s", text, length, html)
          .isEqualTo(highlight("standard", "mug longerword 東", text, 1000).contains("<mark>"));
    }
  }

  private static String highlight(String analyzer, String search, String text, int length) {
    return new Highlighter(Analyzers.named(analyzer), SearchText.of(search), Budget.unlimited())
        .highlight(text, length);
  }
}
