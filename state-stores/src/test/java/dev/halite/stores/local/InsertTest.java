package dev.halite.stores.local;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class InsertTest {
  @AutoClose private final LocalNode node = new LocalNode(Instant.parse("2024-03-01T00:00:00Z"));

  @BeforeEach
  void fill() {
    node.sql(
        "CREATE TABLE t (id INT PRIMARY KEY, name VARCHAR, n SMALLINT, FAMILY f (TYPE = INT))"
            + " PARTITIONS 2 WITH (TTL = '1h')");
    node.sql("INSERT INTO t VALUES (1, 'first', 1)");
  }

  @Test
  void aTakenKeyIsRefusedAndTheOtherRowsAreWritten() {
    assertThat(refusal(ErrorCode.ALREADY_EXISTS, "INSERT INTO t VALUES (1, 'x', 5), (2, 'y', 2)"))
        .contains("Row (1) of t", "ON CONFLICT", "written, and stay so: 1.");
    refusal(ErrorCode.ALREADY_EXISTS, "INSERT INTO t VALUES (3, 'z', 3), (3, 'again', 4)");
    assertThat(node.rows("SELECT name FROM t ORDER BY id"))
        .containsExactly(List.of("first"), List.of("y"), List.of("z"));
  }

  @Test
  void theKeyOfADeletedOrExpiredRowIsFree() {
    node.sql("DELETE FROM t WHERE id = 1");
    assertThat(node.sql("INSERT INTO t (id, n) VALUES (1, 2)").affected()).isEqualTo(1);
    node.advance(Duration.ofHours(2));
    assertThat(node.sql("INSERT INTO t (id, name) VALUES (1, 'new')").affected()).isEqualTo(1);
    assertThat(node.rows("SELECT name, n FROM t")).containsExactly(Arrays.asList("new", null));
  }

  @Test
  void anUpdateReadsBothRowsAndSeesTheStatementsEarlierRows() {
    String sql =
        "INSERT INTO t AS old (id, n) VALUES (1, 2), (2, 5), (1, 0), (1, 4) ON CONFLICT (id) DO"
            + " UPDATE SET id = EXCLUDED.id, n = old.n + Excluded.n, name = EXCLUDED.name WHERE"
            + " excluded.n > ? AND excluded.id = 1";
    assertThat(node.sql(sql, 0L).affected()).isEqualTo(3);
    assertThat(node.rows("SELECT n, name FROM t ORDER BY id"))
        .containsExactly(Arrays.asList(7L, null), Arrays.asList(5L, null));
  }

  @Test
  void doingNothingDoesNotProlongTheRow() {
    node.advance(Duration.ofMinutes(40));
    for (String action : List.of("NOTHING", "UPDATE SET id = EXCLUDED.id")) {
      assertThat(node.sql("INSERT INTO t VALUES (1, 'x', 9) ON CONFLICT DO " + action).affected())
          .isZero();
    }
    node.advance(Duration.ofMinutes(40));
    assertThat(node.rows("SELECT id FROM t")).isEmpty();
  }

  @Test
  void aFamilyIsTakenWholeOrByCell() {
    node.sql("UPSERT INTO t (id, f:a, f:b) VALUES (1, 1, 2)");
    String insert =
        "INSERT INTO t (id, f) VALUES (1, '{\"b\": 20, \"c\": 30}') ON CONFLICT DO UPDATE";
    node.sql(insert + " SET f:a = f:a + EXCLUDED.f:c");
    assertThat(node.rows("SELECT f:a, f:b, f:c FROM t"))
        .containsExactly(Arrays.asList(31L, 2L, null));
    node.sql(insert + " SET f = EXCLUDED.f");
    assertThat(node.rows("SELECT f:a, f:b, f:c FROM t")).containsExactly(List.of(31L, 20L, 30L));
    node.sql("INSERT INTO t (id) VALUES (1) ON CONFLICT DO UPDATE SET f = EXCLUDED.f");
    assertThat(node.rows("SELECT COUNT(f:a), COUNT(*) FROM t")).containsExactly(List.of(0L, 1L));
  }

  @Test
  void manyRowsAreEachDecidedOnceAndCounted() {
    String insert =
        IntStream.range(2, 5002)
            .mapToObj(id -> "(" + id + ", '" + "x".repeat(100) + "', 1)")
            .collect(joining(", ", "INSERT INTO t VALUES ", ""));
    for (int round = 0; round < 2; round++) {
      assertThat(node.sql(insert + " ON CONFLICT DO UPDATE SET n = n + EXCLUDED.n").affected())
          .isEqualTo(5000);
    }
    assertThat(node.rows("SELECT COUNT(*) FROM t WHERE n = 2")).containsExactly(List.of(5000L));
    assertThat(refusal(ErrorCode.ALREADY_EXISTS, insert)).contains("refused: 4999.");
  }

  @Test
  void theRowsOfOneInsertShareTheirWork() {
    String clause = " ON CONFLICT DO UPDATE SET n = 2 WHERE LPAD('', n * 0 + 600000) LIKE '%x%'";
    assertThat(node.sql("INSERT INTO t (id) VALUES (1)" + clause).affected()).isZero();
    assertThat(
            refusal(
                ErrorCode.LIMIT_EXCEEDED,
                "INSERT INTO t (id) VALUES (1)" + ", (1)".repeat(1999) + clause))
        .contains("500,000 steps");
  }

  @Test
  void anUpdateThatDoesNotFitLeavesItsRow() {
    String sql =
        "INSERT INTO t (id, n) VALUES (1, 32767) ON CONFLICT DO UPDATE SET n = n + EXCLUDED.n";
    assertThat(refusal(ErrorCode.INVALID_VALUE, sql)).contains("Row (1) of t", "Column n");
    assertThat(node.rows("SELECT n FROM t")).containsExactly(List.of(1L));
  }

  @Test
  void aWrongClauseWritesNothing() {
    String insert = "INSERT INTO t (id) VALUES (2) ON CONFLICT ";
    for (String sql :
        List.of(
            insert + "(name) DO NOTHING",
            insert + "(id, name) DO NOTHING",
            insert + "DO UPDATE SET id = EXCLUDED.id + 1",
            insert + "DO UPDATE SET id = EXCLUDED.n",
            insert + "DO UPDATE SET n = EXCLUDED.absent",
            insert + "DO UPDATE SET name = EXCLUDED.f",
            insert + "DO UPDATE SET n = 1 WHERE EXCLUDED.f IS NULL",
            "UPSERT INTO t (id) VALUES (2) ON CONFLICT DO NOTHING",
            "UPDATE t SET n = EXCLUDED.n")) {
      refusal(ErrorCode.INVALID_QUERY, sql);
    }
    assertThat(node.rows("SELECT id FROM t")).containsExactly(List.of(1L));
  }

  @Test
  void theWordsOfTheClauseAreStillNames() {
    node.sql("CREATE TABLE excluded (conflict INT PRIMARY KEY, do INT, nothing INT) PARTITIONS 1");
    String rest =
        " VALUES (1, 2, 3), (1, 4, 5) ON CONFLICT (conflict) DO UPDATE SET do = nothing +"
            + " excluded.do";
    assertThat(refusal(ErrorCode.INVALID_QUERY, "INSERT INTO excluded" + rest)).contains("AS old");
    node.sql("INSERT INTO excluded AS old" + rest);
    assertThat(node.rows("SELECT excluded.do nothing FROM excluded")).containsExactly(List.of(7L));
  }

  private String refusal(ErrorCode code, String sql) {
    HaliteException error = catchThrowableOfType(HaliteException.class, () -> node.sql(sql));
    assertThat(error).as("%.200s", sql).isNotNull();
    assertThat(error.code()).as(error.getMessage()).isEqualTo(code);
    return error.getMessage();
  }
}
