package dev.halite.topology.testing;

import static dev.halite.testkit.Waiting.PATIENCE;
import static dev.halite.testkit.Waiting.patiently;

import com.google.common.base.Suppliers;
import dev.halite.config.catalog.Catalog;
import dev.halite.config.limits.Deadline;
import dev.halite.config.settings.Settings;
import dev.halite.plan.backend.Writes;
import dev.halite.serdes.registry.RegistryClient;
import dev.halite.sql.requests.Permissions;
import dev.halite.sql.requests.StatementRequest;
import dev.halite.sql.requests.StatementResult;
import dev.halite.sql.statements.Engine;
import dev.halite.testkit.AtExit;
import dev.halite.testkit.Unused;
import dev.halite.testkit.kafka.SharedKafka;
import dev.halite.topology.kafka.TopicNames;
import dev.halite.topology.node.Node;
import dev.halite.topology.node.NodeIdentity;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A real node on a real broker, with no HTTP: statements go straight to its engine, and it has no
 * peers.
 */
public final class DirectNode implements AutoCloseable {
  private static final Supplier<DirectNode> SHARED =
      Suppliers.memoize(
          () -> {
            DirectNode node = start(Unused.name("shared"), Map.of(), Unused.path());
            AtExit.close(node::close);
            return node;
          });

  private final Node node;
  private final Engine engine;
  private final TopicNames names;

  /** The fields of a request that tests set. */
  public enum Option {
    FRESH,
    DURABLE,
    ALLOW_STALE
  }

  public DirectNode(
      String cluster, Map<String, String> settings, String kafka, Path folder, Clock clock) {
    node =
        Node.start(
            new NodeIdentity(
                cluster, kafka, folder, URI.create("http://127.0.0.1:" + Unused.port())),
            Settings.of(settings),
            (peer, request, timeout) -> CompletableFuture.failedFuture(new IOException("No peers")),
            new RegistryClient(Map.of(), () -> null),
            table -> null,
            clock);
    engine = new Engine(node.backend(), clock);
    names = new TopicNames(cluster);
    patiently().pollDelay(Duration.ZERO).until(node::isReady);
  }

  /** A node on the shared broker. */
  public static DirectNode start(String cluster, Map<String, String> settings, Path folder) {
    return new DirectNode(
        cluster, settings, SharedKafka.bootstrapServers(), folder, Clock.systemUTC());
  }

  /** One node with the default settings for all tests. Never close it, and drop your tables. */
  public static DirectNode shared() {
    return SHARED.get();
  }

  public TopicNames names() {
    return names;
  }

  public Node node() {
    return node;
  }

  public StatementResult sql(String sql, Object... params) {
    return run(sql, List.of(params), PATIENCE, Set.of());
  }

  public StatementResult within(Duration timeout, String sql, Option... options) {
    return run(sql, List.of(), timeout, Set.of(options));
  }

  /** The rows of a query, once all that is in the table's sources and write path is visible. */
  public List<List<Object>> freshRows(String sql) {
    return within(PATIENCE, sql, Option.FRESH).rows();
  }

  public Object value(String sql) {
    return sql(sql).rows().get(0).get(0);
  }

  /** Writes the rows {@code (id, n = id % 10)} of table t for the first ids. */
  public void fill(int rows) {
    sql(
        IntStream.range(0, rows)
            .mapToObj(id -> "(" + id + ", " + id % 10 + ")")
            .collect(Collectors.joining(", ", "UPSERT INTO t (id, n) VALUES ", "")));
  }

  @Override
  public void close() {
    node.close();
  }

  private StatementResult run(
      String sql, List<Object> params, Duration timeout, Set<Option> options) {
    return engine.execute(
        new StatementRequest(
            sql,
            params,
            Catalog.DEFAULT_DATABASE,
            options.contains(Option.FRESH),
            options.contains(Option.DURABLE) ? Writes.Ack.DURABLE : Writes.Ack.VISIBLE,
            null,
            10_000,
            null,
            StatementRequest.Scope.GLOBAL,
            options.contains(Option.ALLOW_STALE),
            Deadline.after(timeout),
            64 << 20,
            Permissions.EVERYTHING));
  }
}
