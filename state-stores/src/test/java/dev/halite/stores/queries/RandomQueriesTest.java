package dev.halite.stores.queries;

import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.stores.local.LocalNode;
import dev.halite.testkit.queries.DifferentialRun;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Instant;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class RandomQueriesTest {
  private static final int QUERIES = 300;

  static LongStream seeds() {
    return LongStream.range(
        Long.getLong("seed", 0), Long.getLong("seed", 0) + Long.getLong("seeds", 4));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void answersAsSqliteDoes(long seed) throws SQLException {
    try (Connection sqlite = DriverManager.getConnection("jdbc:sqlite::memory:");
        LocalNode node = new LocalNode(Instant.parse("2024-03-01T00:00:00Z"))) {
      DifferentialRun run =
          new DifferentialRun((sql, pageSize) -> node.rowsInPages(pageSize, sql), sqlite, false);
      assertThat(run.run(seed, QUERIES)).isGreaterThan(QUERIES / 3);
    }
  }
}
