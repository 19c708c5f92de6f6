package dev.halite.topology.sources;

import com.google.common.collect.Comparators;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.limits.Deadline;
import java.time.Duration;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Detects that compaction may have removed a tombstone before a partition's reader reached it. That
 * can happen only if an unread record is older than the topic's {@code delete.retention.ms}.
 */
final class CompactionWatch {
  private static final Logger LOG = LoggerFactory.getLogger(CompactionWatch.class);
  private static final Duration CALL_LIMIT = Duration.ofSeconds(3);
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

  /**
   * Throws UNAVAILABLE if Kafka cannot be asked.
   *
   * @param caughtUpAt as in the logged position, or 0 if there is none
   */
  CompactionWatch(
      TopicPartition partition,
      long nextOffset,
      long caughtUpAt,
      SourceServices services,
      Deadline deadline) {
    this.partition = partition;
    this.services = services;
    this.caughtUpAt = caughtUpAt == 0 ? services.clock().millis() : caughtUpAt;
    measure(nextOffset, deadline);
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

  void check(long nextOffset) {
    try {
      measure(nextOffset, Deadline.after(CALL_LIMIT));
    } catch (HaliteException unanswered) {
      LOG.debug(unanswered.getMessage());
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

  private void measure(long nextOffset, Deadline deadline) {
    long now = services.clock().millis();
    tombstoneLife = services.topics().tombstoneLife(partition.topic(), deadline).orElse(null);
    long end = services.kafka().endOffset(partition, deadline);
    if (nextOffset >= end) {
      caughtUpAt = now;
    } else if (awaitedEnd < 0) {
      awaitedEnd = end;
      awaitedSince = now;
    }
  }
}
