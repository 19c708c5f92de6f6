package dev.halite.testkit.servers;

import com.google.common.io.MoreFiles;
import dev.halite.testkit.Unused;
import dev.halite.testkit.processes.Child;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.List;

/** A new PostgreSQL server on loopback. The caller's class path has the JDBC driver. */
public final class Postgres implements AutoCloseable {
  private static final String USER = "postgres";

  private final int port = Unused.port();
  private final Path programs;
  private final Unprivileged owner;
  private final Child server;

  /** Creates the folder {@code home}. A setting is a flag such as {@code --fsync=off}. */
  public Postgres(Path installation, Path home, Path log, String... settings) throws IOException {
    programs = installation.toAbsolutePath().resolve("bin");
    owner = new Unprivileged(Files.createDirectory(home));
    Child.run(
        owner.command(
            programs.resolve("initdb"),
            "-Ddata",
            "--username=" + USER,
            "--auth=trust",
            "--encoding=UTF8",
            "--locale=C.UTF-8",
            "--no-sync"),
        log);
    ProcessBuilder command =
        owner.command(
            programs.resolve("postgres"),
            "-Ddata",
            "--listen_addresses=127.0.0.1",
            "--port=" + port,
            "--unix_socket_directories=");
    command.command().addAll(List.of(settings));
    server = new Child(command, log);
    server.awaitOutput("ready to accept connections");
  }

  /** The newest version that Debian's packages have installed. */
  public static Path newestInstallation() throws IOException {
    return MoreFiles.listFiles(Path.of("/usr/lib/postgresql")).stream()
        .filter(version -> Files.exists(version.resolve("bin/initdb")))
        .max(Comparator.naturalOrder())
        .orElseThrow(() -> new IOException("Install the package postgresql."));
  }

  public int port() {
    return port;
  }

  public Child process() {
    return server;
  }

  /** Connects as the superuser. */
  public Connection connect(String database) throws SQLException {
    return DriverManager.getConnection(
        "jdbc:postgresql://127.0.0.1:" + port + "/" + database, USER, "");
  }

  /** Waits for no client, and saves nothing. */
  @Override
  public void close() throws IOException {
    try (server) {
      Child.run(
          owner.command(programs.resolve("pg_ctl"), "stop", "-Ddata", "--mode=immediate"),
          Unused.path());
    }
  }
}
