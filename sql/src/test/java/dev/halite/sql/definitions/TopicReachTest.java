package dev.halite.sql.definitions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.config.errors.ErrorCode;
import dev.halite.sql.requests.Permissions;
import dev.halite.sql.statements.TestEngine;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An admin of one database, whose table already uses two topics that its token does not reach. */
class TopicReachTest {
  private final TestEngine engine = new TestEngine("CREATE TABLE t (id INT PRIMARY KEY)");

  @BeforeEach
  void limitTheCaller() {
    engine.run("ALTER TABLE t SET (KAFKA_TOPIC = 'theirs.in', CHANGE_TOPIC = 'theirs.out')");
    engine.permissions =
        new Permissions() {
          @Override
          public boolean allows(Role role, String database) {
            return "default".equals(database);
          }

          @Override
          public boolean reaches(String topic, String database) {
            return topic.equals("ours") && database.equals("default");
          }
        };
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "CREATE TABLE u (id INT PRIMARY KEY) WITH (KAFKA_TOPIC = '%s')",
        "CREATE TABLE u (id INT PRIMARY KEY) WITH (CHANGE_TOPIC = '%s')",
        "CREATE TABLE u (PRIMARY KEY (id)) WITH (KAFKA_TOPIC = '%s', VALUE_FORMAT = 'avro')",
        "CREATE SOURCE s ON t WITH (KAFKA_TOPIC = '%s', START_FROM = 'latest')",
        "ALTER SOURCE t ON t SET (KAFKA_TOPIC = '%s')",
        "ALTER TABLE t SET (KAFKA_TOPIC = '%s')",
        "ALTER TABLE t SET (CHANGE_TOPIC = '%s')"
      })
  void aStatementNamesOnlyItsOwnTopics(String sql) {
    assertThat(engine.refusal(ErrorCode.FORBIDDEN, sql.formatted("payroll")))
        .contains("topic payroll", "topics=");
    engine.run(sql.formatted("ours"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "CREATE TABLE u (PRIMARY KEY (absent)) WITH (KAFKA_TOPIC = 'x', VALUE_FORMAT = 'avro')",
        "CREATE SOURCE again ON t WITH (KAFKA_TOPIC = 'theirs.in')",
        "ALTER SOURCE t ON t SET (ON_UNKNOWN_FIELD = 'add')",
        "ALTER SOURCE t ON t RESUME FROM 'earliest'",
        "ALTER SOURCE t ON t RESUME FROM OFFSET 99999",
        "ALTER TABLE t SET (CHANGE_FORMAT = 'avro')"
      })
  void nothingMoreIsLearntOfAnothersTopic(String sql) {
    engine.refusal(ErrorCode.FORBIDDEN, sql);
  }

  @Test
  void whatExistsGoesOnAndCanBeStopped() {
    engine.run("ALTER TABLE t SET (TTL = '1d')");
    engine.run("CREATE INDEX by_id ON t (id DESC)");
    engine.run("ALTER SOURCE t ON t PAUSE");
    engine.run("ALTER SOURCE t ON t RESUME");
    assertThat(engine.table("t").sources()).hasSize(1);
    engine.run("DROP SOURCE t ON t");
    engine.run("ALTER TABLE t SET (CHANGE_TOPIC = 'none')");
    assertThat(engine.table("t").options().changeTopic()).isNull();
  }

  @Test
  void topicsAreListedAndDescribedOnlyWithinReach() {
    engine.run("CREATE TABLE u WITH (KAFKA_TOPIC = 'ours')");
    assertThat(engine.lines("SHOW TOPICS")).singleElement().asString().contains("ours", "77", "u");
    assertThat(engine.lines("DESCRIBE TOPIC 'ours'").get(0))
        .contains("CREATE TABLE ours (id BIGINT INFERRED");
    engine.refusal(ErrorCode.FORBIDDEN, "DESCRIBE TOPIC 'theirs.in'");
    engine.refusal(ErrorCode.FORBIDDEN, "ALTER SOURCE t ON t AS SELECT secret AS id");

    engine.permissions = (role, database) -> role != Permissions.Role.ADMIN;
    engine.refusal(ErrorCode.FORBIDDEN, "SHOW TOPICS");
    engine.refusal(ErrorCode.FORBIDDEN, "DESCRIBE TOPIC 'ours'");
  }

  @Test
  void aPrefixNeedsTheRightToEveryTopicUnderIt() {
    engine.refusal(ErrorCode.FORBIDDEN, "ALTER DATABASE default SET (KAFKA_TOPIC_PREFIX = 'ours')");
  }
}
