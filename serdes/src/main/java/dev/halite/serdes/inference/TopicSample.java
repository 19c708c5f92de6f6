package dev.halite.serdes.inference;

import dev.halite.serdes.events.Event;
import java.util.List;

/** Some records of a topic, from the start and the end of each partition. */
public record TopicSample(Cleanup cleanup, List<SampledRecord> records) {
  public static final TopicSample OF_MISSING_TOPIC = new TopicSample(Cleanup.NO_TOPIC, List.of());

  /** A record with its place. */
  public record SampledRecord(int partition, long offset, Event event) {}

  /** How the topic removes old records. */
  public enum Cleanup {
    DELETE,
    COMPACT,
    /** This node may not read the topic's settings. */
    UNKNOWN,
    NO_TOPIC
  }
}
