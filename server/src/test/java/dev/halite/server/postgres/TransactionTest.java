package dev.halite.server.postgres;

import static dev.halite.server.postgres.PgDatabase.lines;
import static dev.halite.server.postgres.PgDatabase.refusal;
import static dev.halite.server.postgres.PgDatabase.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class TransactionTest {
  @AutoClose private final PgDatabase database = new PgDatabase();
  @AutoClose private Connection other;
  private Connection block;

  @BeforeAll
  void createTable() throws SQLException {
    other = database.connect("preferQueryMode=simple");
    run(
        other,
        "CREATE TABLE t (id INT PRIMARY KEY, note TEXT) PARTITIONS 2",
        "INSERT INTO t VALUES (0, 'first')");
  }

  @BeforeEach
  void open() throws SQLException {
    block = database.connect();
    block.setAutoCommit(false);
  }

  @AfterEach
  void close() throws SQLException {
    block.close();
  }

  @Test
  void rowsAppearAtTheCommitAndOnlyThen() throws SQLException {
    run(block, "INSERT INTO t VALUES (10, 'rolled back')");
    block.rollback();
    run(block, "INSERT INTO t VALUES (11, 'old')", "UPSERT INTO t VALUES (11, 'new')");
    Savepoint savepoint = block.setSavepoint();
    run(block, "INSERT INTO t VALUES (12, 'undone')");
    refusal(block, "23505", "INSERT INTO t VALUES (11, 'twice')");
    refusal(block, "25P02", "SELECT 1");
    block.rollback(savepoint);
    run(block, "INSERT INTO t VALUES (12, 'again')");
    assertThat(rows(10)).isEmpty();
    block.commit();
    assertThat(rows(10)).containsExactly("11|new", "12|again");
  }

  @Test
  void aHeldInsertCountsWhatItWouldChange() throws SQLException {
    try (Statement statement = block.createStatement()) {
      assertThat(
              statement.executeUpdate(
                  "INSERT INTO t VALUES (0, 'x'), (20, 'x'), (20, 'y') ON CONFLICT DO NOTHING"))
          .isEqualTo(1);
      assertThat(
              statement.executeUpdate(
                  "INSERT INTO t VALUES (20, 'z'), (21, 'z') ON CONFLICT (id) DO UPDATE SET note ="
                      + " t.note || excluded.note"))
          .isEqualTo(2);
    }
    block.commit();
    assertThat(rows(20)).containsExactly("20|xz", "21|z");
    assertThat(refusal(block, "23505", "INSERT INTO t VALUES (0, 'x')"))
        .contains("already has a row (0)");
  }

  @Test
  void aCommitThatFailsPartWaySaysHowManyRowsWereWritten() throws SQLException {
    run(block, "INSERT INTO t VALUES (30, 'block'), (31, 'block'), (32, 'block')");
    run(other, "INSERT INTO t VALUES (31, 'other')");
    assertThatThrownBy(block::commit)
        .hasMessageContaining("The commit failed with 2 rows written")
        .hasFieldOrPropertyWithValue("SQLState", "23505");
    assertThat(rows(30)).containsExactly("30|block", "31|other", "32|block");
    assertThat(lines(block, "SELECT note FROM t WHERE id = 31")).containsExactly("other");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          UPDATE t SET note = NULL | autocommit
          DELETE FROM t | autocommit
          SELECT 1 WHERE EXISTS (SELECT 1 FROM t) | COMMIT first
          INSERT INTO t SELECT id + 1000, note FROM t | COMMIT first
          DROP TABLE t | COMMIT first
          INSERT INTO t VALUES (0, NULL) ON CONFLICT (id) DO UPDATE SET note = NULL WHERE t.id > 1 | autocommit
          SET TRANSACTION ISOLATION LEVEL SERIALIZABLE | READ COMMITTED
          """)
  void whatCannotBeHonouredIsRefusedWithItsRemedy(String sql, String remedy) throws SQLException {
    run(block, "INSERT INTO t VALUES (40, 'held')");
    assertThat(refusal(block, "0A000", sql)).contains(remedy);
    block.rollback();
    assertThat(lines(block, "SELECT * FROM t WHERE id IN (0, 40)")).containsExactly("0|first");
  }

  @Test
  void aDefinitionAppliesAtOnceAndARollbackSaysSo() throws SQLException {
    run(
        block,
        "CREATE TABLE made (id INT PRIMARY KEY) PARTITIONS 1",
        "INSERT INTO made VALUES (1)");
    assertThatThrownBy(block::rollback)
        .hasMessageContaining("stay applied: 1")
        .hasFieldOrPropertyWithValue("SQLState", "0A000");
    assertThat(lines(block, "SELECT * FROM made")).isEmpty();

    run(block, "INSERT INTO t VALUES (50, 'held')", "INSERT INTO made VALUES (1)");
    run(other, "DROP TABLE made");
    assertThatThrownBy(block::commit).hasFieldOrPropertyWithValue("SQLState", "40001");
    assertThat(rows(50)).isEmpty();
  }

  @Test
  void aBatchWritesItsHeldRowsBeforeReadingThemAndThenOwnsUpToThem() throws SQLException {
    assertThat(refusal(other, "42703", "INSERT INTO t VALUES (60, 'discarded'); SELECT nope"))
        .doesNotContain("stay");
    assertThat(
            refusal(
                other, "42703", "INSERT INTO t VALUES (61, 'read'); SELECT * FROM t; SELECT nope"))
        .contains("were applied, and stay so: 1");
    assertThat(rows(60)).containsExactly("61|read");
  }

  @Test
  void settingsFollowTheirTransaction() throws SQLException {
    run(block, "SET halite.ack = durable", "SET LOCAL halite.allow_stale = on");
    block.commit();
    run(block, "SET halite.ack = visible");
    block.rollback();
    assertThat(
            lines(
                block,
                "SELECT current_setting('halite.ack'), current_setting('halite.allow_stale')"))
        .containsExactly("durable|off");
    run(block, "SET TRANSACTION READ ONLY");
    assertThat(refusal(block, "25006", "INSERT INTO t VALUES (70, NULL)")).contains("read-only");
  }

  private List<String> rows(int first) throws SQLException {
    return lines(other, "SELECT * FROM t WHERE id BETWEEN ? AND ? ORDER BY id", first, first + 9);
  }
}
