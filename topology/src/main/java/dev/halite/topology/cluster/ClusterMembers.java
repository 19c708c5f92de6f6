package dev.halite.topology.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.halite.config.limits.Deadline;
import dev.halite.topology.kafka.KafkaClients;
import dev.halite.topology.kafka.Waits;
import dev.halite.topology.streams.StreamsSettings;
import java.net.URI;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.WakeupException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Tracks the live nodes through a consumer group. Each node joins with its URL as its client id,
 * and reads no records.
 */
public final class ClusterMembers implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(ClusterMembers.class);
  private static final Duration POLL = Duration.ofSeconds(5);

  private final KafkaClients kafka;
  private final StreamsSettings settings;
  private final KafkaConsumer<byte[], byte[]> consumer;
  private final Thread poller = new Thread(this::stayInGroup, "halite-members");
  private final CompletableFuture<Boolean> joined = new CompletableFuture<>();

  public ClusterMembers(KafkaClients kafka, StreamsSettings settings) {
    this.kafka = kafka;
    this.settings = settings;
    Map<String, Object> config = new HashMap<>(settings.membership());
    config.put(ConsumerConfig.GROUP_ID_CONFIG, settings.names().nodes());
    config.put(
        ConsumerConfig.CLIENT_ID_CONFIG, URLEncoder.encode(settings.self().toString(), UTF_8));
    this.consumer = kafka.newConsumer(config);
  }

  /** Returns once this node is a member. */
  public void join(Deadline deadline) {
    consumer.subscribe(
        List.of(settings.names().catalog()),
        new ConsumerRebalanceListener() {
          @Override
          public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
            consumer.pause(partitions);
            joined.complete(true);
          }

          @Override
          public void onPartitionsRevoked(Collection<TopicPartition> partitions) {}
        });
    poller.start();
    Waits.forKafka(joined, "let this node join the group " + settings.names().nodes(), deadline);
  }

  /** The URLs of the live nodes, this one included, in order. */
  public Set<URI> live(Deadline deadline) {
    String group = settings.names().nodes();
    Set<URI> nodes = new TreeSet<>(Set.of(settings.self()));
    Waits.forKafka(
            kafka.admin().describeConsumerGroups(List.of(group)).all(),
            "list the members of the group " + group,
            deadline)
        .values()
        .forEach(
            found ->
                found
                    .members()
                    .forEach(
                        member ->
                            nodes.add(URI.create(URLDecoder.decode(member.clientId(), UTF_8)))));
    return nodes;
  }

  @Override
  public void close() {
    consumer.wakeup();
    Uninterruptibles.joinUninterruptibly(poller);
    consumer.close(
        CloseOptions.timeout(POLL)
            .withGroupMembershipOperation(CloseOptions.GroupMembershipOperation.LEAVE_GROUP));
  }

  private void stayInGroup() {
    while (true) {
      try {
        consumer.poll(POLL);
      } catch (WakeupException e) {
        return;
      } catch (KafkaException e) {
        joined.completeExceptionally(e);
        LOG.warn("Could not stay in the group {}: {}", settings.names().nodes(), e.getMessage());
        Waits.beforeRetry(Duration.ofSeconds(1), Deadline.after(POLL));
      }
    }
  }
}
