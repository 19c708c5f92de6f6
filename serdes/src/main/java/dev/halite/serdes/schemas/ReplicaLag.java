package dev.halite.serdes.schemas;

import com.google.common.cache.CacheBuilder;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Map;

/**
 * Decides whether a record waits for a schema that the registry does not know. A replica learns of
 * a new schema a moment after the producer does, and until then answers that the schema does not
 * exist. Thread-safe.
 *
 * <p>A schema is awaited for {@link #GRACE}. Once one has failed to appear, the topic is taken to
 * hold bad ids, and a record waits only while it is itself younger than that. So a run of bad ids
 * delays a source no more than a single one does.
 */
final class ReplicaLag {
  static final Duration GRACE = Duration.ofSeconds(10);

  /** How long a topic is taken to hold bad ids after a schema has failed to appear. */
  static final Duration DISTRUST = Duration.ofMinutes(1);

  private static final int MOST_SCHEMAS = 1000;

  private final InstantSource clock;
  private final Map<Object, Long> missingSince =
      CacheBuilder.newBuilder().maximumSize(MOST_SCHEMAS).<Object, Long>build().asMap();
  private long distrustedUntil = Long.MIN_VALUE;

  ReplicaLag(InstantSource clock) {
    this.clock = clock;
  }

  /**
   * Notes that the schema is missing, and returns whether the record should wait for it. The
   * record's time is in epoch milliseconds.
   */
  synchronized boolean shouldWait(Object schemaId, long recordTime) {
    long now = clock.millis();
    long waited = now - missingSince.computeIfAbsent(schemaId, id -> now);
    boolean isYoung = Math.abs(now - recordTime) < GRACE.toMillis();
    if (waited < GRACE.toMillis() && (isYoung || now >= distrustedUntil)) {
      return true;
    }
    distrustedUntil = now + DISTRUST.toMillis();
    return false;
  }
}
