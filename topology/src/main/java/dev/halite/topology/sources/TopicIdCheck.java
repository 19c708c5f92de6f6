package dev.halite.topology.sources;

import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.limits.Deadline;
import dev.halite.topology.kafka.TopicIds;
import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Confirms that a topic is still the one that a pipeline was started for. A consumer follows a
 * topic that is created again without a sign, and rows of the new topic must not get the old one's
 * ids. One call to Kafka serves all partitions that commit together. Thread-safe.
 */
final class TopicIdCheck {
  private static final Logger LOG = LoggerFactory.getLogger(TopicIdCheck.class);

  /** Short, since the calling task's transaction is open. */
  private static final Duration LIMIT = Duration.ofSeconds(3);

  private final UserTopics topics;
  private final UserTopic topic;
  private long askedAt = System.nanoTime();

  TopicIdCheck(UserTopics topics, UserTopic topic) {
    this.topics = topics;
    this.topic = topic;
  }

  /**
   * Throws UNAVAILABLE if the topic had been replaced by this {@link System#nanoTime}. If Kafka
   * does not answer, it counts as unchanged.
   */
  synchronized void requireUnchangedAt(long nanos) {
    if (askedAt - nanos > 0) {
      return;
    }
    long now = System.nanoTime();
    if (isReplaced()) {
      throw ErrorCode.UNAVAILABLE.error(
          "Topic %s has been created again. Its source starts anew.", topic.name());
    }
    askedAt = now;
  }

  private boolean isReplaced() {
    try {
      return topics
          .describe(topic.name(), Deadline.after(LIMIT))
          .filter(found -> TopicIds.differ(found.id(), topic.id()))
          .isPresent();
    } catch (HaliteException unanswered) {
      LOG.debug(unanswered.getMessage());
      return false;
    }
  }
}
