package dev.halite.server.debezium;

import com.sun.security.auth.module.UnixSystem;
import dev.halite.testkit.Unused;
import dev.halite.testkit.processes.Child;
import dev.halite.testkit.processes.Commands;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** A new server of Debian's PostgreSQL that can replicate logically. It refuses to run as root. */
final class Postgres implements AutoCloseable {
  private static final String USER = "postgres";
  private static final boolean IS_ROOT = new UnixSystem().getUid() == 0;

  final int port = Unused.port();
  private final Path home = Files.createDirectories(Unused.path());
  private final Path programs = newestInstallation().resolve("bin");
  private final Child server;

  Postgres() throws IOException {
    if (IS_ROOT) {
      Files.setOwner(
          home, home.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName(USER));
    }
    Child.run(
        command(
            "initdb",
            "-Ddata",
            "--username=" + USER,
            "--auth=trust",
            "--encoding=UTF8",
            "--locale=C.UTF-8",
            "--no-sync"),
        home.resolve("initdb.log"));
    server =
        new Child(
            command(
                "postgres",
                "-Ddata",
                "--listen_addresses=127.0.0.1",
                "--port=" + port,
                "--unix_socket_directories=",
                "--wal_level=logical",
                "--fsync=off"),
            home.resolve("server.log"));
    server.awaitOutput("ready to accept connections");
  }

  private static Path newestInstallation() throws IOException {
    try (Stream<Path> versions = Files.list(Path.of("/usr/lib/postgresql"))) {
      return versions
          .filter(version -> Files.exists(version.resolve("bin/initdb")))
          .max(Comparator.naturalOrder())
          .orElseThrow(
              () ->
                  new IOException(
                      "No PostgreSQL server is installed. Install the package postgresql."));
    }
  }

  private ProcessBuilder command(String program, String... arguments) {
    ProcessBuilder command =
        Commands.program(programs.resolve(program).toString(), List.of(arguments));
    if (IS_ROOT) {
      command
          .command()
          .addAll(0, List.of("setpriv", "--reuid=" + USER, "--regid=" + USER, "--clear-groups"));
    }
    return command.directory(home.toFile());
  }

  /** As the superuser. */
  Connection connect(String database) throws SQLException {
    return DriverManager.getConnection(
        "jdbc:postgresql://127.0.0.1:" + port + "/" + database, USER, "");
  }

  @Override
  public void close() throws IOException {
    try (server) {
      Child.run(command("pg_ctl", "stop", "-Ddata", "--mode=immediate"), home.resolve("stop.log"));
    }
  }
}
