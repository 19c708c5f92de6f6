package dev.halite.sql.definitions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.config.errors.ErrorCode;
import dev.halite.plan.backend.Backend;
import dev.halite.sql.requests.Permissions;
import dev.halite.sql.statements.TestEngine;
import java.time.Duration;
import java.time.Instant;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class TopicFollowerTest {
  private final TestEngine engine =
      new TestEngine(
          "CREATE DATABASE shop WITH (KAFKA_TOPIC_PREFIX = 'theirs.', epoch_unit = 'us')");
  private final TopicFollower follower =
      new TopicFollower(
          new Backend(engine.catalog, engine.model, engine, engine.catalog),
          () -> Instant.ofEpochMilli(engine.now),
          /* mostTables= */ 50);

  @BeforeEach
  void useTheDatabase() {
    engine.database = "shop";
  }

  @Test
  void aTopicWithoutATableShowsItsCauseToAnAdminAndIsTriedAgain() {
    engine.run("CREATE TABLE \"IN\" (a INT)");
    follower.follow();
    assertThat(engine.lines("SHOW SOURCES"))
        .singleElement()
        .asString()
        .contains("theirs.in, WAITING", "already has a table");
    engine.permissions = (role, database) -> role == Permissions.Role.READ;
    assertThat(engine.lines("SHOW SOURCES"))
        .singleElement()
        .asString()
        .contains("no table yet")
        .doesNotContain("already");

    engine.permissions = Permissions.EVERYTHING;
    engine.run("ALTER TABLE \"IN\" RENAME TO mine");
    engine.now += Duration.ofMinutes(1).toMillis();
    follower.follow();
    assertThat(engine.lines("SHOW SOURCES"))
        .singleElement()
        .asString()
        .contains("in, in, theirs.in, RUNNING");
  }

  @Test
  void aDatabaseCreatesNoMoreTablesThanItsLimit() {
    IntStream.range(0, 50).forEach(number -> engine.run("CREATE TABLE t" + number + " (a INT)"));
    follower.follow();
    assertThat(engine.lines("SHOW SOURCES")).singleElement().asString().contains("creates no more");
  }

  @Test
  void theOptionsAreCheckedKeptAndShown() {
    engine.run("ALTER DATABASE shop SET (ON_ERROR = 'pause')");
    assertThat(engine.lines("SHOW CREATE DATABASE SHOP"))
        .containsExactly(
            "CREATE DATABASE shop WITH (KAFKA_TOPIC_PREFIX = 'theirs.', EPOCH_UNIT = 'us', ON_ERROR"
                + " = 'pause');");
    assertThat(
            engine.refusal(
                ErrorCode.INVALID_DEFINITION, "ALTER DATABASE shop SET (ON_ERROR = 'x')"))
        .contains("'pause'");
    assertThat(
            engine.refusal(
                ErrorCode.INVALID_DEFINITION, "CREATE DATABASE other WITH (ON_ERROR = 'pause')"))
        .contains("KAFKA_TOPIC_PREFIX");
  }
}
