package dev.halite.topology.sources;

import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.SourceMoves.Place;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.limits.Deadline;
import dev.halite.config.sources.Source;
import dev.halite.topology.kafka.Waits;
import dev.halite.topology.streams.TaskContext;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** Makes the checks and the calls to Kafka that precede a partition's reader, and creates it. */
record ReaderStarts(SourceServices services, SourceChanges changes, Executor background) {
  /** Exceeds the time for which a dead node's open transaction can block the position log. */
  static final Duration LIMIT = Duration.ofSeconds(60);

  private static final String STILL_READ =
      "The source has moved to another pipeline, and waits until the former one has stopped.";

  /** Blocks until the reader of a source with its own pipeline can start, or throws UNAVAILABLE. */
  PartitionReader alone(
      SourcePartition partition,
      Source source,
      Place place,
      TopicIdCheck idCheck,
      TaskContext context) {
    Deadline deadline = Deadline.after(LIMIT);
    Map<Long, String> refusals = check(List.of(source), place, deadline);
    while (refusals.containsValue(STILL_READ) && deadline.remaining().toSeconds() > 0) {
      Waits.beforeRetry(Handovers.RECHECK, deadline);
      refusals = check(List.of(source), place, deadline);
    }
    PartitionExtent extent =
        Waits.forKafka(
            measure(partition, refusals), "give the end of " + partition.inTopic(), deadline);
    return new PartitionReader(
        partition, source, extent, idCheck::requireUnchangedAt, context, services, changes);
  }

  /** Creates a reader in a pool, whose records {@link PooledTopicIds} has checked beforehand. */
  PartitionReader pooled(
      SourcePartition partition, Source source, PartitionExtent extent, TaskContext context) {
    return new PartitionReader(partition, source, extent, readAt -> {}, context, services, changes);
  }

  /** Runs {@link #check} in the background. */
  CompletableFuture<Map<Long, String>> checkSoon(List<Source> sources, Place place) {
    return CompletableFuture.supplyAsync(
        () -> check(sources, place, Deadline.after(LIMIT)), background);
  }

  /** Measures a partition, or throws UNAVAILABLE if its source is among the refused. */
  CompletableFuture<PartitionExtent> measure(
      SourcePartition partition, Map<Long, String> refusals) {
    String refusal = refusals.get(partition.sourceId());
    if (refusal != null) {
      throw ErrorCode.UNAVAILABLE.error("%s", refusal);
    }
    return services.extents().request(partition.inTopic());
  }

  /**
   * Catches up with the catalog and then with the positions, in the order that {@link Handovers}
   * needs. The caller must own the sources' partitions already.
   *
   * @return by source id, why a source cannot be read now
   */
  private Map<Long, String> check(List<Source> sources, Place place, Deadline deadline) {
    Catalog catalog = services.catalog().caughtUp(deadline);
    Map<Long, String> refusals = new HashMap<>();
    for (Source source : sources) {
      if (!new Handovers(services).isOver(source.id(), place, catalog, deadline)) {
        refusals.put(source.id(), STILL_READ);
      }
    }
    refusals.putAll(services.lostPositions().pauseLost(sources, deadline));
    return refusals;
  }
}
