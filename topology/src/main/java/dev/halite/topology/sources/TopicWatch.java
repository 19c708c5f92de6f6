package dev.halite.topology.sources;

import com.google.common.collect.Maps;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.limits.Deadline;
import dev.halite.topology.kafka.Waits;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Caches the descriptions of the sources' topics. One thread refreshes it; any may read it. */
final class TopicWatch {
  private static final Logger LOG = LoggerFactory.getLogger(TopicWatch.class);
  private static final Duration ANSWER_LIMIT = Duration.ofSeconds(5);

  /** How often an existing topic is described again. A missing topic is tried at every refresh. */
  private static final Duration RECHECK = Duration.ofSeconds(1);

  private final UserTopics topics;
  private final Map<String, UserTopic> existing = new ConcurrentHashMap<>();
  private Deadline recheck = Deadline.after(Duration.ZERO);

  TopicWatch(UserTopics topics) {
    this.topics = topics;
  }

  Optional<UserTopic> find(String name) {
    return Optional.ofNullable(existing.get(name));
  }

  /**
   * Returns whether any topic has changed. If Kafka does not answer, a topic counts as unchanged.
   */
  boolean refresh(Set<String> names) {
    Map<String, UserTopic> before = Map.copyOf(existing);
    existing.keySet().retainAll(names);
    boolean all = recheck.hasPassed();
    if (all) {
      recheck = Deadline.after(RECHECK);
    }
    Deadline deadline = Deadline.after(ANSWER_LIMIT);
    Maps.toMap(
            names.stream().filter(name -> all || !existing.containsKey(name)).toList(),
            topics::describe)
        .forEach(
            (name, answer) -> {
              try {
                Waits.forKafka(answer, "describe the topic " + name, deadline)
                    .ifPresentOrElse(
                        topic -> existing.put(name, topic), () -> existing.remove(name));
              } catch (HaliteException unanswered) {
                LOG.debug(unanswered.getMessage());
              }
            });
    return !existing.equals(before);
  }
}
