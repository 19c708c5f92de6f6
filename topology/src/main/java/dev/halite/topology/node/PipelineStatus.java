package dev.halite.topology.node;

import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.Table;
import dev.halite.config.indexes.Index;
import dev.halite.topology.kafka.PipelineId;
import dev.halite.topology.streams.Pipeline;
import dev.halite.topology.streams.Pipelines;
import java.net.URI;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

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
    return catalog.tables().stream()
        .flatMap(
            table ->
                namesOf(table).entrySet().stream()
                    .map(
                        named ->
                            of(
                                table,
                                named.getKey(),
                                named.getValue(),
                                pipelines.find(named.getKey()),
                                self)))
        .toList();
  }

  private static Map<PipelineId, String> namesOf(Table table) {
    Map<PipelineId, String> names = new LinkedHashMap<>();
    table.sources().forEach(source -> names.put(PipelineId.of(source), source.name()));
    names.put(PipelineId.of(table), table.name());
    if (table.options().changeTopic() != null) {
      names.put(PipelineId.ofChanges(table), table.options().changeTopic());
    }
    for (Index index : table.indexes()) {
      Index twin = index.twin();
      if (index.hasTopic()) {
        names.put(PipelineId.of(table, index), index.name());
      }
      if (twin != null && twin.hasTopic()) {
        names.put(
            PipelineId.of(table, twin), twin.name() + (twin.isFilled() ? " (old)" : " (new)"));
      }
    }
    return names;
  }

  private static PipelineStatus of(
      Table table, PipelineId id, String name, Optional<Pipeline> found, URI self) {
    if (found.isEmpty()) {
      return new PipelineStatus(table, id.kind(), name, false, 0, 0, 0, 0, 0);
    }
    Pipeline pipeline = found.get();
    Set<Integer> active = share(pipeline, self, Pipeline.Assignment::active);
    Set<Integer> standby = share(pipeline, self, Pipeline.Assignment::standby);
    return new PipelineStatus(
        table,
        id.kind(),
        name,
        pipeline.isRunning(),
        active.size(),
        standby.size(),
        pipeline.metric("records-lag").sum(),
        Stream.concat(active.stream(), standby.stream()).mapToLong(pipeline::recordsBehind).sum(),
        pipeline.metric("record-e2e-latency-max").max().orElse(0));
  }

  private static Set<Integer> share(
      Pipeline pipeline, URI self, Function<Pipeline.Assignment, Set<Integer>> part) {
    return pipeline.assignments().stream()
        .filter(assignment -> assignment.node().equals(self))
        .flatMap(assignment -> part.apply(assignment).stream())
        .collect(Collectors.toSet());
  }
}
