package dev.halite.topology.kafka;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.common.config.TopicConfig;

/** The purpose of a topic, which decides its settings. */
public enum TopicKind {
  /** A log that only Halite may trim. */
  KEPT,
  /** A log that a store is rebuilt from. */
  COMPACTED,
  /**
   * A compacted log that an index follows. Its recent records stay, since they hold the undos of
   * moves.
   */
  ENTRIES,
  /**
   * A compacted log of a pool. It is compacted daily, so that a dropped tenant's data leaves it.
   */
  POOLED,
  /** A pool's {@link #ENTRIES}, which are compacted daily too. */
  POOLED_ENTRIES,
  /** A compacted log whose uncompacted end every node reads when it starts. */
  POSITIONS;

  /** How long a compacted topic is asked to keep a tombstone. */
  static final Duration TOMBSTONE_LIFE = Duration.ofDays(7);

  /** How long an entry topic is asked to keep every record. */
  public static final Duration COMPACTION_LAG = Duration.ofHours(1);

  /** The settings without which the topic would lose records. */
  public Map<String, String> required() {
    return this == KEPT
        ? Map.of(
            TopicConfig.CLEANUP_POLICY_CONFIG, TopicConfig.CLEANUP_POLICY_DELETE,
            TopicConfig.RETENTION_MS_CONFIG, "-1",
            TopicConfig.RETENTION_BYTES_CONFIG, "-1")
        : Map.of(TopicConfig.CLEANUP_POLICY_CONFIG, TopicConfig.CLEANUP_POLICY_COMPACT);
  }

  /** The settings that a managed cluster may refuse. Small segments let compaction start early. */
  Map<String, String> preferred(int replicas) {
    Map<String, String> settings = new HashMap<>();
    settings.put(
        TopicConfig.SEGMENT_BYTES_CONFIG, String.valueOf((this == POSITIONS ? 4 : 64) << 20));
    settings.put(TopicConfig.SEGMENT_MS_CONFIG, String.valueOf(Duration.ofHours(1).toMillis()));
    settings.put(TopicConfig.SEGMENT_INDEX_BYTES_CONFIG, String.valueOf(256 << 10));
    settings.put(TopicConfig.UNCLEAN_LEADER_ELECTION_ENABLE_CONFIG, "false");
    settings.put(
        TopicConfig.MIN_IN_SYNC_REPLICAS_CONFIG, String.valueOf(Brokers.leastInSync(replicas)));
    if (this != KEPT) {
      settings.put(
          TopicConfig.DELETE_RETENTION_MS_CONFIG, String.valueOf(TOMBSTONE_LIFE.toMillis()));
    }
    if (this == POOLED || this == POOLED_ENTRIES) {
      settings.put(
          TopicConfig.MAX_COMPACTION_LAG_MS_CONFIG, String.valueOf(Duration.ofDays(1).toMillis()));
    }
    if (this == ENTRIES || this == POOLED_ENTRIES) {
      settings.put(
          TopicConfig.MIN_COMPACTION_LAG_MS_CONFIG, String.valueOf(COMPACTION_LAG.toMillis()));
    }
    return settings;
  }
}
