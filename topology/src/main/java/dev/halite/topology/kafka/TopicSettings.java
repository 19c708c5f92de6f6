package dev.halite.topology.kafka;

import static java.util.Objects.requireNonNull;

import dev.halite.config.limits.Deadline;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads and corrects the settings of existing topics. */
record TopicSettings(Admin admin) {
  private static final Logger LOG = LoggerFactory.getLogger(TopicSettings.class);

  /** The settings that the broker reports; none for a topic that does not exist. */
  Map<String, String> of(String topic, Deadline deadline) {
    return read(topic, describe(Set.of(topic)), deadline);
  }

  /**
   * Corrects the settings of the topics that exist, or throws an error that says what to set. Two
   * calls read all the topics.
   */
  void correctSettings(Map<String, TopicKind> topics, TopicPolicy policy, Deadline deadline) {
    Map<ConfigResource, KafkaFuture<Config>> found = describe(topics.keySet());
    admin
        .describeTopics(topics.keySet())
        .topicNameValues()
        .forEach(
            (name, described) ->
                Waits.forKafkaUnless(
                        UnknownTopicOrPartitionException.class,
                        described,
                        "describe the topic " + name,
                        deadline)
                    .map(
                        topic ->
                            policy.correctionsOf(
                                requireNonNull(topics.get(name)),
                                Brokers.replicasOf(topic),
                                read(name, found, deadline)))
                    .filter(corrections -> !corrections.isEmpty())
                    .ifPresent(corrections -> set(name, corrections, deadline)));
  }

  private Map<ConfigResource, KafkaFuture<Config>> describe(Set<String> topics) {
    return admin.describeConfigs(topics.stream().map(TopicSettings::resourceOf).toList()).values();
  }

  private static Map<String, String> read(
      String topic, Map<ConfigResource, KafkaFuture<Config>> answers, Deadline deadline) {
    return Waits.forKafkaUnless(
            UnknownTopicOrPartitionException.class,
            requireNonNull(answers.get(resourceOf(topic))),
            "give the settings of " + topic,
            deadline)
        .stream()
        .flatMap(found -> found.entries().stream())
        .filter(entry -> entry.value() != null)
        .collect(Collectors.toMap(ConfigEntry::name, ConfigEntry::value));
  }

  private static ConfigResource resourceOf(String topic) {
    return new ConfigResource(ConfigResource.Type.TOPIC, topic);
  }

  private void set(String topic, Map<String, String> settings, Deadline deadline) {
    List<AlterConfigOp> changes =
        settings.entrySet().stream()
            .map(
                each ->
                    new AlterConfigOp(
                        new ConfigEntry(each.getKey(), each.getValue()), AlterConfigOp.OpType.SET))
            .toList();
    Waits.forKafkaUnless(
            UnknownTopicOrPartitionException.class,
            admin
                .incrementalAlterConfigs(Map.of(resourceOf(topic), changes))
                .all()
                .thenApply(done -> topic),
            "set " + settings + " on the topic " + topic + ", which could lose records without",
            deadline)
        .ifPresent(
            done ->
                LOG.warn("The topic {} could have lost records, and now has {}", topic, settings));
  }
}
