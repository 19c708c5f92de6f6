package dev.halite.sql.binding;

import static dev.halite.sql.binding.Bindings.refusal;
import static dev.halite.sql.binding.Bindings.select;
import static dev.halite.sql.binding.Bindings.value;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Splitter;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.limits.Budget;
import dev.halite.plan.expressions.Evaluator;
import dev.halite.plan.expressions.ValueReader;
import dev.halite.plan.text.Analyzers;
import dev.halite.plan.text.ClauseFinder;
import dev.halite.plan.text.SearchText;
import dev.halite.plan.text.TextAnalyzer;
import dev.halite.plan.text.TextSearch;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Functions of long texts. A write's budget counts steps, so no test here needs a clock. */
class LargeValuesTest {
  private static final String NOTE = "a".repeat(3_000_000);

  private static ValueReader readerOf(String expression, Budget budget) {
    return Evaluator.compile(
        select("SELECT " + expression + " FROM t").columns().get(0).expression(),
        input -> () -> NOTE,
        budget);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "STRPOS(note || 'b', LPAD('b', 200000, 'a')) = 2800002",
        "LENGTH(REPLACE(note || 'b', LPAD('b', 200000, 'a'), '')) = 2800001",
        "SPLIT_PART(note || 'bc', LPAD('b', 200000, 'a'), -1) = 'c'",
        "TRIM(note, LPAD('a', 200000, 'b')) = ''",
        "note NOT LIKE '%' || LPAD('b', 200000, 'a') || '%'",
        "note NOT ILIKE '%' || LPAD('', 200000, 'A%') || 'b%'",
        "note NOT LIKE '%' || LPAD('b', 200000, '_')",
        "LENGTH(UPPER(REPLACE(LEFT(note, 1000000), 'a', 'ß'))) = 2000000"
      })
  void aLongTextFitsTheBudgetOfAWriteAndIsReleased(String condition) {
    Budget budget = Budget.ofRecord();
    assertThat(readerOf(condition, budget).read()).isEqualTo(true);
    assertThat(budget.held()).isZero();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "note LIKE '%' || LPAD('', 40000, 'a_') || 'b%'",
        "LOWER(REPLACE(note, 'a', 'Σ'))",
        "note ~ '(a*){100}b'",
        "REGEXP_COUNT(note, 'a.*b|a')",
        "REGEXP_REPLACE(note, '', REPEAT('x', 1000), 'g')",
        "REGEXP_SPLIT_TO_ARRAY(note, '')",
        "REPEAT(note, 6)",
        "GREATEST(LPAD(note, 9000000, '€'), LPAD(note, 9000001, '€'), LPAD(note, 9000002, '€'))",
        "TO_JSON(REPLACE(note, 'a', FROM_UTF8(X'01')))",
        "TRY_CAST(LPAD(note, 14000000) AS JSON)",
        "CONCAT(note, note, note, note, note, note)"
      })
  void aWriteIsRefusedBeyondItsBudget(String expression) {
    assertThatThrownBy(readerOf(expression, Budget.ofRecord())::read)
        .hasFieldOrPropertyWithValue("code", ErrorCode.LIMIT_EXCEEDED);
  }

  @Test
  void searchingAndLetterCaseAgreeWithTheJdk() {
    Random random = new Random(1);
    for (int i = 0; i < 500; i++) {
      String wanted = text(random, 1 + random.nextInt(30), "a", "a", "a", "b", "😀");
      String text = text(random, 12, wanted, wanted.replaceFirst(".$", ""), "a", "b");
      List<String> parts = Splitter.on(wanted).splitToList(text);
      int at = text.indexOf(wanted);
      int part = random.nextInt(parts.size());

      assertThat(value("STRPOS(?, ?)", text, wanted))
          .isEqualTo(at < 0 ? 0L : text.codePointCount(0, at) + 1L);
      assertThat(value("REPLACE(?, ?, '€')", text, wanted)).isEqualTo(text.replace(wanted, "€"));
      assertThat(value("SPLIT_PART(?, ?, ?)", text, wanted, part + 1L)).isEqualTo(parts.get(part));
      assertThat(value("SPLIT_PART(?, ?, ?)", text, wanted, (long) part - parts.size()))
          .isEqualTo(parts.get(part));

      // The JDK's form of a Σ after a surrogate pair depends on whether the pair starts the text.
      String prose = text(random, 900, "Σ", "Α", "ß", "İ", "𐐀a", " ");
      assertThat(value("UPPER(?)", prose)).isEqualTo(prose.toUpperCase(Locale.ROOT));
      assertThat(value("LOWER(?)", prose)).isEqualTo(prose.toLowerCase(Locale.ROOT));
    }
  }

  @Test
  void aPhraseIsFoundAnywhereInALongText() {
    Budget budget = Budget.unlimited();
    TextAnalyzer english = Analyzers.named("english");
    TextSearch search =
        TextSearch.of(List.of(english), SearchText.of("\"red as a mug\" -plastic"), budget);
    ClauseFinder finder = new ClauseFinder(search.clausesOf(0), english, budget);
    for (int before = 2040; before < 2056; before++) {
      String text = "cup ".repeat(before) + "red as a mug" + " cup".repeat(3000);
      finder.read(text);
      assertThat(search.matches(finder::has)).isTrue();
      finder.read(text + " plastic");
      assertThat(search.matches(finder::has)).isFalse();
    }
  }

  @Test
  void listsAndSearchesHaveLimits() {
    assertThat(select("SELECT *" + ", n".repeat(10_000) + " FROM t").columns()).hasSize(10_010);
    for (String sql :
        List.of(
            "SELECT n" + ", n".repeat(10_000) + " FROM t",
            "SELECT *" + ", *".repeat(1001) + " FROM t",
            "SELECT n FROM t GROUP BY n" + ", n".repeat(10_000),
            "SELECT n FROM t ORDER BY n" + ", n".repeat(10_000),
            "SELECT n FROM t WHERE MATCH(note) AGAINST(LPAD('', 65537, 'a '))")) {
      refusal(ErrorCode.LIMIT_EXCEEDED, sql);
    }
  }

  private static String text(Random random, int length, String... pieces) {
    return random
        .ints(length, 0, pieces.length)
        .mapToObj(i -> pieces[i])
        .collect(Collectors.joining());
  }
}
