package dev.halite.server.metrics;

import dev.halite.config.catalog.Table;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.limits.Deadline;
import dev.halite.config.sources.Source;
import dev.halite.plan.backend.Sources;
import dev.halite.topology.kafka.PipelineId;
import dev.halite.topology.node.Node;
import dev.halite.topology.node.PipelineStatus;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The gauges of a node's memory, pipelines and sources. They come and go with the definitions. */
final class NodeMeters {
  private static final Logger LOG = LoggerFactory.getLogger(NodeMeters.class);
  private static final Duration SOURCES_TIMEOUT = Duration.ofSeconds(3);

  /** A metric with one gauge for each pipeline, or for each source. */
  private record Family<T>(MultiGauge gauges, ToDoubleFunction<T> value) {
    void show(Map<Tags, T> things) {
      gauges.register(
          things.entrySet().stream()
              .<MultiGauge.Row<?>>map(
                  thing -> MultiGauge.Row.of(thing.getKey(), value.applyAsDouble(thing.getValue())))
              .toList(),
          /* overwrite= */ true);
    }
  }

  private final Node node;
  private final MeterRegistry registry;
  private final List<Family<PipelineStatus>> pipelines;
  private final List<Family<Sources.Status>> sources;

  NodeMeters(Node node, MeterRegistry registry) {
    this.node = node;
    this.registry = registry;
    pipelines =
        List.of(
            family(
                "pipeline.running",
                "1 if the pipeline runs on this node",
                pipeline -> pipeline.running() ? 1 : 0),
            family(
                "pipeline.active.partitions",
                "Partitions that this node owns",
                PipelineStatus::activePartitions),
            family(
                "pipeline.standby.partitions",
                "Partitions that this node copies",
                PipelineStatus::standbyPartitions),
            family("pipeline.lag.records", "Input records yet to be fetched", PipelineStatus::lag),
            family(
                "pipeline.restore.lag.records",
                "Records that copies have yet to apply",
                PipelineStatus::restoreLag),
            family(
                "pipeline.delay.seconds",
                "Greatest age of a recent record when read",
                pipeline -> pipeline.delayMillis() / 1000));
    sources =
        List.of(
            family(
                "source.lag.records",
                "Records of the topic not yet read, cluster-wide",
                Sources.Status::lag),
            family(
                "source.accepted.records",
                "Records accepted, cluster-wide",
                Sources.Status::accepted),
            family(
                "source.rejected.records",
                "Records set aside, cluster-wide",
                Sources.Status::rejected));
    Gauge.builder("halite.memory.max.bytes", () -> node.memory().maxBytes())
        .description("The memory budget")
        .register(registry);
    memory("rocksdb", used -> used.memory().rocksBytes());
    memory("pages", used -> used.memory().pageBytes());
    memory("tails", used -> used.memory().tailBytes());
  }

  /** Updates the gauges. Sources that cannot be read in time are left out, never shown stale. */
  void refresh() {
    Map<Tags, PipelineStatus> byPipeline = new HashMap<>();
    Map<Tags, Sources.Status> bySource = new HashMap<>();
    List<PipelineStatus> all = node.readPipelines();
    Map<Long, Sources.Status> statuses = statusesOf(all);
    for (PipelineStatus pipeline : all) {
      Table table = pipeline.table();
      Tags tags =
          Tags.of("database", table.database(), "table", table.name(), "name", pipeline.name());
      byPipeline.put(tags.and("stage", pipeline.kind().name().toLowerCase(Locale.ROOT)), pipeline);
      if (pipeline.kind() == PipelineId.Kind.SOURCE) {
        Source source = table.findSource(pipeline.name()).orElseThrow();
        Optional.ofNullable(statuses.get(source.id()))
            .ifPresent(status -> bySource.put(tags, status));
      }
    }
    pipelines.forEach(family -> family.show(byPipeline));
    sources.forEach(family -> family.show(bySource));
  }

  private Map<Long, Sources.Status> statusesOf(List<PipelineStatus> all) {
    Map<Long, Table> tables = new HashMap<>();
    all.forEach(pipeline -> tables.put(pipeline.table().id(), pipeline.table()));
    try {
      return node.backend()
          .sources()
          .statuses(List.copyOf(tables.values()), Deadline.after(SOURCES_TIMEOUT));
    } catch (HaliteException unavailable) {
      LOG.debug("No metrics for the sources: {}", unavailable.getMessage());
      return Map.of();
    }
  }

  private <T> Family<T> family(String name, String description, ToDoubleFunction<T> value) {
    return new Family<>(
        MultiGauge.builder("halite." + name).description(description).register(registry), value);
  }

  private void memory(String use, ToDoubleFunction<Node> bytes) {
    Gauge.builder("halite.memory.used.bytes", node, bytes)
        .description("The part of the budget in use")
        .tag("use", use)
        .register(registry);
  }
}
