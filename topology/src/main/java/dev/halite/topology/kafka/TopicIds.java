package dev.halite.topology.kafka;

import org.apache.kafka.common.Uuid;

/** Compares the ids of topics. A broker without topic ids reports zero, which means unknown. */
public final class TopicIds {
  private TopicIds() {}

  /** Whether two ids seen for one topic name prove that the topic was recreated. */
  public static boolean differ(Uuid one, Uuid other) {
    return !one.equals(other) && !one.equals(Uuid.ZERO_UUID) && !other.equals(Uuid.ZERO_UUID);
  }
}
