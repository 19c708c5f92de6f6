package dev.halite.sql.binding;

import static dev.halite.config.errors.ErrorCode.INVALID_QUERY;
import static dev.halite.sql.binding.Bindings.TABLE;
import static dev.halite.sql.binding.Bindings.refusal;
import static dev.halite.sql.binding.Bindings.select;
import static dev.halite.sql.binding.Bindings.where;
import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.values.Type;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Call;
import dev.halite.plan.expressions.Expression.Literal;
import dev.halite.plan.expressions.ExpressionText;
import dev.halite.plan.text.SearchText;
import dev.halite.plan.text.TextColumn;
import dev.halite.sql.select.Select;
import java.math.BigDecimal;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BinderTest {
  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '~',
      textBlock =
          """
          -(1 + 2) < t.n => n > -3
          n = '17850' OR n = 17850.0 OR n > 1.5 => n = 17850 OR n = 17850 OR n > 1.5
          at >= NOW() - INTERVAL '1' DAY => at >= '2024-02-28T13:45:30.250Z'
          at IN ('2010-12-01 08:26:00', 0) => at IN ('2010-12-01T08:26:00Z', '1970-01-01T00:00:00Z')
          day BETWEEN '2024-01-01' AND NOW() => day >= '2024-01-01' AND day <= '2024-02-29'
          day >= NOW() => day > '2024-02-29'
          day = NOW() => CAST(day AS TIMESTAMP) = '2024-02-29T13:45:30.250Z'
          (flag AND (n > 1 AND TRUE)) AND (x < 2 OR FALSE) => flag AND n > 1 AND x < 2.0
          NOT NOT flag = 1 => flag = TRUE
          n NOT IN (1, 2) OR note NOT LIKE 'a%' => NOT n IN (1, 2) OR NOT Note LIKE 'a%'
          n = NULL => NULL
          note || (n + 1) = 'a2' => Note || (n + 1) = 'a2'
          n - (id - 1) * -n > 0 => n - (id - 1) * -n > 0
          -(-n) > id => -(-n) > id
          home:City = 'Oslo' AND WRITETIME(n) > 0 => home:City = 'Oslo' AND WRITETIME(n) > 0
          MATCH(note) AGAINST('it''s') > 0 => MATCH(Note) AGAINST('it''s')
          """)
  void givesThePlannerPlainBounds(String written, String bound) {
    assertThat(where(written)).isEqualTo(bound);
  }

  @Test
  void aDecimalMeetsADoubleAsTheNearestDouble() {
    Call equal =
        (Call)
            select("SELECT id FROM t WHERE x = ?", new BigDecimal("0.10000000000000001")).where();
    assertThat(equal.arguments().get(1)).isEqualTo(new Literal(0.1, Type.DOUBLE));
    assertThat(where("x = 9007199254740993")).isEqualTo("x = 9007199254740993");
    assertThat(where("id > ? + 1 AND note = ?", 1L, "' OR 1"))
        .isEqualTo("id > 2 AND Note = ''' OR 1'");
  }

  @Test
  void namesColumnsByAliasDeclarationOrText() {
    assertThat(headings("SELECT NOTE, u.n, n  +  1, x AS \"a b\", home:zip FROM t u"))
        .containsExactly("Note", "n", "n  +  1", "a b", "home:zip");
    assertThat(headings("SELECT * FROM t")).startsWith("id", "n").endsWith("flag", "home");
    assertThat(headings("SELECT * FROM CELLS(t)"))
        .containsExactly("id", "_family", "_qualifier", "_ts", "_value");
  }

  @Test
  void aGroupHoldsItsKeysThenEachAggregateOnce() {
    Select select =
        select(
            "SELECT SUM(n) AS n, id % 2 + 1 AS odd, AVG(price) FROM t GROUP BY id % 2, 2"
                + " HAVING n > COUNT(*) ORDER BY SUM(n) DESC, odd");
    assertThat(select.grouping().aggregates())
        .map(aggregate -> ExpressionText.of(aggregate, TABLE) + " " + aggregate.type())
        .containsExactly("SUM(n) BIGINT", "AVG(price) DECIMAL", "COUNT(*) BIGINT");
    assertThat(ExpressionText.of(select.grouping().having(), TABLE)).isEqualTo("#3 > #5");
    assertThat(order(select)).containsExactly("#3 DESC", "#2");
  }

  @Test
  void aBareSortNameIsAnAliasFirst() {
    assertThat(order(select("SELECT -n AS n FROM t ORDER BY n, n + 1, 1 DESC, 'a', x NULLS LAST")))
        .containsExactly("-n", "n + 1", "-n DESC", "x IS NULL", "x");
  }

  @Test
  void matchIsAScoreOnlyWhereNoConditionIsExpected() {
    Expression.Match match =
        new Expression.Match(
            List.of(new TextColumn(TABLE.column(5).field(), List.of(), "english", true, 1)),
            SearchText.of("mug"));
    Select select =
        select(
            "SELECT MATCH(note) AGAINST(?), NOT MATCH(note) AGAINST('mug') FROM t"
                + " WHERE MATCH(note) AGAINST('mug')",
            "mug");
    assertThat(select.where()).isEqualTo(match);
    assertThat(select.columns().get(0).expression()).isEqualTo(new Expression.Score(match));
    assertThat(((Call) select.columns().get(1).expression()).arguments()).containsExactly(match);
  }

  @Test
  void readsHintsAndCounts() {
    Select select =
        select("SELECT n FROM t FORCE INDEX (NOTES) AS OF '1970-01-01 00:00:01' LIMIT ?, 5", 2L);
    assertThat(select.forced().index().name()).isEqualTo("notes");
    assertThat(List.of(select.asOf(), select.offset(), select.limit()))
        .containsExactly(1000L, 2L, 5L);
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '~',
      textBlock =
          """
          SELECT prise FROM t => Did you mean price?
          SELECT work:city FROM t => ADD FAMILY work
          SELECT home.city FROM t => with a colon
          SELECT n FROM CELLS(t) => _qualifier
          SELECT n, COUNT(*) FROM t => Add it to GROUP BY
          SELECT SUM(MAX(n)) FROM t => The argument of SUM cannot
          SELECT SUM(note) FROM t => SUM takes a number
          SELECT n FROM t WHERE COUNT(*) > 1 => WHERE cannot use the aggregate
          SELECT COUNT(*) FROM t GROUP BY 1 => GROUP BY cannot use the aggregate
          SELECT n FROM t ORDER BY 2 => from 1 to 1
          SELECT DISTINCT n FROM t ORDER BY x => Add x to the select list
          SELECT n FROM t WHERE n => Expected a condition
          SELECT n FROM t WHERE note = 5 => single quotes
          SELECT n FROM t WHERE id > NOW() => TO_EPOCH_MILLIS
          SELECT WRITETIME(id) FROM t => outside the primary key
          SELECT n FROM t FORCE INDEX (unused) => ALTER INDEX unused ON t ACTIVE
          SELECT n FROM t WHERE MATCH(home:city) AGAINST('a') => home:city(type=text)
          SELECT n FROM t WHERE MATCH(note) AGAINST(note) => AGAINST cannot read
          SELECT n FROM t WHERE MATCH(note) AGAINST('a') > 1 => cannot use the score
          """)
  void refusesWithTheRemedy(String sql, String words) {
    assertThat(refusal(INVALID_QUERY, sql)).hasMessageContaining(words);
  }

  @Test
  void pointsAtTheFault() {
    assertThat(refusal(INVALID_QUERY, "SELECT n\nFROM t WHERE n > 1 AND 2 + nope > 1").position())
        .isEqualTo(new HaliteException.Position(2, 28));
  }

  @Test
  void bindsLongAndDeepConditions() {
    assertThat(where("n IN (" + "-1, ".repeat(50_000) + "2)")).endsWith("and 49981 more)");
    assertThat(where("n = 1 OR ".repeat(20_000) + "TRUE")).isEqualTo("TRUE");
    assertThat(where("(".repeat(99) + "flag" + " OR n = 1)".repeat(99))).startsWith("flag OR");
    assertThat(where("ABS(".repeat(99) + "n" + ")".repeat(99) + " > 0")).endsWith(")) > 0");
  }

  @Test
  void refusesNestingThatWouldDoubleAtEachLevel() {
    String nested = "(".repeat(60) + "flag" + " BETWEEN FALSE AND TRUE)".repeat(60);
    refusal(ErrorCode.LIMIT_EXCEEDED, "SELECT " + nested + " FROM t");
  }

  private static List<String> headings(String sql) {
    return select(sql).columns().stream().map(Select.Selected::name).toList();
  }

  private static List<String> order(Select select) {
    return select.order().stream()
        .map(key -> ExpressionText.of(key.expression(), TABLE) + (key.descending() ? " DESC" : ""))
        .toList();
  }

  @Test
  void textThatIsNoNumberIsNamedWithoutATypeThatNobodyWrote() {
    assertThat(refusal(ErrorCode.INVALID_VALUE, "SELECT n FROM t WHERE n = 'x'"))
        .hasMessageContaining("Expected a number, but found the text 'x'");
  }
}
