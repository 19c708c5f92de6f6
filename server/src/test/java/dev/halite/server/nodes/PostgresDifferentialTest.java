package dev.halite.server.nodes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.server.testing.TestNode;
import dev.halite.testkit.Unused;
import dev.halite.testkit.queries.DifferentialRun;
import dev.halite.testkit.servers.Postgres;
import java.sql.Connection;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * Random queries on a cluster of two nodes, which take turns at the pages, beside a real
 * PostgreSQL.
 */
@Tag("interop")
class PostgresDifferentialTest {
  private static final int QUERIES = 400;

  @Test
  void answersAsPostgresDoes() throws Exception {
    String cluster = Unused.name("pair");
    try (Postgres postgres =
            new Postgres(
                Postgres.newestInstallation(),
                Unused.path(),
                Unused.path(),
                "--fsync=off",
                "--jit=off");
        Connection peer = postgres.connect("postgres");
        TestNode first = TestNode.start(cluster, Map.of());
        TestNode second = TestNode.start(cluster, Map.of())) {
      DifferentialRun run = new DifferentialRun(Fixtures.inTurns(first, second), peer, true);
      for (long seed = 0; seed < Long.getLong("seeds", 3); seed++) {
        assertThat(run.run(seed, QUERIES)).isGreaterThan(QUERIES / 3);
      }
    }
  }
}
