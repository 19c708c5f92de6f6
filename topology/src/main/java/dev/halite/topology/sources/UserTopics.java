package dev.halite.topology.sources;

import com.google.common.base.Throwables;
import com.google.common.collect.Maps;
import dev.halite.config.limits.Deadline;
import dev.halite.serdes.inference.TopicSample;
import dev.halite.topology.kafka.Waits;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/** Asks Kafka about users' topics. No call here creates one, whatever the brokers' settings. */
final class UserTopics {
  private final Admin admin;

  UserTopics(Admin admin) {
    this.admin = admin;
  }

  /** Empty if the topic does not exist. */
  Optional<UserTopic> describe(String name, Deadline deadline) {
    return Waits.forKafka(describe(name), "describe the topic " + name, deadline);
  }

  CompletableFuture<Optional<UserTopic>> describe(String name) {
    return admin
        .describeTopics(List.of(name))
        .allTopicNames()
        .toCompletionStage()
        .toCompletableFuture()
        .thenApply(
            found ->
                found.values().stream()
                    .map(topic -> new UserTopic(name, topic.topicId(), topic.partitions().size()))
                    .findAny())
        .exceptionallyCompose(
            failure ->
                Throwables.getRootCause(failure) instanceof UnknownTopicOrPartitionException
                    ? CompletableFuture.completedFuture(Optional.empty())
                    : CompletableFuture.failedFuture(failure));
  }

  /**
   * How long a topic keeps its tombstones; empty if it is not compacted, or if this node may not
   * ask.
   */
  Optional<Duration> tombstoneLife(String name, Deadline deadline) {
    return settings(name, deadline)
        .filter(UserTopics::isCompacted)
        .flatMap(config -> valueOf(config, TopicConfig.DELETE_RETENTION_MS_CONFIG))
        .map(millis -> Duration.ofMillis(Long.parseLong(millis)));
  }

  TopicSample.Cleanup cleanup(String name, Deadline deadline) {
    return settings(name, deadline)
        .map(
            config ->
                isCompacted(config) ? TopicSample.Cleanup.COMPACT : TopicSample.Cleanup.DELETE)
        .orElse(TopicSample.Cleanup.UNKNOWN);
  }

  /** Empty if this node may not ask. */
  private Optional<Config> settings(String name, Deadline deadline) {
    ConfigResource topic = new ConfigResource(ConfigResource.Type.TOPIC, name);
    return Waits.forKafkaUnless(
            AuthorizationException.class,
            admin.describeConfigs(List.of(topic)).all(),
            "give the settings of " + name,
            deadline)
        .map(found -> found.get(topic));
  }

  private static boolean isCompacted(Config config) {
    return valueOf(config, TopicConfig.CLEANUP_POLICY_CONFIG)
        .filter(policy -> policy.contains(TopicConfig.CLEANUP_POLICY_COMPACT))
        .isPresent();
  }

  private static Optional<String> valueOf(Config config, String name) {
    return Optional.ofNullable(config.get(name)).map(ConfigEntry::value);
  }

  /** An offset for each partition. The latest is the high watermark; -1 means none. */
  Map<Integer, Long> offsets(UserTopic topic, OffsetSpec which, Deadline deadline) {
    Map<Integer, Long> offsets = new HashMap<>();
    Waits.forKafka(
            admin.listOffsets(Maps.toMap(topic.partitions(), partition -> which)).all(),
            "list the offsets of " + topic.name(),
            deadline)
        .forEach((partition, found) -> offsets.put(partition.partition(), found.offset()));
    return offsets;
  }
}
