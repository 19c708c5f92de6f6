package dev.halite.topology.kafka;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Ints;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.limits.Deadline;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.errors.UnsupportedVersionException;

/**
 * How many brokers a Kafka cluster has, and so how many replicas a new topic gets.
 *
 * @param known the number of brokers, including those that are down
 */
record Brokers(int up, int known) {
  private static final int USUAL_REPLICAS = 3;

  /**
   * Kafka lists brokers that are down only from version 4.0 on. With any version, the replicas of
   * an existing topic give a lower bound on the number of brokers.
   */
  static Brokers count(Admin admin, String sampleTopic, Deadline deadline) {
    KafkaFuture<Collection<org.apache.kafka.common.Node>> up = admin.describeCluster().nodes();
    int registered =
        Waits.forKafkaUnless(
                UnsupportedVersionException.class,
                admin
                    .describeCluster(new DescribeClusterOptions().includeFencedBrokers(true))
                    .nodes(),
                "list its brokers",
                deadline)
            .map(Collection::size)
            .orElse(0);
    int ofSample =
        Waits.forKafkaUnless(
                UnknownTopicOrPartitionException.class,
                admin.describeTopics(List.of(sampleTopic)).allTopicNames(),
                "describe the topic " + sampleTopic,
                deadline)
            .map(found -> replicasOf(requireNonNull(found.get(sampleTopic))))
            .orElse(0);
    int live = Waits.forKafka(up, "list its brokers", deadline).size();
    return new Brokers(live, Ints.max(live, registered, ofSample));
  }

  static int replicasOf(TopicDescription topic) {
    return topic.partitions().stream().mapToInt(each -> each.replicas().size()).min().orElse(0);
  }

  /** Returns {@code min.insync.replicas}: 2, unless losing one broker would then stop writes. */
  static int leastInSync(int replicas) {
    return replicas >= USUAL_REPLICAS ? 2 : 1;
  }

  /** Returns the user's replication factor; by default 3, or the size of a smaller cluster. */
  int replicas(Optional<Integer> chosen) {
    return chosen.orElse(Math.min(USUAL_REPLICAS, known));
  }

  void requireUp(int replicas, String topic) {
    if (up < replicas) {
      throw ErrorCode.UNAVAILABLE.error(
          "The topic %s needs %d replicas, and the number of brokers that are up is %d. Start the"
              + " others, or set a lower replication.factor.",
          topic, replicas, up);
    }
  }
}
