package dev.halite.topology.sources;

import com.google.common.collect.Comparators;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Detects that compaction may have removed a tombstone before a partition's reader reached it. That
 * can happen only if an unread record is older than the topic's {@code delete.retention.ms}.
 */
final class CompactionWatch {
  private static final Duration SHORTEST_PERIOD = Duration.ofMillis(500);
  private static final Duration LONGEST_PERIOD = Duration.ofMinutes(10);
  private static final int CHECKS_PER_RETENTION = 20;

  /** A lag below this is ignored whatever the retention, as a running reader always lags a bit. */
  private static final Duration LEAST_LAG = Duration.ofMinutes(1);

  private final TopicPartition partition;
  private final SourceServices services;
  private @Nullable Duration tombstoneLife;
  private long caughtUpAt;
  private final boolean exceededWhileStopped;

  /** An end offset that the reader has yet to reach, or -1, and when that end was seen. */
  private long awaitedEnd = -1;

  private long awaitedSince;

  private @Nullable CompletableFuture<PartitionExtent> requested;

  /** {@code caughtUpAt} is as in the logged position, or 0 if there is none. */
  CompactionWatch(
      TopicPartition partition,
      long nextOffset,
      long caughtUpAt,
      PartitionExtent extent,
      SourceServices services) {
    this.partition = partition;
    this.services = services;
    this.caughtUpAt = caughtUpAt == 0 ? services.clock().millis() : caughtUpAt;
    compare(nextOffset, extent);
    exceededWhileStopped = caughtUpAt != 0 && awaitedEnd >= 0 && isBehindBy(Duration.ZERO);
  }

  long caughtUpAt() {
    return caughtUpAt;
  }

  /** How often to {@link #check}. */
  Duration period() {
    return tombstoneLife == null
        ? LONGEST_PERIOD
        : Comparators.max(
            SHORTEST_PERIOD,
            Comparators.min(LONGEST_PERIOD, tombstoneLife.dividedBy(CHECKS_PER_RETENTION)));
  }

  /** Uses the answer to the last check's question, and asks anew. It never waits for Kafka. */
  void check(long nextOffset) {
    if (requested != null && requested.isDone() && !requested.isCompletedExceptionally()) {
      compare(nextOffset, requested.join());
    }
    if (requested == null || requested.isDone()) {
      requested = services.extents().request(partition);
    }
  }

  /** Notes that a record has been handled. Later records are taken to be no older. */
  void passed(long offset, long time) {
    caughtUpAt = Math.max(caughtUpAt, time);
    if (awaitedEnd >= 0 && offset + 1 >= awaitedEnd) {
      caughtUpAt = Math.max(caughtUpAt, awaitedSince);
      awaitedEnd = -1;
    }
  }

  /**
   * Returns the topic's tombstone retention if tombstones may have been removed unread, else null.
   *
   * @param afterGap whether offsets are missing before the current record
   */
  @Nullable Duration exceededRetention(boolean afterGap) {
    return exceededWhileStopped || (afterGap && isBehindBy(LEAST_LAG)) ? tombstoneLife : null;
  }

  private boolean isBehindBy(Duration least) {
    return tombstoneLife != null
        && services.clock().millis() - caughtUpAt
            > Comparators.max(tombstoneLife, least).toMillis();
  }

  private void compare(long nextOffset, PartitionExtent extent) {
    tombstoneLife = extent.tombstoneLife();
    if (nextOffset >= extent.end()) {
      caughtUpAt = Math.max(caughtUpAt, extent.time());
    } else if (awaitedEnd < 0) {
      awaitedEnd = extent.end();
      awaitedSince = extent.time();
    }
  }
}
