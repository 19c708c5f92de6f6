package dev.halite.server.testing;

import com.google.common.base.Suppliers;
import com.google.common.collect.Lists;
import dev.halite.cli.commands.Terminal;
import dev.halite.config.settings.Settings;
import dev.halite.connectors.client.HaliteClient;
import dev.halite.connectors.client.Result;
import dev.halite.connectors.client.SqlRequest;
import dev.halite.server.wiring.NodeConfig;
import dev.halite.server.wiring.NodeServer;
import dev.halite.testkit.AtExit;
import dev.halite.testkit.Unused;
import dev.halite.testkit.kafka.SharedKafka;
import java.net.URI;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;

/** A real node in this JVM, reached over HTTP as a user would. */
public final class TestNode implements AutoCloseable {
  private static final Supplier<TestNode> SHARED =
      Suppliers.memoize(
          () -> {
            TestNode node = start(Unused.name("shared"), Map.of());
            AtExit.close(node::close);
            return node;
          });

  private final NodeServer server;
  private final HaliteClient client;

  private TestNode(NodeServer server) {
    this.server = server;
    this.client = HaliteClient.builder(server.url()).build();
  }

  /**
   * One node with the default settings for all tests. Never close it, and drop your tables, since
   * each costs threads.
   */
  public static TestNode shared() {
    return SHARED.get();
  }

  /** A ready node on the shared broker, with a new folder. Nodes of one cluster share the work. */
  public static TestNode start(String cluster, Map<String, String> settings) {
    return start(
        cluster, settings, SharedKafka.bootstrapServers(), Unused.path(), Clock.systemUTC());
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

  /** Runs a client command against this node. */
  public CommandRun run(Function<Terminal, Object> command, Object... arguments) {
    return runWithInput(new byte[0], command, arguments);
  }

  public CommandRun runWithInput(
      byte[] input, Function<Terminal, Object> command, Object... arguments) {
    return CommandRun.withInput(
        input, command, Lists.asList("--url=" + url(), arguments).toArray());
  }

  @Override
  public void close() {
    server.close();
  }
}
