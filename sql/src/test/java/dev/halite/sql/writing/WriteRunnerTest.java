package dev.halite.sql.writing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Iterables;
import dev.halite.config.columns.Field;
import dev.halite.config.errors.ErrorCode;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expressions;
import dev.halite.plan.mutations.Mutation;
import dev.halite.plan.mutations.Mutation.Cell;
import dev.halite.plan.mutations.WriteOutcome;
import dev.halite.sql.requests.StatementRequest;
import dev.halite.sql.statements.TestEngine;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WriteRunnerTest {
  private static final Mutation.Stamp NOW = new Mutation.Stamp(TestEngine.NOW, false);
  private static final Field N = new Field.Declared(3);

  private final TestEngine engine =
      new TestEngine(
          "CREATE TABLE t (p INT, q INT, n SMALLINT, note VARCHAR, at BIGINT, FAMILY f (TYPE ="
              + " INT), PRIMARY KEY (hash32(p), p, q)) PARTITIONS 4",
          "CREATE INDEX by_n ON t (n)");

  @Test
  void upsertsCoercedValuesWithTheKeyInItsOwnOrder() {
    engine.run(
        "INSERT INTO t (q, n, p, f) VALUES (-2, '17', ?, '{\"a\": 1.0, \"b\": null}') IF NOT EXISTS"
            + " USING TIMESTAMP ?",
        1L,
        5L);
    assertThat(engine.sent)
        .containsExactly(
            new Mutation.Put(
                List.of(1L, -2L),
                List.of(
                    new Cell(N, 17L),
                    new Cell(new Field.Qualified(6, "a"), 1L),
                    new Cell(new Field.Qualified(6, "b"), null)),
                Mutation.Mode.IF_ABSENT,
                new Mutation.Stamp(5, true)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          UPSERT INTO t (p, q, n) VALUES (1, 1, 1), (1, 2, 40000)              | INVALID_VALUE
          UPSERT INTO t (p, q) VALUES (1, 1), (1, NULL)                        | INVALID_VALUE
          UPSERT INTO t (p, q, f) VALUES (1, 1, '[1]')                         | INVALID_VALUE
          UPSERT INTO t (p, q) VALUES (1, 1) USING TIMESTAMP 1709254800001     | INVALID_VALUE
          UPSERT INTO t (p, q) VALUES (1, 1) USING TIMESTAMP -1                | INVALID_VALUE
          UPSERT INTO t (p, q) VALUES (1, 1) USING TIMESTAMP NULL              | INVALID_VALUE
          UPDATE t SET n = 0.5 WHERE p = 1 AND q = 1                           | INVALID_VALUE
          UPSERT INTO t (p, n) VALUES (1, 1)                                   | INVALID_QUERY
          UPSERT INTO t (p, q, n, N) VALUES (1, 1, 1, 1)                       | INVALID_QUERY
          UPSERT INTO t (p, q, g:x) VALUES (1, 1, 1)                           | INVALID_QUERY
          UPSERT INTO t VALUES (1, 1)                                          | INVALID_QUERY
          UPDATE t SET q = 2 WHERE p = 1 AND q = 1                             | INVALID_QUERY
          UPDATE t SET f = note                                                | INVALID_QUERY
          DELETE q FROM t WHERE p = 1                                          | INVALID_QUERY
          """)
  void anInvalidStatementWritesNothing(String sql, ErrorCode code) {
    engine.refusal(code, sql);
  }

  @Test
  void aDeleteByKeyAloneIsUnconditionalAndReadsNothing() {
    engine.run("DELETE FROM t WHERE p = 1.0 AND (q = 2 OR q IN (3, 2.5, 9999999999))");
    assertThat(engine.sent)
        .containsExactly(
            new Mutation.Delete(
                List.of(List.of(1L, 2L), List.of(1L, 3L)), null, List.of(), null, NOW));
    assertThat(engine.model.calls).isEmpty();
  }

  @Test
  void aConditionOnOneRowTravelsWithoutARead() {
    engine.run("UPDATE t SET n = n + 1 WHERE q = 2 AND p = 1 AND note = 'a'");
    Mutation.Update update = (Mutation.Update) Iterables.getOnlyElement(engine.sent);
    assertThat(update.keys()).containsExactly(List.of(1L, 2L));
    assertThat(Expressions.fields(update.condition())).contains(new Field.Declared(4));
    assertThat(engine.model.calls).isEmpty();
    assertThat(engine.spannedAllPartitions).isFalse();
  }

  @ParameterizedTest
  @ValueSource(longs = {64 << 20, 3 << 20})
  void changesEachMatchingRowOnceWhetherOrNotTheKeysFitInMemory(long maxBytes) {
    Random random = new Random(1);
    Set<List<Object>> expected = new HashSet<>();
    for (long q = 0; q < 15_000; q++) {
      int n = random.nextInt(100);
      engine.model.insert(q % 50, q, n);
      if (n >= 10) {
        expected.add(List.of(q % 50, q));
      }
    }
    engine.maxBytes = maxBytes;
    engine.run("UPDATE t SET n = n + 100 WHERE n >= 10");
    List<List<Object>> keys =
        engine.sent.stream().flatMap(sent -> ((Mutation.Update) sent).keys().stream()).toList();
    assertThat(keys).hasSameSizeAs(expected);
    assertThat(new HashSet<>(keys)).isEqualTo(expected);
    assertThat(engine.spannedAllPartitions).isTrue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "WHERE p = 1 AND q IN (1, 2)"})
  void oneRowThatWouldOverflowStopsAWholeUpdate(String where) {
    engine.model.insert(1, 1, 1);
    engine.model.insert(1, 2, Short.MAX_VALUE);
    assertThat(engine.refusal(ErrorCode.INVALID_VALUE, "UPDATE t SET n = n + 1 " + where))
        .contains("Nothing was written", "row (1, 2)");
  }

  @Test
  void findsRowsThatAreOlderThanTheIndexOfAMatch() {
    engine.run(
        """
        CREATE INDEX recent USING SEARCH ON t (note(type=text)) PARTITION BY RANGE time(at) WITH (
        RANGE_TIME_PARTITION_START=1, RANGE_TIME_PARTITION_INTERVAL=1, RANGE_TIME_PARTITION_TTL=1)
        """);
    engine.model.insertRow(1, 1, 0, "old mug", 0);
    engine.model.insertRow(1, 2, 0, "old cup", 0);
    engine.run("DELETE FROM t WHERE MATCH(note) AGAINST('mug')");
    Mutation.Delete delete = (Mutation.Delete) Iterables.getOnlyElement(engine.sent);
    assertThat(delete.keys()).containsExactly(List.of(1L, 1L));
    assertThat(delete.condition()).isInstanceOf(Expression.Match.class);
  }

  @Test
  void keepsToOnePartitionWhenAsked() {
    engine.scope = StatementRequest.Scope.PARTITION;
    engine.run("UPSERT INTO t (p, q) VALUES (1, 1), (1, 2)");
    engine.run("DELETE FROM t WHERE p = 1");
    engine.refusal(ErrorCode.NOT_PARTITION_SCOPED, "UPSERT INTO t (p, q) VALUES (1, 1), (2, 1)");
    engine.refusal(ErrorCode.NOT_PARTITION_SCOPED, "DELETE FROM t WHERE p IN (1, 2) AND q = 1");
    engine.refusal(ErrorCode.NOT_PARTITION_SCOPED, "DELETE FROM t WHERE q = 1");
  }

  @Test
  void aRowThatCannotBeSentSaysThatEarlierOnesMayHaveBeen() {
    engine.mostMutations = 1;
    assertThatThrownBy(() -> engine.run("UPSERT INTO t (p, q) VALUES (1, 1), (1, 2)"))
        .hasMessage("Stopped at row 2; earlier rows may have been written: Too large.");
  }

  @Test
  void aRefusedRowIsAnErrorThatSaysWhatWasWritten() {
    engine.outcome =
        new WriteOutcome(
            2,
            List.of(
                new WriteOutcome.Refusal(List.of(1L, 3L), ErrorCode.LIMIT_EXCEEDED, "Too large.")));
    assertThatThrownBy(() -> engine.run("UPSERT INTO t (p, q) VALUES (1, 1), (1, 2), (1, 3)"))
        .hasMessage(
            "Row (1, 3) of t was left unchanged: Too large. Other rows that were written, and stay"
                + " so: 2.");
  }
}
