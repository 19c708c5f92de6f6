package dev.halite.benchmarks.systems;

import static com.google.common.base.Preconditions.checkState;

import dev.halite.benchmarks.harness.Testbed;
import dev.halite.testkit.processes.Child;
import dev.halite.testkit.processes.Commands;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** PostgreSQL's own clients, pointed at a server on loopback that speaks its protocol. */
public record PostgresClients(Testbed testbed, int port, String database) {
  static final Path HOME =
      Path.of(System.getenv().getOrDefault("POSTGRES_HOME", "/usr/lib/postgresql/15"));

  private static final String USER = "postgres";
  private static final Pattern RATE = Pattern.compile("tps = ([\\d.]+)");

  public Connection connect() throws SQLException {
    return DriverManager.getConnection(
        "jdbc:postgresql://" + Testbed.LOOPBACK + ":" + port + "/" + database, USER, "");
  }

  /** Runs one command of psql, and throws if it fails. */
  public void psql(String command) throws IOException {
    psql(command, ProcessBuilder.Redirect.DISCARD);
  }

  public void psql(String command, ProcessBuilder.Redirect output) throws IOException {
    testbed.run(tool("psql", "--no-psqlrc", "--command=" + command).redirectOutput(output));
  }

  /** Runs a script as prepared statements, and returns its runs a second. Throws if one fails. */
  public double pgbench(Path script, int clients, int seconds) throws IOException {
    int threads = Math.min(clients, Runtime.getRuntime().availableProcessors());
    Matcher rate =
        RATE.matcher(
            Child.run(
                tool(
                    "pgbench",
                    "--no-vacuum",
                    "--protocol=prepared",
                    "--file=" + script,
                    "--client=" + clients,
                    "--jobs=" + threads,
                    "--time=" + seconds),
                testbed.log("pgbench")));
    checkState(rate.find(), "pgbench printed no rate. See %s.", testbed.log("pgbench"));
    return Double.parseDouble(rate.group(1));
  }

  private ProcessBuilder tool(String name, String... arguments) {
    ProcessBuilder command =
        Commands.program(HOME.resolve("bin").resolve(name).toString(), List.of(arguments));
    command.environment().keySet().removeIf(variable -> variable.startsWith("PG"));
    command
        .environment()
        .putAll(
            Map.of(
                "PGHOST",
                Testbed.LOOPBACK,
                "PGPORT",
                String.valueOf(port),
                "PGDATABASE",
                database,
                "PGUSER",
                USER,
                "PGTZ",
                "UTC"));
    return command;
  }
}
