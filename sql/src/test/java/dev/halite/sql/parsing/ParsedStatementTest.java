package dev.halite.sql.parsing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.sql.grammar.SqlLexer;
import dev.halite.sql.tree.QueryStatement;
import dev.halite.sql.tree.SelectQuery;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ParsedStatementTest {
  private static HaliteException refusal(String sql) {
    return catchThrowableOfType(HaliteException.class, () -> ParsedStatement.of(sql));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          SELEC 1                           | 1  | CREATE or SHOW, but found 'SELEC'
          TRUNCATE TABLE t                  | 1  | Use DELETE
          SELECT a FROM t WHERE             | 22 | Expected an expression, but found the end
          SELECT a FROM t WHERE (a = 1      | 29 | ')'
          SELECT a, FROM t                  | 11 | Expected an expression, but found 'FROM'
          SELECT a FROM t ORDER a           | 23 | Expected BY
          CREATE TABEL t (a INT)            | 8  | TABLE
          CREATE TABLE t (order INT)        | 17 | ORDER is reserved
          CREATE TABLE t (a INT, b)         | 25 | Expected a name
          SELECT 'abc FROM t                | 8  | This text is not closed
          SELECT 1 /* abc                   | 10 | This comment is not closed
          SELECT 1; SELECT 2                | 11 | Send one statement
          SELECT 1 # 2                      | 10 | found '#'
          SHOW INDEX t                      | 12 | Expected FROM or ON
          ~ -- nothing~                     | 1  | empty
          """)
  void explainsASyntaxErrorAtItsPosition(String sql, int column, String message) {
    HaliteException error = refusal(sql);
    assertThat(error).hasMessageContaining(message);
    assertThat(error.code()).isEqualTo(ErrorCode.SYNTAX);
    assertThat(error.position()).isEqualTo(new HaliteException.Position(1, column));
  }

  @Test
  void aNodeKnowsItsTextAndPlaceAfterCharactersThatTakeTwoChars() {
    QueryStatement query =
        (QueryStatement) ParsedStatement.of("SELECT '😀😀',\n '😀', a  + '😀'").tree();

    assertThat(((SelectQuery) query.query()).items())
        .extracting(item -> item.span() + " " + item.text())
        .containsExactly("1:8 '😀😀'", "2:2 '😀'", "2:7 a  + '😀'");
  }

  @Test
  void countsLinesThroughComments() {
    assertThat(refusal("-- one\nSELECT /* two\nthree */ a\n  FROM FROM").position())
        .isEqualTo(new HaliteException.Position(4, 8));
  }

  @Test
  void takesEveryWordThatIsNotReservedAsAName() {
    for (int word : Names.NON_RESERVED.toList()) {
      String name = SqlLexer.VOCABULARY.getSymbolicName(word);
      for (String sql :
          List.of(
              "CREATE TABLE @ (@ DECIMAL(4,1), FAMILY @, PRIMARY KEY (hash8(@), @ DESC))",
              "SELECT @, @.@, @:@ AS @ FROM @ WHERE @ = 1 AND @ - 1 > 0 ORDER BY @ DESC",
              "SELECT ABS(@), ABS(@ - 1), TRIM(@, @), @::INT @, COUNT(*) @ FROM t GROUP BY @",
              "SELECT 1 FROM t @ WHERE @ AT TIME ZONE @ ~ @",
              "UPSERT INTO @ (@) VALUES (1)",
              "UPDATE @ SET @ = @ + 1",
              "DELETE @ FROM @",
              "DESCRIBE @",
              "ALTER TABLE @ DROP COLUMN @")) {
        assertThat(refusal(sql.replace("@", name))).as(sql.replace("@", name)).isNull();
      }
    }
  }

  @Test
  void listsEveryKeywordAsReservedOrNot() {
    for (int type = 1; type <= SqlLexer.VOCABULARY.getMaxTokenType(); type++) {
      if (String.valueOf(SqlLexer.VOCABULARY.getLiteralName(type)).matches("'[A-Z]+'")) {
        assertThat(Names.RESERVED.contains(type)).isNotEqualTo(Names.NON_RESERVED.contains(type));
      }
    }
  }

  @Test
  void refusesWhatWouldExhaustTheStackOrTheHeap() {
    int many = 100_000;
    for (String expression :
        List.of(
            "(".repeat(many) + "1" + ")".repeat(many),
            "abs(".repeat(many),
            "a IN (".repeat(many),
            "CASE ".repeat(many),
            "CAST(".repeat(many),
            "NOT ".repeat(many) + "a",
            "- ".repeat(many) + "a",
            "a" + " + a".repeat(1_000),
            "a" + " IS NULL".repeat(1_000),
            "1,".repeat(StatementLimits.MAX_TOKENS),
            " ".repeat(StatementLimits.MAX_CHARACTERS))) {
      assertThat(refusal("SELECT " + expression).code())
          .as(expression.substring(0, 20))
          .isEqualTo(ErrorCode.LIMIT_EXCEEDED);
    }
  }

  @Test
  void takesLongListsAndDeepPredicates() {
    int depth = StatementLimits.MAX_NESTING;
    ParsedStatement.of("SELECT " + "(a OR ".repeat(depth) + "a" + ")".repeat(depth));
    ParsedStatement.of("SELECT a = 0" + " OR a = 1".repeat(10_000));
    String row = "(123456789, -2.5, 'some text of a usual length', ?)";
    assertThat(
            ParsedStatement.of("UPSERT INTO t VALUES " + row + (", " + row).repeat(59_999))
                .parameterCount())
        .isEqualTo(60_000);
  }

  @Test
  void answersAnyShuffleOfWordsWithATreeOrAnExplanation() {
    List<String> words =
        new ArrayList<>(
            List.of(
                "SELECT a , COUNT ( * ) FROM t AS OF 1 WHERE b IN ( 1 , 'x' ) AND NOT c : d"
                    .split(" ", -1)));
    Random random = new Random(1);
    for (int round = 0; round < 2_000; round++) {
      List<String> changed = new ArrayList<>(words);
      Collections.swap(changed, random.nextInt(words.size()), random.nextInt(words.size()));
      HaliteException error = refusal(String.join(" ", changed));
      assertThat(error == null || error.position() != null).isTrue();
    }
  }
}
