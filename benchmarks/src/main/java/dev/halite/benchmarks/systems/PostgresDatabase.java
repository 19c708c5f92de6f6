package dev.halite.benchmarks.systems;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.halite.benchmarks.harness.Testbed;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** A PostgreSQL server of a scenario's own, and one connection to it. */
public final class PostgresDatabase implements Closeable {
  private static final Path HOME =
      Path.of(System.getenv().getOrDefault("POSTGRES_HOME", "/usr/lib/postgresql/15"));

  private final PostgresServer server;
  private final PostgresSession session;

  public PostgresDatabase(Testbed testbed) throws IOException {
    server = new PostgresServer(testbed, HOME);
    session = new PostgresSession(server);
  }

  /** Runs a statement, and returns its rows as text. */
  @CanIgnoreReturnValue
  public List<List<String>> sql(String sql) {
    return session.texts(sql);
  }

  @Override
  public void close() throws IOException {
    try (server) {
      session.close();
    }
  }
}
