package dev.halite.plan.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Sets;
import dev.halite.config.limits.Budget;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextSearchTest {
  private static final String MANY_LANGUAGES =
      "The running houses; les maisons, die Häuser, as canções, los niños, le case, de huizen,"
          + " talossa, husene, evlerde, házakban, книгами, άνθρωποι, الكتاب, किताबें, 東京都,"
          + " ภาษาไทย";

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
    String all =
        Analyzers.names().stream()
            .map(name -> name + "=" + termsOf(name, MANY_LANGUAGES))
            .collect(Collectors.joining("\n"));
    assertThat(Integer.toHexString(all.hashCode())).isEqualTo("6d998b06");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "standard | lantern Mug      | A red mug      | true",
        "standard | cafe             | Cafe\u0301      | true",
        "standard | CAFÉ             | cafe           | true",
        "standard | strasse          | Straße         | true",
        "standard | fine             | ﬁ\u00adne       | true",
        "standard | abc              | ＡＢＣ         | true",
        "standard | don't            | don’t          | true",
        "standard | οδος             | ΟΔΌΣ           | true",
        "standard | мои              | мой            | false",
        "english  | resume           | résumés        | true",
        "french   | cafe             | des cafés      | true",
        "french   | eleve            | l’élève        | true",
        "german   | muller           | Müller         | true",
        "portuguese | cancoes        | canções        | true",
        "portuguese | canção         | canções        | true",
        "spanish  | cancion          | canción        | true",
        "spanish  | pena             | peña           | false",
        "swedish  | kar              | kår            | false",
        "turkish  | ISPARTA          | ısparta        | true",
        "whitespace | cafe           | café           | false",
        "standard | RUN-RED-40       | run red 40     | true",
        "standard | RUN-RED-40       | RUN-BLU-40     | false",
        "standard | a@example.com    | b@example.com  | false",
        "english  | A-100            | B-100          | false",
        "english  | A-100            | a-100          | true",
        "comma    | a,b              | b              | true",
        "cjk      | 東京都           | 京都           | true",
        "standard | 東京             | 京都           | true",
        "english  | runnin*          | running        | true",
        "english  | \"travel mu*\"   | travel mugs    | true",
        "english  | \"travel mu*\"   | mugs travel    | false",
        "english  | \"trav* mug\"    | travel mugs    | true",
        "standard | \"red mug\"~1    | red tin mug    | true",
        "standard | \"red mug\"~1    | mug red        | false",
        "standard | \"red mug\"~2    | mug red        | true",
        "standard | \"red red\"~2    | red mug        | false",
        "english  | hedphones~       | headphones     | true",
        "english  | runing~          | running        | true",
        "standard | mgu~             | mug            | true",
        "standard | mu~              | mug            | false",
        "standard | tabel~           | tables         | false",
        "standard | tabels~1         | table          | false",
        "standard | кружак~          | кружка         | true",
        "english  | tea~             | the            | false",
        "english  | mug~3            | mugs           | true",
        "french   | ordinateu*       | l'ordinateurs  | true",
        "french   | ordinatuer~      | l'ordinateur   | true",
        "spanish  | te               | Té verde       | true",
        "spanish  | te               | te quiero      | false",
        "turkish  | iphone           | IPHONE         | true",
        "turkish  | sik              | sık            | false",
        "english  | \"nike air\"     | Nike™ Air      | true",
        "standard | ❤                | ❤\ufe0f        | true",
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
    assertThat(matches(analyzer, SearchText.of(search), text)).isEqualTo(matches);
  }

  @Test
  void withoutFoldingEveryAnalyzerGivesTheTermsOfLucenes() throws IOException {
    for (String name : Analyzers.names()) {
      for (String text :
          List.of(
              MANY_LANGUAGES,
              "It IS nAthair, n-athair's d'Or 4.5",
              "ｶﾀｶﾅ 한국어 می\u200cخورد การที่ได้ต้องแสดงว่างานดี")) {
        List<String> expected = new ArrayList<>();
        try (TokenStream stream = Analyzers.lucene(name).tokenStream("", text)) {
          CharTermAttribute term = stream.addAttribute(CharTermAttribute.class);
          stream.reset();
          while (stream.incrementToken()) {
            expected.add(term.toString());
          }
          stream.end();
        }
        assertThat(termsOf(name, text)).as(name).isEqualTo(String.join("/", expected));
      }
    }
  }

  /** Stored indexes hold these terms too, with accents folded and unstemmed words kept. */
  @Test
  void everyFoldingAnalyzerKeepsItsTerms() {
    List<String> terms = new ArrayList<>();
    for (String name : Analyzers.names()) {
      Analyzers.named(name)
          .forEachTerm(
              MANY_LANGUAGES,
              (bytes, from, length, position) ->
                  terms.add(position + new String(bytes, from, length, UTF_8)));
    }
    assertThat(Integer.toHexString(terms.hashCode())).isEqualTo("f74c54df");
  }

  @Test
  void everyKeystrokeOfATextFindsItInEveryLanguage() {
    String text =
        "The lord of the Rings, to be; don't RUN-RED-40 a.b@example.com children's l'élève Häuser"
            + " canções книгами άνθρωποι الكتاب किताबें 東京都 3.50";
    for (String analyzer : Sets.difference(Analyzers.names(), Set.of("keyword", "comma"))) {
      for (int end = 1; end <= text.length(); end++) {
        SearchText typed = new SearchText(text.substring(0, end), true, true, end % 7 == 0, "");
        assertThat(matches(analyzer, typed, text)).as("%s: %s", analyzer, typed).isTrue();
      }
    }
  }

  @Test
  void everyKeystrokeOfAThaiTextFindsIt() {
    String text = "เสื้อยืดผู้ชาย";
    for (int end = 1; end <= text.length(); end++) {
      SearchText typed = new SearchText(text.substring(0, end), true, true, false, "");
      assertThat(matches("thai", typed, text)).as("%s", typed).isTrue();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "sofa                     | corner couches      | true",
        "\"corner sofa\"          | corner couch        | true",
        "\"corner sofa\"          | couch corner        | false",
        "big tv                   | big television set  | true",
        "big tv                   | big television      | false",
        "big television set       | big TV              | true",
        "television stand         | TV stand            | false",
        "\"old tv set\"           | old television set set | true",
        "\"old television set\"   | old tv              | true",
        "tv-stand                 | television set      | false",
        "corner -sofa             | corner couch        | false",
        "information technology   | IT                  | true",
        "it                       | information technology | true",
      })
  void synonymsStandForEachOther(String search, String text, boolean matches) {
    SearchText typed =
        new SearchText(search, true, false, false, "")
            .withSynonyms(
                "couch, sofa; tv, television set\nIT, information technology",
                List.of(Analyzers.named("english")));
    assertThat(matches("english", typed, text)).isEqualTo(matches);
  }

  @Test
  void tooManyPrefixesAreRefusedAndNotDropped() {
    String search =
        IntStream.range(0, 1025)
            .mapToObj(number -> "w" + number + "*")
            .collect(Collectors.joining(" "));
    assertThat(matches("standard", SearchText.of(search.substring(4)), "w1024x")).isTrue();
    assertThatThrownBy(() -> matches("standard", SearchText.of(search), ""))
        .hasMessageContaining("1,025 words that are prefixes");
  }

  @Test
  void noTextIsASyntaxError() {
    Random random = new Random(1);
    List<String> pieces =
        List.of(
            "+", "-", "\"", "*", " ", "~", "~2", "word", "\u00ad", "\u0301", "\ud800", "(", "\\",
            ",", "a", "the", "東", "İ", "𝒳");
    for (String analyzer : Analyzers.names()) {
      for (int round = 0; round < 100; round++) {
        String search =
            random
                .ints(random.nextInt(8), 0, pieces.size())
                .mapToObj(pieces::get)
                .collect(Collectors.joining());
        assertThat(
                matches(
                    analyzer,
                    new SearchText(
                        search,
                        random.nextBoolean(),
                        random.nextBoolean(),
                        random.nextBoolean(),
                        "a, the 東"),
                    ""))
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
    return Analyzers.named(analyzer, false).tokens(text).stream()
        .flatMap(token -> token.word().terms().stream())
        .collect(Collectors.joining("/"));
  }

  private static boolean matches(String name, SearchText search, String text) {
    TextAnalyzer analyzer = Analyzers.named(name);
    TextSearch parsed = TextSearch.of(List.of(analyzer), search, Budget.unlimited());
    ClauseFinder finder = new ClauseFinder(parsed.clausesOf(0), analyzer, Budget.unlimited());
    finder.read(text);
    return parsed.matches(finder::has);
  }
}
