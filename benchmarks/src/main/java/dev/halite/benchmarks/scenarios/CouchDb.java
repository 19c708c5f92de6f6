package dev.halite.benchmarks.scenarios;

import static com.google.common.base.Preconditions.checkState;

import dev.halite.benchmarks.rig.Rig;
import dev.halite.testkit.processes.Child;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;

/** One CouchDB from {@code COUCHDB_HOME}, on loopback, with default settings and a quiet log. */
final class CouchDb implements AutoCloseable {
  private static final String CONFIG =
      """
      [couchdb]
      single_node = true
      database_dir = %1$s
      view_index_dir = %1$s
      [smoosh]
      state_dir = %1$s
      [chttpd]
      bind_address = %2$s
      port = %3$d
      [chttpd_auth]
      timeout = 86400
      [admins]
      admin = %4$s
      [log]
      level = error
      """;

  private final URI url = Rig.urlOf(Rig.freePort());
  private final String password = UUID.randomUUID().toString();
  private final Child process;

  CouchDb(Rig rig) throws IOException {
    String home = System.getenv().getOrDefault("COUCHDB_HOME", "");
    Path link = Path.of(home, "bin", "couchdb");
    checkState(
        Files.isExecutable(link),
        "Set COUCHDB_HOME to the folder that holds CouchDB's bin/couchdb.");
    // In a conda environment, that is a link into the installation.
    Path program = link.toRealPath();
    Path folder = Files.createDirectory(rig.file("couchdb"));
    Path config =
        Files.writeString(
            folder.resolve("local.ini"),
            CONFIG.formatted(folder, Rig.LOOPBACK, url.getPort(), password));
    Path arguments =
        Files.writeString(folder.resolve("vm.args"), "-start_epmd false\n+SDio 16\n+Bd -noinput\n");
    ProcessBuilder command = new ProcessBuilder(program.toString());
    command.environment().put("COUCHDB_ARGS_FILE", arguments.toString());
    command
        .environment()
        .put("COUCHDB_INI_FILES", program.resolveSibling("../etc/default.ini") + " " + config);
    process = new Child(command, rig.log("couchdb"));
    process.awaitReady(url.resolve("/_up"));
  }

  DocumentServer logIn() throws IOException {
    return DocumentServer.logIn(url.toString(), "admin", password);
  }

  @Override
  public void close() {
    process.close();
  }
}
