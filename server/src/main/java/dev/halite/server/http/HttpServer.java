package dev.halite.server.http;

import com.google.common.collect.ObjectArrays;
import dev.halite.config.errors.ErrorCode;
import dev.halite.server.security.ListenerSecurity;
import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import io.javalin.config.JavalinConfig;
import io.javalin.http.Context;
import io.javalin.http.Header;
import io.javalin.router.Endpoint;
import io.javalin.util.JavalinBindException;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.jetty.server.AbstractConnectionFactory;
import org.eclipse.jetty.server.ConnectionFactory;
import org.eclipse.jetty.server.Connector;
import org.eclipse.jetty.server.DetectorConnectionFactory;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.SecureRequestCustomizer;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.handler.GracefulHandler;
import org.eclipse.jetty.util.ssl.SslContextFactory;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A node's one listener, for users and other nodes alike. */
public final class HttpServer implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(HttpServer.class);

  /** How long a stop waits for the requests under way. */
  private static final Duration DRAIN = Duration.ofSeconds(10);

  private static final int FEWEST_THREADS = 4;

  /**
   * In effect no limit. Admission control bounds users' requests, each of which calls another node
   * from one thread. An exhausted pool could deadlock nodes that wait for each other.
   */
  private static final int MOST_THREADS = 10_000;

  private static final int ACCEPT_QUEUE = 1024;

  private final Javalin javalin;
  private final List<PlainRoute> plainRoutes;

  private HttpServer(Javalin javalin, List<PlainRoute> plainRoutes) {
    this.javalin = javalin;
    this.plainRoutes = plainRoutes;
  }

  /** Starts listening. */
  public static HttpServer start(ListenerSecurity security, int port, List<Routes> routes) {
    return start(security, port, routes, List.of(), List.of(), RequestObserver.NONE);
  }

  /** Also serves plain routes, and other protocols, each told apart by its first bytes. */
  public static HttpServer start(
      ListenerSecurity security,
      int port,
      List<Routes> routes,
      List<PlainRoute> plainRoutes,
      List<ConnectionFactory.Detecting> others,
      RequestObserver observer) {
    Javalin javalin =
        Javalin.create(
            config -> {
              listen(config, security, port, others);
              handleBy(config, new PlainHandler(security, plainRoutes, observer));
              config.http.prefer405over404 = true;
              config.http.compressionStrategy = CompressionStrategy.NONE;
              config.requestLogger.http((context, millis) -> observe(observer, context, millis));
              config.router.javaLangErrorHandler(Errors::fatal);
              config.routes.before(
                  context ->
                      security
                          .origins()
                          .check(context.header(Header.HOST), context.header(Header.ORIGIN)));
              config.routes.beforeMatched(new Authentication(security.tokens())::authenticate);
              Errors.addTo(config.routes);
              routes.forEach(group -> group.addTo(config.routes));
            });
    try {
      return new HttpServer(javalin.start(), plainRoutes);
    } catch (JavalinBindException taken) {
      throw ErrorCode.UNAVAILABLE.error(
          "Another program took port %d. Choose another with --port.", port);
    }
  }

  /** Every route, as in {@code POST /v1/sql}. */
  public List<String> routes() {
    Stream<String> routed =
        javalin.unsafe.internalRouter.allHttpHandlers().stream()
            .map(handler -> handler.endpoint)
            .filter(endpoint -> endpoint.method.isHttpMethod())
            .map(endpoint -> endpoint.method.name() + " " + endpoint.path);
    return Stream.concat(routed, plainRoutes.stream().map(route -> "GET " + route.pattern()))
        .toList();
  }

  @Override
  public void close() {
    try {
      javalin.jettyServer().server().stop();
    } catch (Exception unfinished) {
      LOG.warn("Requests that were still running after {} s were cut off.", DRAIN.toSeconds());
    }
  }

  private static void observe(RequestObserver observer, Context context, float millis) {
    Endpoint endpoint = context.endpoints().matchedHttpEndpoint();
    observer.record(
        endpoint == null ? "none" : endpoint.path, context.statusCode(), (long) (millis * 1e6));
  }

  /** Javalin puts its own handler inside the innermost one. */
  private static void handleBy(JavalinConfig config, PlainHandler first) {
    config.jetty.modifyServer(
        server -> {
          server.setErrorHandler(Errors::refuse);
          server.setHandler(new GracefulHandler(first));
          server.setStopTimeout(DRAIN.toMillis());
        });
  }

  private static void listen(
      JavalinConfig config,
      ListenerSecurity security,
      int port,
      List<ConnectionFactory.Detecting> others) {
    config.startup.showJavalinBanner = false;
    config.startup.showOldJavalinVersionWarning = false;
    config.startup.startupWatcherEnabled = false;
    QueuedThreadPool threads = new QueuedThreadPool(MOST_THREADS, FEWEST_THREADS);
    threads.setName("halite-http");
    config.jetty.threadPool = threads;

    config.jetty.addConnector((server, http) -> connector(server, http, security, port, others));
  }

  private static Connector connector(
      Server server,
      HttpConfiguration http,
      ListenerSecurity security,
      int port,
      List<ConnectionFactory.Detecting> others) {
    SslContextFactory.Server tls = null;
    if (security.identity().isPresent()) {
      tls = new SslContextFactory.Server();
      tls.setSslContext(security.identity().get());
      http.addCustomizer(new SecureRequestCustomizer(/* sniHostCheck= */ false));
    }
    ConnectionFactory[] protocols =
        AbstractConnectionFactory.getFactories(tls, new HttpConnectionFactory(http));
    ServerConnector connector =
        new ServerConnector(
            server,
            others.isEmpty()
                ? protocols
                : ObjectArrays.concat(
                    new DetectorConnectionFactory(
                        others.toArray(ConnectionFactory.Detecting[]::new)),
                    protocols));
    connector.setHost(security.address().getHostAddress());
    connector.setPort(port);
    connector.setAcceptQueueSize(ACCEPT_QUEUE);
    return connector;
  }
}
