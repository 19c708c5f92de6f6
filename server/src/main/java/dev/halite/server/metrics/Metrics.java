package dev.halite.server.metrics;

import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.postgres.session.Connections;
import dev.halite.server.http.Authentication;
import dev.halite.server.http.RequestObserver;
import dev.halite.server.http.Routes;
import dev.halite.server.limits.AdmissionControl;
import dev.halite.sql.requests.Permissions;
import dev.halite.topology.node.Node;
import io.javalin.config.RoutesConfig;
import io.javalin.http.HttpStatus;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.binder.jvm.JvmGcMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmThreadMetrics;
import io.micrometer.core.instrument.binder.system.FileDescriptorMetrics;
import io.micrometer.core.instrument.binder.system.ProcessorMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.LongStream;

/** {@code GET /metrics}, with the meters of the JVM, of HTTP and of the node. */
public final class Metrics implements Routes, RequestObserver, AutoCloseable {
  private static final String PROMETHEUS_TEXT = "text/plain; version=0.0.4; charset=utf-8";
  private static final Duration[] BUCKETS =
      LongStream.of(1, 5, 25, 100, 250, 500, 1_000, 5_000, 30_000)
          .mapToObj(Duration::ofMillis)
          .toArray(Duration[]::new);

  /** Labels by route pattern, not by path, so that callers cannot create unlimited series. */
  private record Series(String route, int status) {}

  private final PrometheusMeterRegistry registry =
      new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
  private final JvmGcMetrics collections = new JvmGcMetrics();
  private final Map<Series, Timer> timers = new ConcurrentHashMap<>();

  private final NodeMeters nodeMeters;

  public Metrics(Node node, AdmissionControl admission) {
    nodeMeters = new NodeMeters(node, registry);
    Gauge.builder("halite.requests.running", admission::running)
        .description("Statements and row requests under way")
        .register(registry);
    Gauge.builder("halite.requests.memory.bytes", admission::reservedBytes)
        .description("The heap that running requests have claimed")
        .register(registry);
    List.of(
            collections,
            new JvmMemoryMetrics(),
            new JvmThreadMetrics(),
            new ProcessorMetrics(),
            new FileDescriptorMetrics(),
            new UptimeMetrics())
        .forEach(binder -> binder.bindTo(registry));
  }

  @Override
  public void record(String route, int status, long nanos) {
    timers
        .computeIfAbsent(new Series(route, status), this::timer)
        .record(nanos, TimeUnit.NANOSECONDS);
  }

  /**
   * Counts the statements of another protocol as a route, each with the status that HTTP would give
   * it.
   */
  public <T, R> Function<T, R> timed(String route, Function<T, R> statements) {
    return request -> {
      long start = System.nanoTime();
      int status = ErrorCode.INTERNAL.httpStatus();
      try {
        R result = statements.apply(request);
        status = HttpStatus.OK.getCode();
        return result;
      } catch (HaliteException error) {
        status = error.code().httpStatus();
        throw error;
      } finally {
        record(route, status, System.nanoTime() - start);
      }
    };
  }

  public void watch(Connections connections) {
    Gauge.builder("halite.postgres.connections", connections::count)
        .description("Connections that are logged in over PostgreSQL's protocol")
        .register(registry);
  }

  @Override
  public void addTo(RoutesConfig routes) {
    routes.get(
        "/metrics",
        context -> {
          Authentication.of(context).require(Permissions.Role.READ, null);
          context.contentType(PROMETHEUS_TEXT).result(scrape());
        });
  }

  @Override
  public void close() {
    collections.close();
    registry.close();
  }

  private synchronized String scrape() {
    nodeMeters.refresh();
    return registry.scrape();
  }

  private Timer timer(Series series) {
    return Timer.builder("halite.http.requests")
        .description("Requests that this node has answered")
        .tags("route", series.route(), "status", String.valueOf(series.status()))
        .serviceLevelObjectives(BUCKETS)
        .register(registry);
  }
}
