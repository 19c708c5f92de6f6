package dev.halite.topology.sources;

import com.google.common.collect.Maps;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.limits.Deadline;
import dev.halite.plan.backend.Sources;
import dev.halite.topology.kafka.TopicNames;
import dev.halite.topology.kafka.Waits;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.ListOffsetsResult;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jspecify.annotations.Nullable;

/** Lists users' topics with their sizes, in a few calls to Kafka however many there are. */
record TopicListing(Admin admin, TopicNames names) {
  /** A partition without a leader would keep the whole listing waiting. */
  private static final int OFFSETS_LIMIT_MILLIS = 5000;

  /** The registry of {@code halite dev} keeps its schemas under this prefix. */
  private static final String OWN_PREFIX = "_halite";

  List<Sources.TopicSummary> list(Predicate<String> visible, Deadline deadline) {
    List<String> chosen =
        Waits.forKafka(admin.listTopics().names(), "list the topics", deadline).stream()
            .filter(
                name -> !names.isOwn(name) && !name.startsWith(OWN_PREFIX) && visible.test(name))
            .toList();
    Map<String, List<TopicPartition>> partitions = new TreeMap<>();
    admin
        .describeTopics(chosen)
        .topicNameValues()
        .forEach(
            (name, answer) ->
                Waits.forKafkaUnless(
                        UnknownTopicOrPartitionException.class,
                        answer,
                        "describe the topic " + name,
                        deadline)
                    .ifPresent(
                        topic ->
                            partitions.put(
                                name,
                                new UserTopic(name, topic.topicId(), topic.partitions().size())
                                    .partitions())));
    List<TopicPartition> all = partitions.values().stream().flatMap(List::stream).toList();
    ListOffsetsResult starts = offsets(all, OffsetSpec.earliest());
    ListOffsetsResult ends = offsets(all, OffsetSpec.latest());
    return partitions.entrySet().stream()
        .map(
            topic ->
                new Sources.TopicSummary(
                    topic.getKey(),
                    topic.getValue().size(),
                    recordsIn(topic.getValue(), starts, ends, deadline)))
        .toList();
  }

  private ListOffsetsResult offsets(List<TopicPartition> partitions, OffsetSpec which) {
    return admin.listOffsets(
        Maps.toMap(partitions, partition -> which),
        new ListOffsetsOptions().timeoutMs(OFFSETS_LIMIT_MILLIS));
  }

  private static @Nullable Long recordsIn(
      List<TopicPartition> partitions,
      ListOffsetsResult starts,
      ListOffsetsResult ends,
      Deadline deadline) {
    long records = 0;
    try {
      for (TopicPartition partition : partitions) {
        String action = "list the offsets of " + partition;
        records +=
            Waits.forKafka(ends.partitionResult(partition), action, deadline).offset()
                - Waits.forKafka(starts.partitionResult(partition), action, deadline).offset();
      }
    } catch (HaliteException unanswered) {
      deadline.check();
      return null;
    }
    return Math.max(0, records);
  }
}
