package dev.halite.server.testing;

import dev.halite.config.settings.Settings;
import dev.halite.connectors.client.HaliteClient;
import dev.halite.connectors.client.Result;
import dev.halite.connectors.client.SqlRequest;
import dev.halite.server.wiring.NodeConfig;
import dev.halite.server.wiring.NodeServer;
import java.net.URI;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;

/** A real node in this JVM, reached over HTTP as a user would. */
public final class TestNode implements AutoCloseable {
  private final NodeServer server;
  private final HaliteClient client;

  private TestNode(NodeServer server) {
    this.server = server;
    this.client = HaliteClient.builder(server.url()).build();
  }

  /** A ready node on the shared broker, with a new folder. Nodes of one cluster share the work. */
  public static TestNode start(String cluster, Map<String, String> settings) {
    return start(cluster, settings, Shared.kafka(), Shared.newPath(), Clock.systemUTC());
  }

  public static TestNode start(
      String cluster, Map<String, String> settings, String kafka, Path dataDir, Clock clock) {
    NodeServer server =
        NodeServer.start(NodeConfig.of(cluster, Settings.of(settings), 0), kafka, dataDir, clock);
    server.becomeReady(engine -> {});
    return new TestNode(server);
  }

  public URI url() {
    return server.url();
  }

  public List<String> routes() {
    return server.routes();
  }

  public HaliteClient client() {
    return client;
  }

  /** For requests that the client would never send. */
  public Http http() {
    return Http.to(url());
  }

  public Result sql(String sql, Object... params) {
    return client.sql(sql, params);
  }

  /** The rows of a query, once all that is in the table's sources and write path is visible. */
  public List<List<Object>> freshRows(String sql, Object... params) {
    return client.sql(SqlRequest.of(sql, params).fresh()).rows();
  }

  @Override
  public void close() {
    server.close();
  }
}
