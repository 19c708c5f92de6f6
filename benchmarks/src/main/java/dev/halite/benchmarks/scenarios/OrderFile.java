package dev.halite.benchmarks.scenarios;

import dev.halite.benchmarks.harness.AnswerChecks;
import dev.halite.benchmarks.systems.HaliteNode;
import dev.halite.benchmarks.systems.PostgresClients;
import dev.halite.benchmarks.systems.PostgresDatabase;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;

/** A CSV file of orders, with ids from 0, and the table that takes them in either system. */
record OrderFile(Path path, int rows) {

  private static final Instant START = Instant.parse("2026-03-01T00:00:00Z");

  static OrderFile write(Path path, int rows) throws IOException {
    SplittableRandom random = new SplittableRandom(1);
    try (Writer out = Files.newBufferedWriter(path)) {
      out.write("id,customer,store,price,placed,note\n");
      for (int id = 0; id < rows; id++) {
        out.write(
            String.format(
                Locale.ROOT,
                "%d,%d,%d,%s,%s,a note on order %1$d\n",
                id,
                random.nextInt(100_000),
                random.nextInt(1_000),
                BigDecimal.valueOf(random.nextInt(100_000), 2),
                START.plusSeconds(id)));
      }
    }
    return new OrderFile(path, rows);
  }

  static void createTable(PostgresClients server) throws IOException {
    server.psql(
        "CREATE TABLE orders (id INT PRIMARY KEY, customer INT, store INT, price DECIMAL(10,2),"
            + " placed TIMESTAMPTZ, note VARCHAR)");
  }

  void copyTo(PostgresClients server) throws IOException {
    server.psql("\\copy orders FROM '" + path + "' CSV HEADER");
  }

  /** Fills a new table in both systems, and returns when they are quiet and give the same lines. */
  void fill(HaliteNode node, PostgresDatabase postgres) throws IOException {
    for (PostgresClients server : List.of(node.postgresClients(), postgres.clients())) {
      createTable(server);
      copyTo(server);
    }
    postgres.sql("VACUUM ANALYZE");
    postgres.sql("CHECKPOINT");
    AnswerChecks.expect(
        "the copied lines", checksum(node.postgresClients()), checksum(postgres.clients()));
    node.usage().awaitQuiet();
  }

  private long checksum(PostgresClients server) throws IOException {
    Path copied = path.resolveSibling("copied.txt");
    server.psql("COPY orders TO STDOUT", ProcessBuilder.Redirect.to(copied.toFile()));
    return FileMemory.checksum(copied);
  }
}
