package dev.halite.plan.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.halite.config.limits.Budget;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextSearchTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "standard   | The RED T-shirt, size 4.5 | the/red/t/shirt/size/4.5",
        "whitespace | The RED T-shirt,          | The/RED/T-shirt,",
        "keyword    | New York                  | New York",
        "comma      | New York, Oslo,, x        | New York/Oslo/x",
        "cjk        | 東京都 Tower              | 東京/京都/tower",
        "english    | The children's holidays   | children/holidai",
        "french     | Les chevaux de l'avion    | cheval/avion",
        "german     | Die Häuser                | haus",
      })
  void analyzersKeepTheirTerms(String analyzer, String text, String terms) {
    assertThat(termsOf(analyzer, text)).isEqualTo(terms);
  }

  /** Stored indexes hold these terms: if an upgrade changes one, they must be rebuilt. */
  @Test
  void everyAnalyzerKeepsItsTerms() {
    String text =
        "The running houses; les maisons, die Häuser, as canções, los niños, le case, de huizen,"
            + " talossa, husene, evlerde, házakban, книгами, άνθρωποι, الكتاب, किताबें, 東京都,"
            + " ภาษาไทย";
    String all =
        Analyzers.names().stream()
            .map(name -> name + "=" + termsOf(name, text))
            .collect(Collectors.joining("\n"));
    assertThat(Integer.toHexString(all.hashCode())).isEqualTo("6d998b06");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "standard | lantern Mug      | A red mug      | true",
        "standard | +red +heart      | A red mug      | false",
        "standard | +red heart       | A red mug      | true",
        "standard | red -mug         | A red mug      | false",
        "standard | -heart           | A red mug      | false",
        "standard | \"red mug\"      | A red mug      | true",
        "standard | \"mug red\"      | A red mug      | false",
        "standard | \"red mug        | red tin mug    | false",
        "standard | CHRIST*          | Christmas      | true",
        "standard | +t-shirt         | shirt, size t  | false",
        "english  | holiday*         | Holidays       | true",
        "english  | \"cup of tea\"   | cups with tea  | true",
        "english  | \"cup of tea\"   | cup tea        | false",
        "english  | +the mug         | mugs           | true",
        "keyword  | New York         | New York       | true",
        "comma    | +\"New York\"    | Oslo, New York | true",
        "cjk      | \"東京都\"       | 京都と東京     | false",
      })
  void decidesAMatchFromTheText(String analyzer, String search, String text, boolean matches) {
    assertThat(
            TextSearch.of(analyzer, search, Budget.unlimited()).matches(text, Budget.unlimited()))
        .isEqualTo(matches);
  }

  @Test
  void noTextIsASyntaxError() {
    Random random = new Random(1);
    List<String> pieces =
        List.of("+", "-", "\"", "*", " ", "(", "\\", ",", "a", "the", "東", "İ", "𝒳");
    for (String analyzer : Analyzers.names()) {
      for (int round = 0; round < 100; round++) {
        String search =
            random
                .ints(random.nextInt(8), 0, pieces.size())
                .mapToObj(pieces::get)
                .collect(Collectors.joining());
        assertThat(
                TextSearch.of(analyzer, search, Budget.unlimited()).matches("", Budget.unlimited()))
            .isFalse();
      }
    }
  }

  @Test
  void anUnknownAnalyzerNamesTheClosest() {
    assertThatThrownBy(() -> Analyzers.named("englsh"))
        .hasMessageContaining("Did you mean english?");
  }

  private static String termsOf(String analyzer, String text) {
    return Analyzers.named(analyzer).tokens(text).stream()
        .map(TextAnalyzer.Token::term)
        .collect(Collectors.joining("/"));
  }
}
