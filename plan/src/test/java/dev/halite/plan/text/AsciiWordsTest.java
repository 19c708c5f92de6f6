package dev.halite.plan.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.lucene.analysis.standard.StandardAnalyzer;
import org.junit.jupiter.api.Test;

class AsciiWordsTest {
  private static final String COMMON = "aZq09 ..''::,;  ";

  @Test
  void plainTextGivesTheTokensOfTheGeneralRules() {
    TextAnalyzer general =
        new TextAnalyzer(
            Language.of("general", StandardAnalyzer::new).splitBy(WordSplitters::standard), true);
    TextAnalyzer standard = Analyzers.named("standard");
    Random random = new Random(1);
    for (int round = 0; round < 30_000; round++) {
      StringBuilder text = new StringBuilder();
      for (int length = random.nextInt(14); length > 0; length--) {
        text.append(
            random.nextInt(5) == 0
                ? (char) random.nextInt(130)
                : COMMON.charAt(random.nextInt(COMMON.length())));
        text.append(random.nextInt(2000) == 0 ? "x".repeat(250 + random.nextInt(10)) : "");
      }
      List<Token> expected = general.tokens(text.toString());
      List<String> terms = new ArrayList<>();
      int count =
          standard.forEachTerm(
              text.toString(),
              (bytes, from, length, position) -> terms.add(new String(bytes, from, length, UTF_8)));
      assertThat(standard.tokens(text.toString())).as("%s", text).isEqualTo(expected);
      assertThat(terms)
          .isEqualTo(expected.stream().flatMap(token -> token.word().terms().stream()).toList());
      assertThat(count).isEqualTo(terms.size());
    }
  }
}
