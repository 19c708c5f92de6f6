package dev.halite.topology.node;

import com.google.common.base.Suppliers;
import com.google.common.collect.Iterables;
import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.SourceMoves;
import dev.halite.config.catalog.Table;
import dev.halite.config.indexes.Index;
import dev.halite.config.sources.Source;
import dev.halite.topology.kafka.Address;
import dev.halite.topology.kafka.PipelineId;
import dev.halite.topology.sources.PooledSources;
import dev.halite.topology.streams.Pipeline;
import dev.halite.topology.streams.Pipelines;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The status of this node's share of one pipeline, read from memory without a call to Kafka.
 *
 * @param name of the source, the table, the index or the change topic
 * @param lag input records that it has yet to fetch
 * @param restoreLag log records that its restoring and standby copies have yet to apply
 * @param delayMillis the greatest age that a recent record had when the pipeline read it
 */
public record PipelineStatus(
    Table table,
    PipelineId.Kind kind,
    String name,
    boolean running,
    int activePartitions,
    int standbyPartitions,
    double lag,
    long restoreLag,
    double delayMillis) {

  static List<PipelineStatus> ofAll(Catalog catalog, Pipelines pipelines, URI self) {
    Map<PipelineId, Share> shares = new HashMap<>();
    pipelines
        .all()
        .forEach(pipeline -> shares.put(pipeline.spec().id(), new Share(pipeline, self)));
    List<PipelineStatus> all = new ArrayList<>();
    for (Table table : Iterables.filter(catalog.tables(), each -> !each.isHidden())) {
      for (Source source : table.sources()) {
        PipelineId id = PipelineId.of(table, source);
        Share share = shares.get(id);
        all.add(
            share != null && SourceMoves.Place.of(table, source).isShared()
                ? ofPooled(table, source, share)
                : of(table, id, source.name(), share, shard -> true));
      }
      BiConsumer<String, Address> add =
          (name, address) ->
              all.add(
                  of(
                      table,
                      address.pipeline(),
                      name,
                      shares.get(address.pipeline()),
                      shard -> address.partitionIn(shard).isPresent()));
      add.accept(table.name(), Address.of(table));
      if (table.options().changeTopic() != null) {
        add.accept(
            table.options().changeTopic(),
            new Address(
                PipelineId.ofChanges(table),
                table.id(),
                table.partitions(),
                Address.of(table).tenancy()));
      }
      for (Index index : table.indexes()) {
        Index twin = index.twin();
        if (index.hasTopic()) {
          add.accept(index.name(), Address.of(table, index));
        }
        if (twin != null && twin.hasTopic()) {
          add.accept(
              twin.name() + (twin.isFilled() ? " (old)" : " (new)"), Address.of(table, twin));
        }
      }
    }
    return all;
  }

  /** What this node has of a pipeline. It is read once for all of the pipeline's tenants. */
  private record Share(
      Pipeline pipeline,
      Set<Integer> active,
      Set<Integer> standby,
      Map<Integer, Double> lags,
      Map<Integer, Double> delays,
      Supplier<PooledSources> sources) {
    Share(Pipeline pipeline, URI self) {
      this(
          pipeline,
          share(pipeline, self, Pipeline.Assignment::active),
          share(pipeline, self, Pipeline.Assignment::standby),
          pipeline.metricByPartition("records-lag"),
          pipeline.metricByPartition("record-e2e-latency-max"),
          Suppliers.memoize(() -> new PooledSources(pipeline)));
    }
  }

  /** Counts only the shards that hold a partition of the object. A shard's lag is each tenant's. */
  private static PipelineStatus of(
      Table table, PipelineId id, String name, @Nullable Share share, Predicate<Integer> isHeld) {
    if (share == null) {
      return new PipelineStatus(table, id.kind(), name, false, 0, 0, 0, 0, 0);
    }
    List<Integer> active = share.active().stream().filter(isHeld).toList();
    List<Integer> standby = share.standby().stream().filter(isHeld).toList();
    return new PipelineStatus(
        table,
        id.kind(),
        name,
        share.pipeline().isRunning(),
        active.size(),
        standby.size(),
        active.stream().mapToDouble(shard -> share.lags().getOrDefault(shard, 0.0)).sum(),
        Stream.concat(active.stream(), standby.stream())
            .mapToLong(share.pipeline()::recordsBehind)
            .sum(),
        active.stream()
            .mapToDouble(shard -> share.delays().getOrDefault(shard, 0.0))
            .max()
            .orElse(0));
  }

  private static PipelineStatus ofPooled(Table table, Source source, Share share) {
    PooledSources.Reading reading = share.sources().get().of(source);
    return new PipelineStatus(
        table,
        PipelineId.Kind.SOURCE,
        source.name(),
        share.pipeline().isRunning() && reading.running(),
        reading.partitions(),
        0,
        (double) reading.lag(),
        0,
        (double) reading.delayMillis());
  }

  private static Set<Integer> share(
      Pipeline pipeline, URI self, Function<Pipeline.Assignment, Set<Integer>> part) {
    return pipeline.assignments().stream()
        .filter(assignment -> assignment.node().equals(self))
        .flatMap(assignment -> part.apply(assignment).stream())
        .collect(Collectors.toSet());
  }
}
