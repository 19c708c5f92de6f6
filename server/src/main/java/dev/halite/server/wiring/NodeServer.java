package dev.halite.server.wiring;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.halite.config.settings.Setting;
import dev.halite.config.settings.Settings;
import dev.halite.documents.api.DocumentApi;
import dev.halite.documents.rules.DocumentRules;
import dev.halite.documents.scripts.Scripts;
import dev.halite.plan.backend.Backend;
import dev.halite.postgres.listener.PostgresConnectionFactory;
import dev.halite.postgres.session.Connections;
import dev.halite.postgres.session.NodeServices;
import dev.halite.serdes.registry.RegistryClient;
import dev.halite.server.api.BackupRoutes;
import dev.halite.server.api.RowReadRoute;
import dev.halite.server.api.RowWriteRoute;
import dev.halite.server.api.SqlRoute;
import dev.halite.server.api.StatusRoutes;
import dev.halite.server.cloudant.CloudantRoutes;
import dev.halite.server.console.ConsoleRoutes;
import dev.halite.server.http.Errors;
import dev.halite.server.http.HttpServer;
import dev.halite.server.http.Routes;
import dev.halite.server.limits.AdmissionControl;
import dev.halite.server.metrics.Metrics;
import dev.halite.server.metrics.SlowQueryLog;
import dev.halite.server.peers.HttpPeers;
import dev.halite.server.peers.PeerRoute;
import dev.halite.server.process.Lifetime;
import dev.halite.server.security.ClusterSecret;
import dev.halite.server.security.Tls;
import dev.halite.sql.definitions.TopicFollower;
import dev.halite.sql.reading.RowReader;
import dev.halite.sql.statements.Engine;
import dev.halite.topology.node.Node;
import dev.halite.topology.node.NodeIdentity;
import java.net.URI;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.slf4j.LoggerFactory;

/** A node behind its HTTP listener. It stops listening first, so requests under way can finish. */
public final class NodeServer implements AutoCloseable {
  private static final Duration KAFKA_TIMEOUT = Duration.ofSeconds(15);
  private static final Duration READY_POLL = Duration.ofMillis(10);
  private static final Duration FOLLOW_PAUSE = Duration.ofSeconds(2);

  /** Requests' bodies, parse trees, rows and groups may fill this share of the heap. */
  private static final double REQUEST_SHARE = 0.25;

  private final Lifetime parts = new Lifetime();
  private final NodeConfig config;
  private final Scripts scripts;
  private final Node node;
  private final Engine engine;
  private volatile boolean ready;
  private List<String> served = List.of();

  private NodeServer(NodeConfig config, Scripts scripts, Node node, Clock clock) {
    this.config = config;
    this.scripts = parts.own(scripts);
    this.node = parts.own(node);
    this.engine = new Engine(node.backend(), clock);
    TopicFollower follower = new TopicFollower(node.backend(), clock);
    node.repeatOnOneNode(
        "follow the topics of databases", FOLLOW_PAUSE, follower::hasWork, follower::follow);
  }

  /** Starts the node and its listener. It reports ready once {@link #becomeReady} has returned. */
  public static NodeServer start(
      NodeConfig config, String bootstrapServers, Path dataDir, Clock clock) {
    KafkaCheck.requireReachable(bootstrapServers, config.settings(), KAFKA_TIMEOUT);
    ClusterSecret secret = ClusterSecret.of(config.cluster(), config.settings());
    Scripts scripts = new Scripts(clock);
    Map<String, String> registry = config.settings().registry();
    Node node =
        Node.start(
            new NodeIdentity(config.cluster(), bootstrapServers, dataDir, config.url()),
            config.settings(),
            new HttpPeers(secret, config.security().trust()),
            new RegistryClient(registry, Tls.forRegistry(registry)),
            DocumentRules.provider(scripts, config.settings()),
            clock);
    NodeServer server = new NodeServer(config, scripts, node, clock);
    try {
      server.listen(secret, clock);
      return server;
    } catch (RuntimeException failure) {
      server.close();
      throw failure;
    }
  }

  /** Waits until the node takes queries, runs the preparation, and only then reports ready. */
  public void becomeReady(Consumer<Engine> preparation) {
    while (!node.isReady()) {
      Uninterruptibles.sleepUninterruptibly(READY_POLL);
    }
    preparation.accept(engine);
    ready = true;
  }

  public URI url() {
    return config.url();
  }

  /** Every route, as in {@code POST /v1/sql}. */
  public List<String> routes() {
    return served;
  }

  @Override
  public void close() {
    ready = false;
    parts.close();
  }

  private void listen(ClusterSecret secret, Clock clock) {
    Settings settings = config.settings();
    Backend backend = node.backend();
    AdmissionControl admission =
        new AdmissionControl(
            settings.get(Setting.CONCURRENT_REQUESTS_MAX),
            (long) (REQUEST_SHARE * Runtime.getRuntime().maxMemory()));
    SlowQueryLog statements =
        new SlowQueryLog(
            engine::execute,
            settings.get(Setting.SLOW_QUERY),
            LoggerFactory.getLogger(SlowQueryLog.class)::warn);
    Metrics metrics = parts.own(new Metrics(node, admission));
    List<Routes> routes =
        List.of(
            new SqlRoute(statements, admission, settings),
            new RowWriteRoute(backend, admission, settings, clock),
            new BackupRoutes(node.backups(), node.restores(), admission, settings),
            new CloudantRoutes(
                new DocumentApi(backend, scripts, settings, clock),
                config.security().tokens(),
                admission,
                settings,
                clock),
            new StatusRoutes(node, () -> ready),
            new ConsoleRoutes(),
            new PeerRoute(secret, admission, node::answerPeer),
            metrics);
    served =
        parts
            .own(
                HttpServer.start(
                    config.security(),
                    config.port(),
                    routes,
                    List.of(new RowReadRoute(new RowReader(backend, clock), admission, settings)),
                    List.of(postgres(statements, admission, metrics, clock)),
                    metrics))
            .routes();
  }

  private PostgresConnectionFactory postgres(
      SlowQueryLog statements, AdmissionControl admission, Metrics metrics, Clock clock) {
    Connections connections =
        new Connections(config.settings().get(Setting.POSTGRES_CONNECTIONS_MAX));
    metrics.watch(connections);
    return new PostgresConnectionFactory(
        new NodeServices(
            engine,
            metrics.timed("postgres", statements),
            node.backend(),
            admission,
            config.security().tokens().map(tokens -> tokens::permissionsOf),
            Errors::unexpected,
            config.settings(),
            clock),
        connections,
        config.security().identity());
  }
}
