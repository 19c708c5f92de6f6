package dev.halite.topology.sources;

import com.google.common.collect.Comparators;
import com.google.common.collect.Sets;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.limits.Deadline;
import dev.halite.topology.kafka.Waits;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Caches the descriptions of the sources' topics. One thread refreshes it; any may read it. */
final class TopicWatch {
  private static final Logger LOG = LoggerFactory.getLogger(TopicWatch.class);
  private static final Duration ANSWER_LIMIT = Duration.ofSeconds(5);

  /** How often an existing topic is described again. A missing topic is tried at every refresh. */
  private static final Duration RECHECK = Duration.ofSeconds(1);

  /** Many topics are described less often, so that the work per second has a limit. */
  private static final Duration RECHECK_PER_TOPIC = Duration.ofMillis(10);

  private final UserTopics topics;
  private volatile Map<String, UserTopic> existing = Map.of();
  private Deadline recheck = Deadline.after(Duration.ZERO);

  TopicWatch(UserTopics topics) {
    this.topics = topics;
  }

  /** The topics that exist, by name. The same map is returned until one of them changes. */
  Map<String, UserTopic> existing() {
    return existing;
  }

  /**
   * Returns whether any topic has changed. If Kafka does not answer, a topic counts as unchanged.
   */
  boolean refresh(Set<String> names) {
    Map<String, UserTopic> found = new HashMap<>(existing);
    found.keySet().retainAll(names);
    boolean all = recheck.hasPassed();
    if (all) {
      recheck =
          Deadline.after(Comparators.max(RECHECK, RECHECK_PER_TOPIC.multipliedBy(names.size())));
    }
    Set<String> asked = all ? names : Set.copyOf(Sets.difference(names, found.keySet()));
    if (!asked.isEmpty()) {
      Deadline deadline = Deadline.after(ANSWER_LIMIT);
      Function<String, CompletableFuture<Optional<UserTopic>>> answers = topics.describe(asked);
      for (String name : asked) {
        try {
          Waits.forKafka(answers.apply(name), "describe the topic " + name, deadline)
              .ifPresentOrElse(topic -> found.put(name, topic), () -> found.remove(name));
        } catch (HaliteException unanswered) {
          LOG.debug(unanswered.getMessage());
        }
      }
    }
    if (found.equals(existing)) {
      return false;
    }
    existing = Map.copyOf(found);
    return true;
  }
}
