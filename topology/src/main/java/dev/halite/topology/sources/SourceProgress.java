package dev.halite.topology.sources;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.halite.config.catalog.SourceMoves.Place;
import dev.halite.config.catalog.Table;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.limits.Deadline;
import dev.halite.config.sources.Source;
import dev.halite.topology.catalog.CatalogLog;
import dev.halite.topology.kafka.PipelineId;
import dev.halite.topology.streams.Pipelines;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongSupplier;
import org.apache.kafka.clients.admin.OffsetSpec;

/**
 * Compares the sources' positions with their topics, and waits for them on behalf of {@code fresh}.
 */
final class SourceProgress {
  /** How often a wait checks that its source and topic are still the same. */
  private static final Duration RECHECK = Duration.ofMillis(250);

  /** With less time left, Kafka is not called: its timeout would hide the cause of the wait. */
  private static final Duration CALL_LIMIT = Duration.ofSeconds(1);

  private final CatalogLog catalog;
  private final PositionLog positions;
  private final UserTopics topics;
  private final Pipelines pipelines;

  SourceProgress(
      CatalogLog catalog, PositionLog positions, UserTopics topics, Pipelines pipelines) {
    this.catalog = catalog;
    this.positions = positions;
    this.topics = topics;
    this.pipelines = pipelines;
  }

  Optional<String> obstacleOf(Source source) {
    return positions.allOf(source).stream()
        .map(SourcePosition::obstacle)
        .filter(obstacle -> !obstacle.isEmpty())
        .findAny()
        .map(obstacle -> obstacle + " The source keeps trying, and skips nothing.");
  }

  /**
   * Returns true once the source has handled every record now in its topic; a missing topic has
   * none. If the source is paused first, throws if {@code strict}, and otherwise returns false.
   */
  @CanIgnoreReturnValue
  boolean awaitDrained(Table table, Source source, boolean strict, Deadline deadline) {
    Optional<UserTopic> topic = topics.describe(source.options().topic(), deadline);
    if (topic.isEmpty()) {
      return true;
    }
    LongSupplier lag = lagOf(source, topic.get(), deadline);
    Deadline halfway = Deadline.after(deadline.remaining().dividedBy(2));
    while (!positions.await(() -> lag.getAsLong() == 0, deadline.atMost(RECHECK))) {
      Source now =
          catalog
              .latest()
              .findTable(table.id())
              .flatMap(latest -> latest.findSourceByLineage(source.lineage().id()))
              .orElse(null);
      if (now == null) {
        return true;
      } else if (now.id() != source.id()) {
        return awaitDrained(table, now, strict, deadline);
      } else if (now.pauseReason() != null) {
        positions.catchUp(deadline);
        if (!strict) {
          return lag.getAsLong() == 0;
        }
        requireNoLag(now, lag.getAsLong());
      } else if (!strict && halfway.hasPassed() && obstacleOf(now).isPresent()) {
        return false;
      } else if (deadline.hasPassed()) {
        throw tooSlow(table, now, lag.getAsLong());
      } else if (isReplaced(topic.get(), now, deadline)) {
        return awaitDrained(table, now, strict, deadline);
      }
    }

    return true;
  }

  /** As {@link dev.halite.plan.backend.Sources#isHeld}. */
  boolean isHeld(Source source, String obstacle, Deadline deadline) {
    UserTopic topic = topics.describe(source.options().topic(), deadline).orElse(null);
    if (topic == null) {
      return true;
    }
    Map<Integer, Long> starts = topics.offsets(topic, OffsetSpec.earliest(), deadline);
    Map<Integer, Long> ends = topics.offsets(topic, OffsetSpec.latest(), deadline);
    positions.catchUp(deadline);
    return ends.keySet().stream()
        .allMatch(
            partition ->
                positions
                            .nextOffset(source, topic.id(), partition)
                            .orElse(starts.getOrDefault(partition, 0L))
                        >= ends.getOrDefault(partition, 0L)
                    || positions
                        .find(source, partition)
                        .filter(position -> position.obstacle().equals(obstacle))
                        .isPresent());
  }

  private boolean isReplaced(UserTopic topic, Source source, Deadline deadline) {
    return deadline.remaining().compareTo(CALL_LIMIT) > 0
        && !topics
            .describe(source.options().topic(), deadline)
            .map(UserTopic::id)
            .equals(Optional.of(topic.id()));
  }

  private static void requireNoLag(Source paused, long lag) {
    if (lag > 0) {
      throw ErrorCode.UNAVAILABLE
          .error(
              "A fresh read is not possible while source %s is paused with %d offsets of %s unread."
                  + " Resume it, or read without fresh.",
              paused.name(), lag, paused.options().topic())
          .causedBySource("Its message: " + paused.pauseReason());
    }
  }

  /** Why the source's pipeline, or its readers in a pool, fail on this node. */
  Optional<String> failureOf(Table table, Source source) {
    Place place = Place.of(table, source);
    return pipelines
        .lastFailure(PipelineId.of(place))
        .or(
            () ->
                pipelines
                    .find(PipelineId.of(place))
                    .filter(pipeline -> place.isShared())
                    .flatMap(pipeline -> new PooledSources(pipeline).of(source).failure()));
  }

  private HaliteException tooSlow(Table table, Source source, long lag) {
    HaliteException behind =
        ErrorCode.TIMEOUT.error(
            "Source %s still has %d offsets of %s to read, so the table is not fresh yet.",
            source.name(), lag, source.options().topic());
    return failureOf(table, source)
        .or(() -> obstacleOf(source))
        .map(behind::causedBySource)
        .orElseGet(
            () ->
                ErrorCode.TIMEOUT.error(
                    "%s It is catching up, or waits for a producer's open transaction. Raise"
                        + " timeoutMs, or read without fresh.",
                    behind.getMessage()));
  }

  /** Returns a supplier of the source's lag behind the high watermarks as they are now. */
  private LongSupplier lagOf(Source source, UserTopic topic, Deadline deadline) {
    Map<Integer, Long> ends = topics.offsets(topic, OffsetSpec.latest(), deadline);
    boolean begun =
        ends.entrySet().stream()
            .allMatch(
                end ->
                    end.getValue() == 0
                        || positions.nextOffset(source, topic.id(), end.getKey()).isPresent());
    Map<Integer, Long> starts =
        begun ? Map.of() : topics.offsets(topic, OffsetSpec.earliest(), deadline);
    return () -> lagBehind(ends, starts, source, topic);
  }

  /** {@code starts} are needed only for partitions without a position. */
  long lagBehind(
      Map<Integer, Long> ends, Map<Integer, Long> starts, Source source, UserTopic topic) {
    long lag = 0;
    for (Map.Entry<Integer, Long> end : ends.entrySet()) {
      long start = starts.getOrDefault(end.getKey(), 0L);
      long next = positions.nextOffset(source, topic.id(), end.getKey()).orElse(start);
      lag += Math.max(0, end.getValue() - next);
    }
    return lag;
  }
}
