package dev.halite.benchmarks.systems;

import dev.halite.benchmarks.datasets.DatasetSchema;
import dev.halite.benchmarks.harness.InputTopic;
import dev.halite.benchmarks.harness.ProcessUsage;
import dev.halite.benchmarks.harness.Testbed;
import dev.halite.testkit.servers.Postgres;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** One PostgreSQL server. Kafka keeps the events, so commits do not wait for the disk. */
public final class PostgresServer implements SystemUnderTest {
  public static final String NAME = "postgres";

  private final Testbed testbed;
  private final List<PostgresTable> tables = new ArrayList<>();
  private final Postgres server;

  public PostgresServer(Testbed testbed, Path installation) throws IOException {
    this.testbed = testbed;
    server =
        new Postgres(
            installation,
            testbed.file(NAME),
            testbed.log(NAME),
            "--shared_buffers=" + Testbed.MEGABYTES + "MB",
            "--work_mem=32MB",
            "--maintenance_work_mem=256MB",
            "--max_wal_size=8GB",
            "--synchronous_commit=off",
            "--random_page_cost=1.1",
            "--jit=off");
  }

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public boolean hasJitCompiler() {
    return false;
  }

  @Override
  public ProcessUsage usage() {
    return ProcessUsage.of(server.process());
  }

  @Override
  public SearchableTable ingestFrom(InputTopic topic, DatasetSchema schema) throws IOException {
    PostgresTable table = new PostgresTable(testbed, this, schema, topic);
    tables.add(table);
    return table;
  }

  PostgresClients clients() {
    return new PostgresClients(testbed, server.port(), "postgres");
  }

  Connection connect() throws SQLException {
    return server.connect("postgres");
  }

  @Override
  public void close() throws IOException {
    for (PostgresTable table : tables) {
      table.disconnect();
    }
    server.close();
  }
}
