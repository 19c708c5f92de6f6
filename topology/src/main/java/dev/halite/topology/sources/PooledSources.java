package dev.halite.topology.sources;

import dev.halite.config.sources.Source;
import dev.halite.topology.streams.Pipeline;
import java.util.List;
import java.util.Optional;

/** The sources in this node's shards of one pool, read from memory. */
public final class PooledSources {
  private final List<SourceShard> shards;

  /**
   * This node's share of one source.
   *
   * @param running false if the source is paused, lacks its topic, or has a failure
   * @param lag records that are yet to be fetched
   * @param delayMillis the greatest age that a recent record had when it was read
   * @param failure why a partition cannot be read
   */
  public record Reading(
      boolean running, int partitions, long lag, long delayMillis, Optional<String> failure) {}

  public PooledSources(Pipeline pipeline) {
    shards =
        pipeline.tasks(pipeline.partitions()).values().stream()
            .flatMap(task -> ((SourceTask<?>) task).activeOwner().stream())
            .map(SourceShard.class::cast)
            .toList();
  }

  public Reading of(Source source) {
    List<List<PooledReader>> byShard =
        shards.stream().flatMap(shard -> shard.readersOf(source.id()).stream()).toList();
    List<PooledReader> readers = byShard.stream().flatMap(List::stream).toList();
    Optional<String> failure =
        readers.stream().flatMap(reader -> reader.failure().stream()).findFirst();
    return new Reading(
        failure.isEmpty() && (shards.isEmpty() ? source.pauseReason() == null : !byShard.isEmpty()),
        readers.size(),
        readers.stream().mapToLong(PooledReader::lag).sum(),
        readers.stream().mapToLong(PooledReader::delayMillis).max().orElse(0),
        failure);
  }
}
