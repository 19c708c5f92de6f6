package dev.halite.benchmarks.contenders;

import dev.halite.benchmarks.datasets.Shape;
import dev.halite.benchmarks.rig.Rig;
import dev.halite.benchmarks.rig.Topic;
import dev.halite.benchmarks.rig.Usage;
import dev.halite.testkit.processes.Child;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** One PostgreSQL server. Kafka keeps the events, so commits do not wait for the disk. */
public final class PostgresServer implements Contender {
  public static final String NAME = "postgres";

  private final Site site;
  private final Shape shape;
  private final int port = Rig.freePort();
  private final List<PostgresTable> tables = new ArrayList<>();
  private final Child server;

  public PostgresServer(Site site, Shape shape, Path installation) throws IOException {
    this.site = site;
    this.shape = shape;
    Path home = Files.createDirectory(site.file(NAME));
    Path programs = installation.toAbsolutePath().resolve("bin");
    site.run(
        site.unprivileged(
            home,
            programs.resolve("initdb"),
            "--pgdata=data",
            "--username=" + NAME,
            "--auth=trust",
            "--encoding=UTF8",
            "--locale=C.UTF-8",
            "--no-sync"));
    server =
        new Child(
            site.unprivileged(
                home,
                programs.resolve("postgres"),
                "-Ddata",
                "--listen_addresses=" + Rig.LOOPBACK,
                "--port=" + port,
                "--unix_socket_directories=",
                "--shared_buffers=" + Site.MEGABYTES + "MB",
                "--work_mem=32MB",
                "--maintenance_work_mem=256MB",
                "--max_wal_size=8GB",
                "--synchronous_commit=off",
                "--random_page_cost=1.1",
                "--jit=off"),
            site.log(NAME));
    server.await(
        "a connection",
        () -> {
          try (Connection connection = connect()) {
            return connection.isValid(0);
          } catch (SQLException notListeningYet) {
            return false;
          }
        });
  }

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public boolean compilesAsItRuns() {
    return false;
  }

  @Override
  public Usage usage() {
    return Usage.of(server);
  }

  @Override
  public Searchable follow(Topic topic) throws IOException {
    PostgresTable table = new PostgresTable(site, this, shape, topic);
    tables.add(table);
    return table;
  }

  Connection connect() throws SQLException {
    return DriverManager.getConnection(
        "jdbc:postgresql://" + Rig.LOOPBACK + ":" + port + "/postgres", NAME, "");
  }

  @Override
  public void close() throws IOException {
    for (PostgresTable table : tables) {
      table.disconnect();
    }
    server.stop();
  }
}
