package dev.halite.topology.sources;

import dev.halite.topology.kafka.TopicIds;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Does the work of a {@link TopicIdCheck} for all inboxes of a thread, before their records are
 * read and without waiting. One call to Kafka serves them all.
 */
final class PooledTopicIds {
  private static final Duration SPACING = Duration.ofMillis(20);

  /** If Kafka does not answer in this time, a topic counts as unchanged. */
  private static final Duration LIMIT = Duration.ofSeconds(3);

  private final UserTopics topics;
  private final Map<Inbox, CompletableFuture<Optional<UserTopic>>> asked = new HashMap<>();
  private long askedAt = System.nanoTime();

  PooledTopicIds(UserTopics topics) {
    this.topics = topics;
  }

  /** Passes on the answers that have come, and asks for the inboxes that wait. */
  void confirm(List<Inbox> inboxes) {
    long waited = System.nanoTime() - askedAt;
    asked
        .entrySet()
        .removeIf(
            each ->
                (each.getValue().isDone() || waited > LIMIT.toNanos())
                    && passOn(each.getKey(), each.getValue()));
    if (asked.isEmpty() && waited > SPACING.toNanos()) {
      List<Inbox> waiting = inboxes.stream().filter(Inbox::awaitsConfirmation).toList();
      if (!waiting.isEmpty()) {
        askedAt = System.nanoTime();
        Function<String, CompletableFuture<Optional<UserTopic>>> answers =
            topics.describe(
                waiting.stream().map(PooledTopicIds::nameOf).collect(Collectors.toSet()));
        waiting.forEach(inbox -> asked.put(inbox, answers.apply(nameOf(inbox))));
      }
    }
  }

  private boolean passOn(Inbox inbox, CompletableFuture<Optional<UserTopic>> answer) {
    Optional<UserTopic> found =
        answer.exceptionally(failure -> Optional.empty()).getNow(Optional.empty());
    if (found
        .filter(topic -> TopicIds.differ(topic.id(), inbox.partition().topic().id()))
        .isPresent()) {
      inbox.replace();
    } else {
      inbox.confirm(askedAt);
    }
    return true;
  }

  private static String nameOf(Inbox inbox) {
    return inbox.partition().topic().name();
  }
}
