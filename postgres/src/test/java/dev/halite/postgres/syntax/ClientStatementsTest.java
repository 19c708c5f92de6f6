package dev.halite.postgres.syntax;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.halite.config.errors.HaliteException;
import dev.halite.config.limits.MemoryAccount;
import dev.halite.postgres.syntax.ClientStatement.ForEngine;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClientStatementsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '#',
      textBlock =
          """
          SELECT $2, '$1', $1 LIMIT $2::INTEGER | SELECT ?, '$1', ? LIMIT ?
          SELECT E'a\\'b', $q$;'$q$ /* /* ; */ */ FROM t | SELECT 'a''b', ';\'\'' FROM t
          SELECT public.t.a FROM shop.public.t, "public".u | SELECT t.a FROM shop.t, u
          SELECT pg_catalog.f(x)::pg_catalog.text FROM pg_catalog.pg_class | SELECT f(x):: text FROM pg_catalog.pg_class
          SELECT a OPERATOR(pg_catalog.~) b COLLATE "C", current_user | SELECT a ~ b , current_user()
          """)
  void respellsOnlyWhatTheEngineSpellsDifferently(String given, String expected) {
    assertThat(parse(given))
        .singleElement()
        .satisfies(
            statement ->
                assertThat(((ForEngine) statement).sql().text().replaceAll(" +", " "))
                    .isEqualTo(expected));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '#',
      textBlock =
          """
          SELECT 'a | 42601 | not closed
          SELECT $a$ | 42601 | not closed
          SELECT E'\\u12' | 42601 | Unicode escape
          SELECT ? | 42601 | $1
          SELECT $0 | 42P02 | count from $1
          SET a = $1 | 42601 | a constant
          COMMIT AND CHAIN | 42601 | the end of the statement
          COPY (DELETE FROM t) TO STDOUT | 42601 | a query
          COPY t FROM STDIN BINARY | 0A000 | text or csv
          COPY t FROM STDIN (FORCE_NULL (a)) | 0A000 | no option force_null
          SELECT a COLLATE "nb_NO" | 0A000 | code point
          DECLARE c CURSOR FOR SELECT 1 | 0A000 | fetch size
          """)
  void refusesWithARemedy(String sql, String state, String remedy) {
    assertThatThrownBy(() -> parse(sql))
        .hasMessageContaining(remedy)
        .isInstanceOfSatisfying(
            HaliteException.class, error -> assertThat(error.state().text()).isEqualTo(state));
  }

  private static List<ClientStatement> parse(String text) {
    return ClientStatements.parse(text, MemoryAccount.unlimited());
  }
}
