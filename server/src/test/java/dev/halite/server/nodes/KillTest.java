package dev.halite.server.nodes;

import static dev.halite.testkit.Waiting.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.connectors.client.HaliteClient;
import dev.halite.connectors.client.SqlRequest;
import dev.halite.server.testing.ForkedNode;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class KillTest {
  private static final int ROWS = 30_000;

  @Test
  void aKillDuringWritesAndABackfillLosesAndRepeatsNothing() throws Exception {
    try (ForkedNode node = new ForkedNode()) {
      node.start();
      HaliteClient client = node.client();
      client.sql("CREATE TABLE t (id INT PRIMARY KEY, n BIGINT) PARTITIONS 2");
      client.sql("CREATE INDEX salted USING SEARCH ON t (n) PARTITION BY hash(n) PARTITIONS 2");
      Fixtures.fill(client, "t", ROWS);
      AtomicLong raised = new AtomicLong();
      AtomicBoolean done = new AtomicBoolean();
      CompletableFuture<Void> writer =
          CompletableFuture.runAsync(
              () -> {
                while (!done.get()) {
                  SqlRequest raise =
                      SqlRequest.of("UPDATE t SET n = n + 1 WHERE id = 0")
                          .requestId("raise-" + raised.get());
                  raised.addAndGet(
                      patiently()
                          .pollDelay(Duration.ZERO)
                          .ignoreExceptions()
                          .until(() -> client.sql(raise).affected(), Objects::nonNull));
                }
              },
              work -> new Thread(work).start());

      patiently().until(() -> raised.get() >= 3);
      client.sql("CREATE INDEX late ON t (hash32(n), n) PARTITIONS 2 ASYNC");
      node.kill();
      long beforeRestart = raised.get();
      node.start();
      patiently().until(() -> raised.get() >= beforeRestart + 3);
      done.set(true);
      writer.join();

      patiently()
          .until(
              () ->
                  client.sql("SHOW INDEX FROM t").rows().stream()
                      .allMatch(index -> index.contains("ACTIVE")));
      for (String path : List.of("PRIMARY", "salted", "late")) {
        assertThat(client.sql("SELECT COUNT(*), SUM(n) FROM t FORCE INDEX (" + path + ")").rows())
            .as(path)
            .containsExactly(List.of((long) ROWS, ROWS / 10 * 45 + raised.get()));
      }
      Fixtures.assertIndexesMatchRows(client, "t");
    }
  }
}
