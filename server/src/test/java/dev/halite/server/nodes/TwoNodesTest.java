package dev.halite.server.nodes;

import static dev.halite.testkit.Waiting.patiently;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.halite.connectors.client.Result;
import dev.halite.connectors.client.SqlRequest;
import dev.halite.server.peers.PeerRoute;
import dev.halite.server.testing.TestNode;
import dev.halite.stores.search.queries.Search;
import dev.halite.testkit.Unused;
import dev.halite.testkit.queries.DifferentialRun;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TwoNodesTest {
  private final String cluster = Unused.name("pair");

  @Test
  void racingDefinitionsAllApplyAndEitherNodeAnswersForBothUntilOneLeaves() throws SQLException {
    try (TestNode first = TestNode.start(cluster, Map.of())) {
      try (TestNode second = TestNode.start(cluster, Map.of())) {
        first.sql("CREATE TABLE t (id INT PRIMARY KEY, n BIGINT) PARTITIONS 4");
        CompletableFuture<Void> race =
            CompletableFuture.runAsync(
                () -> addColumns(second, "b"), work -> new Thread(work).start());
        addColumns(first, "a");
        race.join();
        assertThat(first.sql("SELECT * FROM t").columns()).hasSize(2 + 2 * 4);

        second.sql("CREATE INDEX salted USING SEARCH ON t (n) PARTITION BY hash(n)");
        patiently().until(() -> owners(second, "t").size() == 2);
        assertThat(first.sql("SHOW PARTITIONS FROM t INDEX salted").rows())
            .as("twice the nodes")
            .hasSize(4);
        Fixtures.fill(first.client(), "t", 1000);
        assertThat(
                Fixtures.value(
                    second.client(), "SELECT COUNT(*) FROM t FORCE INDEX (salted) WHERE n < 5"))
            .isEqualTo(500L);

        SqlRequest clear =
            SqlRequest.of("UPDATE t SET a0 = 1 WHERE n = 3 AND a0 IS NULL").requestId("once");
        assertThat(List.of(first, second))
            .as("a repeat finds no rows, yet gives the first outcome")
            .allSatisfy(node -> assertThat(node.client().sql(clear).affected()).isEqualTo(100));

        SqlRequest ordered = SqlRequest.of("SELECT id FROM t ORDER BY id").pageSize(600);
        assertThat(
                second.client().page(ordered.cursor(first.client().page(ordered).cursor())).rows())
            .hasSize(400)
            .startsWith(List.of(600L));

        try (Connection sqlite = DriverManager.getConnection("jdbc:sqlite::memory:")) {
          assertThat(
                  new DifferentialRun(Fixtures.inTurns(first, second), sqlite, false).run(100, 30))
              .isPositive();
        }
      }
      assertThat(Fixtures.value(first.client(), "SELECT SUM(n) FROM t FORCE INDEX (PRIMARY)"))
          .isEqualTo(4500L);
      assertThat(owners(first, "t")).containsExactly(first.url().toString());
      Fixtures.assertIndexesMatchRows(first.client(), "t");
    }
  }

  @Test
  void cancellingACostlyQueryStopsItOnBothNodes() throws InterruptedException {
    try (TestNode first = TestNode.start(cluster, Map.of());
        TestNode second = TestNode.start(cluster, Map.of())) {
      first.sql("CREATE TABLE t (id INT PRIMARY KEY, n BIGINT) PARTITIONS 2");
      // No partition may be empty, or a node's request thread might only wait for another thread.
      first.sql("CREATE INDEX spread USING SEARCH ON t (n)");
      patiently().until(() -> owners(second, "t INDEX spread").size() == 2);
      Fixtures.fill(first.client(), "t", 20_000);
      SqlRequest costly =
          SqlRequest.of(
                  "SELECT COUNT(*) FROM t FORCE INDEX (spread) WHERE LPAD('', 1000000 + n, 'a')"
                      + " LIKE ?",
                  "%" + "a".repeat(100) + "b")
              .timeout(Duration.ofHours(1));
      Thread caller = new Thread(() -> assertThatThrownBy(() -> first.client().sql(costly)));

      caller.start();
      patiently().until(() -> isRunning(Search.class, PeerRoute.class));
      caller.interrupt();
      caller.join();

      patiently().until(() -> !isRunning(Search.class));
    }
  }

  @Test
  void countsAndTheStatesOfAggregatesCrossNodes() {
    try (TestNode first = TestNode.start(cluster, Map.of());
        TestNode second = TestNode.start(cluster, Map.of())) {
      first.sql("CREATE TABLE t (id INT PRIMARY KEY, n BIGINT) PARTITIONS 4");
      patiently().until(() -> owners(second, "t").size() == 2);
      Fixtures.fill(first.client(), "t", 5001);
      Result counted =
          second.client().sql(SqlRequest.of("SELECT id FROM t LIMIT 1").total().facets("id % 2"));
      assertThat(counted.total()).isEqualTo(5001);
      assertThat(counted.facets().get("id % 2"))
          .extracting(Result.FacetValue::count)
          .containsExactly(2501L, 2500L);
      String sql =
          """
          SELECT PERCENTILE_CONT(0.5) WITHIN GROUP (ORDER BY id), PERCENTILE_DISC(0.1) WITHIN GROUP (ORDER BY id DESC), APPROX_PERCENTILE(n, 0.95),
            VAR_POP(id) FILTER (WHERE id < 5), ROUND(STDDEV(id * 1e0)), BOOL_OR(id = 77), MAX_BY(id, n), STRING_AGG(DISTINCT n::TEXT, ''),
            JSON_AGG(id ORDER BY id DESC) FILTER (WHERE id % 2000 = 0)::TEXT, SUM(n * INTERVAL '1 minute'), MAX(id * INTERVAL '1 second')
          FROM t WHERE FROM_EPOCH_SECONDS(id) AT TIME ZONE INTERVAL '1 hour' - TIMESTAMP '1970-01-01' >= INTERVAL '1 hour'
          """;
      assertThat(List.of(first, second))
          .allSatisfy(
              node ->
                  assertThat(node.freshRows(sql))
                      .hasToString(
                          "[[2500.0, 4500, 9.0, 2.0, 1444.0, true, 9, 0123456789, [4000,2000,0], 15"
                              + " days 15:00:00, 01:23:20]]"));
    }
  }

  /** Whether some thread of either node is inside all of these classes. */
  private static boolean isRunning(Class<?>... classes) {
    List<String> names = Stream.of(classes).map(Class::getName).toList();
    return Thread.getAllStackTraces().values().stream()
        .map(stack -> Stream.of(stack).map(StackTraceElement::getClassName).toList())
        .anyMatch(stack -> stack.containsAll(names));
  }

  private static void addColumns(TestNode node, String prefix) {
    IntStream.range(0, 4)
        .forEach(number -> node.sql("ALTER TABLE t ADD COLUMN " + prefix + number + " INT"));
  }

  private static Set<Object> owners(TestNode node, String of) {
    return node.sql("SHOW PARTITIONS FROM " + of).rows().stream()
        .map(partition -> partition.get(5))
        .collect(Collectors.toSet());
  }
}
