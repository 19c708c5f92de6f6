package dev.halite.server.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.testkit.Unused;
import dev.halite.testkit.Waiting;
import dev.halite.testkit.processes.Child;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Programs that others wrote, unchanged. See .ci/install-postgres-clients. */
@Tag("interop")
class ClientsTest {
  private static final Path CLIENTS = Path.of("target/postgres-clients").toAbsolutePath();
  private static final String SCRIPTS = "src/test/resources/dev/halite/server/postgres/";

  @AutoClose private final PgDatabase database = new PgDatabase();

  @Test
  void psqlBrowsesAndCopies() throws IOException {
    psql(
        "CREATE TABLE orders (id BIGINT PRIMARY KEY, total DECIMAL(8,2), note TEXT)",
        "CREATE INDEX by_total ON orders (total)",
        "CREATE INDEX words USING SEARCH ON orders (note)",
        "CREATE VIEW large AS SELECT id FROM orders WHERE total > 9");
    assertThat(psql("\\l")).contains(database.name + "|anyone|UTF8");
    assertThat(psql("\\dt", "\\dv")).contains("public|orders|table", "public|large|view");
    assertThat(psql("\\di")).contains("public|by_total|index|anyone|orders");
    assertThat(psql("\\pset format aligned", "\\d orders").replaceAll(" +", " "))
        .contains(
            "id | bigint | | not null",
            "total | numeric(8,2)",
            "\"orders_pkey\" PRIMARY KEY, btree (id)",
            "\"by_total\" btree (total)",
            "\"words\" search (note)");
    assertThat(
            psql(
                "\\d+ orders",
                "\\d by_total",
                "\\dt+",
                "\\dn",
                "\\du",
                "\\df",
                "\\pset format aligned",
                "\\d+ large"))
        .contains("SELECT id FROM orders WHERE total > 9");

    String csv = "1,2.50,\"a,b\"\n2,,\n";
    Path copied = Unused.path();
    psql(
        "\\copy orders from '" + Unused.file(csv) + "' csv",
        "\\copy (SELECT * FROM orders ORDER BY id) to '" + copied + "' csv");
    assertThat(copied).hasContent(csv);
  }

  @Test
  void psqlCancelsOnCtrlC() throws IOException {
    try (Child psql =
        new Child(
            database.client(
                "psql", "-X", "-c", "SELECT COUNT(*) FROM GENERATE_SERIES(1, 1000000000000)"),
            Unused.path())) {
      Waiting.awaitAsserted(
          () ->
              assertThat(database.node.http().get("/metrics").body())
                  .containsPattern("halite_requests_running [1-9]"));
      Child.run(
          new ProcessBuilder("kill", "-INT", String.valueOf(psql.handle().pid())), Unused.path());
      psql.awaitExit();
      assertThat(psql.output()).contains("The statement was cancelled.");
    }
  }

  @Test
  void nodesPg() throws IOException {
    ProcessBuilder node = database.client("node", SCRIPTS + "node-pg.js");
    node.environment().put("NODE_PATH", CLIENTS.resolve("node_modules").toString());
    assertThat(outputOf(node)).isEqualTo("done\n");
  }

  @Test
  void psycopgSqlAlchemyAndPandas() throws IOException {
    assertThat(
            outputOf(
                database.client(
                    CLIENTS.resolve("python/bin/python").toString(),
                    SCRIPTS + "python-clients.py")))
        .isEqualTo("done\n");
  }

  private String psql(String... commands) throws IOException {
    ProcessBuilder psql = database.client("psql", "-XAq", "-v", "ON_ERROR_STOP=1");
    Arrays.stream(commands).forEach(command -> psql.command().addAll(List.of("-c", command)));
    return outputOf(psql);
  }

  private static String outputOf(ProcessBuilder command) throws IOException {
    try (Child child = new Child(command, Unused.path())) {
      int status = child.awaitExit();
      assertThat(status).as(child.output()).isZero();
      return child.output();
    }
  }
}
