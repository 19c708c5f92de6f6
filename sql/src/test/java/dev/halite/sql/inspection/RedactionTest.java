package dev.halite.sql.inspection;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.config.catalog.CatalogChange;
import dev.halite.config.catalog.Table;
import dev.halite.config.sources.BlockingRecord;
import dev.halite.config.sources.Source;
import dev.halite.plan.backend.Sources;
import dev.halite.sql.requests.Permissions;
import dev.halite.sql.statements.TestEngine;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RedactionTest {
  private final TestEngine engine =
      new TestEngine("CREATE TABLE t (id INT PRIMARY KEY, n INT, FAMILY f (TYPE = INT))");

  @BeforeEach
  void addSource() {
    engine.run("CREATE SOURCE s ON t WITH (KAFKA_TOPIC = 'in')");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Column n: {"card": "secret"} is not an INT.   | Column n: The value does not fit INT.
          Column f:secret: x is not an INT.             | Family f:
          Key column id is missing. Its key is secret.  | Key column id
          Column secret: It cannot be added.            | cannot be applied
          Unrecognized token secret. Column n: x        | cannot be applied
          """)
  void onlyAnAdminSeesWhatAReasonQuotes(String reason, String told) {
    byte[] secret = "secret".getBytes(UTF_8);
    engine.catalog.rejects.add(new Sources.Reject("in", 0, 7, reason, secret, secret));
    assertThat(hidden("SHOW REJECTS FROM t"))
        .startsWith("in, 0, 7, ")
        .contains(told)
        .endsWith("null, null");

    pause(
        source ->
            source.pausedAt(new BlockingRecord(BlockingRecord.Kind.WAITING, "", 0, 7, reason)));
    assertThat(hidden("SHOW SOURCES")).contains("Paused at offset 7 of in-0.", told);
    assertThat(hidden("SHOW PAUSED RECORDS FROM t"))
        .startsWith("s, in, 0, 7, ")
        .contains(told)
        .endsWith("null, null");
    engine.permissions = (role, database) -> true;
    assertThat(engine.lines("SHOW PAUSED RECORDS FROM t"))
        .containsExactly("s, in, 0, 7, " + reason + ", secret, secret");

    String ofFirstRelease = "Paused at offset 8 of in-0. " + reason + " Then RESUME the source.";
    pause(source -> source.paused(ofFirstRelease));
    assertThat(hidden("SHOW SOURCES FROM t")).contains("Paused at offset 8 of in-0.", told);
  }

  @Test
  void aFailureIsHiddenAndAPauseWithoutARecordIsNot() {
    for (String state : List.of("RESTARTING", "PAUSED")) {
      engine.catalog.status = new Sources.Status(state, 0, 0, 0, 0, "For input: secret");
      assertThat(hidden("SHOW SOURCES")).contains(state, "held up");
    }
    pause(source -> source.paused("Paused by ALTER SOURCE."));
    assertThat(engine.lines("SHOW SOURCES").get(0)).contains("Paused by ALTER SOURCE.");
    assertThat(engine.lines("SHOW PAUSED RECORDS FROM t")).isEmpty();
  }

  /** The row that a writer gets, which must lack the secret that the database's admin gets. */
  private String hidden(String sql) {
    engine.permissions = (role, database) -> "default".equals(database);
    assertThat(engine.lines(sql).get(0)).contains("secret");
    engine.permissions =
        (role, database) -> role != Permissions.Role.ADMIN || "other".equals(database);
    String row = engine.lines(sql).get(0);
    assertThat(row).doesNotContain("secret");
    return row;
  }

  private void pause(UnaryOperator<Source> how) {
    Table table = engine.table("t");
    Source paused = how.apply(table.sources().get(0));
    engine.catalog.change(
        catalog -> Optional.of(new CatalogChange.PutTable(table.withSource(paused))), null);
    engine.catalog.status = new Sources.Status("PAUSED", 0, 0, 0, 0, paused.pauseReason());
  }
}
