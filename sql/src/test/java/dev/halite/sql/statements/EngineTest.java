package dev.halite.sql.statements;

import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.config.errors.ErrorCode;
import dev.halite.sql.requests.Permissions;
import dev.halite.sql.requests.Permissions.Role;
import dev.halite.sql.requests.StatementRequest;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EngineTest {
  private final TestEngine engine =
      new TestEngine(
          "CREATE TABLE t (id INT PRIMARY KEY, a INT, FAMILY f)", "CREATE DATABASE other");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          READ  | SELECT * FROM default.t
          READ  | EXPLAIN SELECT * FROM CELLS(default.t)
          READ  | DESCRIBE default.t
          READ  | SHOW TABLES FROM default
          READ  | SHOW CREATE TABLE default.t
          READ  | SHOW COLUMNS FROM default.t FAMILY f
          READ  | SHOW SOURCES ON default.t
          READ  | SHOW REJECTS FROM default.t
          READ  | SHOW PAUSED RECORDS FROM default.t
          READ  | CHECK TABLE default.t
          READ  | ADVISE PARTITION KEY (a) ON default.t
          WRITE | UPSERT INTO default.t VALUES (1, 1)
          WRITE | UPDATE default.t SET a = 1
          WRITE | DELETE FROM default.t
          ADMIN | CREATE INDEX other ON default.t (a)
          ADMIN | CREATE SOURCE other ON default.t WITH (KAFKA_TOPIC = 'x')
          ADMIN | CREATE DATABASE IF NOT EXISTS default
          ADMIN | DROP TABLE default.t
          """)
  void needsTheRoleInTheDatabaseThatTheStatementNames(Role needed, String sql) {
    engine.database = "other";
    engine.permissions = (role, database) -> "other".equals(database) || role.compareTo(needed) < 0;
    engine.refusal(ErrorCode.FORBIDDEN, sql);
    engine.permissions =
        new Permissions() {
          @Override
          public boolean allows(Role role, String database) {
            return "default".equals(database) && role.compareTo(needed) <= 0;
          }

          @Override
          public boolean reaches(String topic, String database) {
            return true;
          }
        };
    engine.run(sql);
  }

  @Test
  void aRepeatedStatementFollowsItsParametersAndTheCatalog() {
    String sql = "SELECT * FROM t WHERE id = ?";
    assertThat(engine.run(sql, 1L).columns()).hasSize(3);
    engine.run("ALTER TABLE t DROP COLUMN a");

    assertThat(engine.run(sql, 1L).columns()).hasSize(2);
    engine.refusal(ErrorCode.INVALID_VALUE, sql, "one");
  }

  @Test
  void showsNothingOfADatabaseThatTheCallerMayNotRead() {
    engine.permissions = (role, database) -> "other".equals(database);
    assertThat(engine.lines("SHOW DATABASES")).containsExactly("other");
    for (String sql : List.of("SHOW TABLES", "SHOW SOURCES", "SELECT * FROM missing")) {
      engine.refusal(ErrorCode.FORBIDDEN, sql);
    }
  }

  @Test
  void aFreshReadSeesTheRowsAndColumnsThatItWaitedFor() {
    engine.model.whileWaiting =
        () -> {
          engine.fresh = false;
          engine.run("ALTER TABLE t ADD b INT");
          engine.model.insert(1, 2);
        };
    assertThat(engine.lines("SELECT id FROM t")).isEmpty();
    engine.fresh = true;
    assertThat(engine.lines("SELECT id, b FROM t")).containsExactly("1, null");
  }

  @Test
  void refusesRequestFieldsThatTheStatementCannotHonour() {
    engine.refusal(ErrorCode.BAD_REQUEST, "SELECT ?");
    engine.refusal(ErrorCode.BAD_REQUEST, "SHOW TABLES", 1L);
    engine.cursor = "x";
    for (String sql : List.of("DELETE FROM t", "DROP TABLE t", "SHOW TABLES", "SELECT 1")) {
      engine.refusal(ErrorCode.BAD_REQUEST, sql);
    }
    engine.cursor = null;
    engine.scope = StatementRequest.Scope.PARTITION;
    engine.refusal(ErrorCode.NOT_PARTITION_SCOPED, "CHECK TABLE t");
  }
}
