package dev.halite.topology.kafka;

import com.google.common.collect.Maps;
import dev.halite.config.errors.ErrorCode;
import dev.halite.serdes.mutations.RecordLimits;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.kafka.common.config.TopicConfig;
import org.jspecify.annotations.Nullable;

/**
 * The topic settings that a Kafka cluster allows. Managed clusters cap the size of a record, and
 * forbid changes to some settings.
 *
 * @param recordBytes the largest record on our topics
 * @param refused the preferred settings that the cluster does not take, with their values
 */
record TopicPolicy(int recordBytes, Set<Map.Entry<String, String>> refused) {
  private static final int LEAST_RECORD_BYTES = 2 << 20;

  /** Asks a cluster whether it would create a topic. */
  interface Trial {
    /** Returns the cluster's reason for refusing these settings; empty if it accepts them. */
    Optional<String> refusalOf(Map<String, String> settings);
  }

  /** Probes a cluster's policy. One that allows everything is asked once for each kind of topic. */
  static TopicPolicy of(Trial cluster, int replicas) {
    TopicPolicy open = new TopicPolicy(RecordLimits.MOST_RECORD_BYTES, Set.of());
    if (Stream.of(TopicKind.values())
        .allMatch(kind -> cluster.refusalOf(open.settingsOf(kind, replicas)).isEmpty())) {
      return open;
    }
    int recordBytes = largestRecord(cluster);
    Set<Map.Entry<String, String>> refused = new HashSet<>();
    Set<Map.Entry<String, String>> tried = new HashSet<>();
    for (TopicKind kind : TopicKind.values()) {
      for (Map.Entry<String, String> setting : kind.preferred(replicas).entrySet()) {
        Map<String, String> settings = requiredSettings(kind, recordBytes);
        settings.put(setting.getKey(), setting.getValue());
        if (tried.add(setting) && cluster.refusalOf(settings).isPresent()) {
          refused.add(setting);
        }
      }
    }
    return new TopicPolicy(recordBytes, Set.copyOf(refused));
  }

  /** The settings of a new topic. */
  Map<String, String> settingsOf(TopicKind kind, int replicas) {
    Map<String, String> settings = requiredSettings(kind, recordBytes);
    settings.putAll(Maps.filterEntries(kind.preferred(replicas), each -> !refused.contains(each)));
    return settings;
  }

  /**
   * Returns the settings to change on an existing topic so that it cannot lose records. A setting
   * is left alone if it is safer than ours, only affects speed, or is not reported by the broker.
   */
  Map<String, String> correctionsOf(TopicKind kind, int replicas, Map<String, String> found) {
    Map<String, String> wanted = settingsOf(kind, replicas);
    wanted.put(
        TopicConfig.MIN_IN_SYNC_REPLICAS_CONFIG, String.valueOf(Brokers.leastInSync(replicas)));
    wanted
        .entrySet()
        .removeIf(each -> isGoodEnough(each.getKey(), each.getValue(), found.get(each.getKey())));
    return new TreeMap<>(wanted);
  }

  private static boolean isGoodEnough(String name, String wanted, @Nullable String found) {
    return found == null
        || switch (name) {
          case TopicConfig.SEGMENT_BYTES_CONFIG,
              TopicConfig.SEGMENT_MS_CONFIG,
              TopicConfig.SEGMENT_INDEX_BYTES_CONFIG,
              TopicConfig.MAX_COMPACTION_LAG_MS_CONFIG ->
              true;
          case TopicConfig.MAX_MESSAGE_BYTES_CONFIG,
              TopicConfig.MIN_IN_SYNC_REPLICAS_CONFIG,
              TopicConfig.MIN_COMPACTION_LAG_MS_CONFIG,
              TopicConfig.DELETE_RETENTION_MS_CONFIG ->
              Long.parseLong(found) >= Long.parseLong(wanted);
          default -> found.equals(wanted);
        };
  }

  private static int largestRecord(Trial cluster) {
    for (int bytes = RecordLimits.MOST_RECORD_BYTES; ; bytes /= 2) {
      Map<String, String> settings = requiredSettings(TopicKind.KEPT, bytes);
      Optional<String> refusal = cluster.refusalOf(settings);
      if (refusal.isEmpty()) {
        return bytes;
      } else if (bytes <= LEAST_RECORD_BYTES) {
        throw ErrorCode.UNAVAILABLE.error(
            "Kafka refuses a topic with %s, the least that Halite needs: %s Have the cluster's"
                + " policy allow it.",
            new TreeMap<>(settings), refusal.get());
      }
    }
  }

  private static Map<String, String> requiredSettings(TopicKind kind, int recordBytes) {
    Map<String, String> settings = new HashMap<>(kind.required());
    settings.put(TopicConfig.MAX_MESSAGE_BYTES_CONFIG, String.valueOf(recordBytes));
    return settings;
  }
}
