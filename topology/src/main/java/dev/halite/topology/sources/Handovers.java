package dev.halite.topology.sources;

import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.SourceMoves.Place;
import dev.halite.config.catalog.Table;
import dev.halite.config.limits.Deadline;
import dev.halite.config.sources.Source;
import dev.halite.topology.kafka.PipelineId;
import dev.halite.topology.kafka.Waits;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.kafka.common.errors.GroupIdNotFoundException;

/**
 * Proves that a pipeline has stopped reading a source, which a version of the catalog has paused or
 * moved to another pipeline. Kafka fences readers only within one pipeline's group, so two
 * pipelines would otherwise read the source at once. There are two proofs:
 *
 * <ul>
 *   <li>Every shard of the pool has committed a {@link ShardMark} with that version or a later one.
 *   <li>The pipeline's group has no member. A former member can commit only a transaction that had
 *       logged its positions and its offsets by then.
 * </ul>
 *
 * <p>After either, catching up with the position log waits for the old reader's last transaction,
 * and reads it. No reader comes back: each first becomes its shard's owner, then reads the catalog
 * to its end, and logs nothing unless that catalog lets it run.
 */
record Handovers(SourceServices services) {
  static final Duration RECHECK = Duration.ofMillis(100);

  /** Whether all pipelines that read a source before it came to a place have stopped. */
  boolean isOver(long sourceId, Place place, Catalog catalog, Deadline deadline) {
    return catalog.logs().moves().of(sourceId).stream()
        .allMatch(
            left -> left.from().equals(place) || hasStopped(left.from(), left.version(), deadline));
  }

  /** Returns once no pipeline reads a source that the latest catalog has paused or dropped. */
  void awaitStopped(Source source, Deadline deadline) {
    Catalog catalog = services.catalog().latest();
    Place place =
        catalog.findOwner(source.id()).flatMap(table -> placeIn(table, source.id())).orElse(null);
    while (place != null
        && !(hasStopped(place, catalog.version(), deadline)
            && isOver(source.id(), place, catalog, deadline))) {
      deadline.check();
      Waits.beforeRetry(RECHECK, deadline);
    }
  }

  private static Optional<Place> placeIn(Table table, long sourceId) {
    return table.sources().stream()
        .filter(each -> each.id() == sourceId)
        .findAny()
        .map(each -> Place.of(table, each));
  }

  private boolean hasStopped(Place place, long version, Deadline deadline) {
    return (place.isShared() && hasAdopted(place, version)) || !hasMembers(place, deadline);
  }

  private boolean hasAdopted(Place place, long version) {
    return IntStream.range(0, place.shards())
        .mapToObj(shard -> services.positions().markOf(new ShardMark.Key(place.pool(), shard)))
        .allMatch(mark -> mark.catalogVersion() >= version);
  }

  private boolean hasMembers(Place place, Deadline deadline) {
    String group = services.names().application(PipelineId.of(place));
    return Waits.forKafkaUnless(
            GroupIdNotFoundException.class,
            services.kafka().admin().describeConsumerGroups(List.of(group)).all(),
            "list the members of " + group,
            deadline)
        .filter(groups -> groups.values().stream().anyMatch(found -> !found.members().isEmpty()))
        .isPresent();
  }
}
