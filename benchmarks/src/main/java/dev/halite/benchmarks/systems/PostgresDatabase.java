package dev.halite.benchmarks.systems;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.halite.benchmarks.harness.ProcessUsage;
import dev.halite.benchmarks.harness.Testbed;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;

/** A PostgreSQL server of a scenario's own, and one connection to it. */
public final class PostgresDatabase implements Closeable {

  private final PostgresServer server;
  private final PostgresSession session;

  public PostgresDatabase(Testbed testbed) throws IOException {
    server = new PostgresServer(testbed, PostgresClients.HOME);
    session = new PostgresSession(server);
  }

  /** Runs a statement, and returns its rows as text. */
  @CanIgnoreReturnValue
  public List<List<String>> sql(String sql) {
    return session.texts(sql);
  }

  public PostgresClients clients() {
    return server.clients();
  }

  public ProcessUsage usage() {
    return server.usage();
  }

  @Override
  public void close() throws IOException {
    try (server) {
      session.close();
    }
  }
}
