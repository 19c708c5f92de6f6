package dev.halite.topology.sources;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.halite.config.limits.Deadline;
import dev.halite.serdes.inference.TopicSample;
import dev.halite.topology.kafka.Waits;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.ListOffsetsResult;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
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
    return Waits.forKafka(
        describe(Set.of(name)).apply(name), "describe the topic " + name, deadline);
  }

  /** Describes topics in one call, and gives each one's answer. */
  Function<String, CompletableFuture<Optional<UserTopic>>> describe(Set<String> names) {
    Map<String, KafkaFuture<TopicDescription>> answers =
        admin.describeTopics(names).topicNameValues();
    return name ->
        Waits.unless(UnknownTopicOrPartitionException.class, requireNonNull(answers.get(name)))
            .thenApply(
                found ->
                    found.map(
                        topic -> new UserTopic(name, topic.topicId(), topic.partitions().size())));
  }

  /** Measures partitions in three calls, and gives each one's answer. */
  Function<TopicPartition, CompletableFuture<PartitionExtent>> measure(
      Set<TopicPartition> partitions, long now) {
    Map<ConfigResource, KafkaFuture<Config>> settings =
        admin
            .describeConfigs(
                partitions.stream()
                    .map(each -> resourceOf(each.topic()))
                    .collect(Collectors.toSet()))
            .values();
    ListOffsetsResult starts =
        admin.listOffsets(Maps.toMap(partitions, each -> OffsetSpec.earliest()));
    ListOffsetsResult ends = admin.listOffsets(Maps.toMap(partitions, each -> OffsetSpec.latest()));
    return partition ->
        Waits.unless(
                AuthorizationException.class,
                requireNonNull(settings.get(resourceOf(partition.topic()))))
            .thenCompose(
                config ->
                    starts
                        .partitionResult(partition)
                        .toCompletionStage()
                        .thenCombine(
                            ends.partitionResult(partition).toCompletionStage(),
                            (start, end) ->
                                new PartitionExtent(
                                    now,
                                    start.offset(),
                                    end.offset(),
                                    config.flatMap(UserTopics::tombstoneLife).orElse(null))));
  }

  private static Optional<Duration> tombstoneLife(Config config) {
    return valueOf(config, TopicConfig.DELETE_RETENTION_MS_CONFIG)
        .filter(millis -> isCompacted(config))
        .map(millis -> Duration.ofMillis(Long.parseLong(millis)));
  }

  private static ConfigResource resourceOf(String topic) {
    return new ConfigResource(ConfigResource.Type.TOPIC, topic);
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
    ConfigResource topic = resourceOf(name);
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
    return offsets(List.of(topic), which, deadline).apply(topic);
  }

  /** Lists the offsets of several topics in one call. The result waits for one topic's answer. */
  Function<UserTopic, Map<Integer, Long>> offsets(
      Collection<UserTopic> topics, OffsetSpec which, Deadline deadline) {
    List<TopicPartition> all =
        topics.stream().flatMap(topic -> topic.partitions().stream()).toList();
    ListOffsetsResult answers = admin.listOffsets(Maps.toMap(all, partition -> which));
    return topic -> {
      Map<Integer, Long> offsets = new HashMap<>();
      for (TopicPartition partition : topic.partitions()) {
        offsets.put(
            partition.partition(),
            Waits.forKafka(
                    answers.partitionResult(partition),
                    "list the offsets of " + topic.name(),
                    deadline)
                .offset());
      }
      return offsets;
    };
  }
}
