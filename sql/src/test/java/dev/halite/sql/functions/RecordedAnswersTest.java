package dev.halite.sql.functions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.sql.statements.TestEngine;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Functions give the answers that PostgreSQL gave. {@link PostgresAgreementTest} checks the record
 * itself.
 */
class RecordedAnswersTest {
  private final TestEngine halite = new TestEngine();

  @ParameterizedTest
  @MethodSource("dev.halite.sql.functions.PostgresAnswers#recorded")
  void answersAsPostgresDid(PostgresAnswers.Recorded recorded) {
    assertThat(PostgresAnswers.of(halite, recorded.query())).isEqualTo(recorded.answer());
  }
}
