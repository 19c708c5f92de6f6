package dev.halite.server.metrics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.halite.config.errors.ErrorCode;
import dev.halite.config.limits.Deadline;
import dev.halite.plan.backend.Writes;
import dev.halite.sql.requests.Permissions;
import dev.halite.sql.requests.StatementRequest;
import dev.halite.sql.requests.StatementResult;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class SlowQueryLogTest {
  private final List<String> lines = new ArrayList<>();

  @Test
  void aSlowStatementIsOneLineWithoutItsTextsOrParameters() {
    new SlowQueryLog(request -> StatementResult.DONE, Duration.ZERO, lines::add)
        .apply(
            request(
                "SELECT \"it's\" -- don't\nFROM t /* isn't */ WHERE a = 'hunter''2' AND b = ?"));

    assertThat(lines)
        .singleElement()
        .asString()
        .endsWith(": SELECT \"it's\" FROM t WHERE a = '...' AND b = ?")
        .doesNotContain("hunter");
  }

  @Test
  void aSlowFailureIsLoggedAndAQuickStatementIsNot() {
    new SlowQueryLog(request -> StatementResult.DONE, Duration.ofDays(1), lines::add)
        .apply(request("SELECT 1"));
    SlowQueryLog failing =
        new SlowQueryLog(
            request -> {
              throw ErrorCode.TIMEOUT.error("Late.");
            },
            Duration.ZERO,
            lines::add);

    assertThatThrownBy(() -> failing.apply(request("SELECT 2"))).hasMessage("Late.");
    assertThat(lines).singleElement().asString().endsWith("TIMEOUT: SELECT 2");
  }

  private static StatementRequest request(String sql) {
    return new StatementRequest(
        sql,
        List.of("hunter2"),
        "default",
        false,
        Writes.Ack.VISIBLE,
        null,
        1,
        null,
        StatementRequest.Scope.GLOBAL,
        false,
        Deadline.after(Duration.ofMinutes(1)),
        1,
        Permissions.EVERYTHING);
  }
}
