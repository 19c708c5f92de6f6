package dev.halite.topology.sources;

import com.google.common.collect.Comparators;
import com.google.common.collect.Maps;
import com.google.common.primitives.Ints;
import dev.halite.topology.streams.InputConsumer;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.record.TimestampType;

/**
 * The main consumer of one thread of a pool's sources. The topic that it subscribes to is empty,
 * and only makes Streams distribute the shards. It fetches the users' topics on the side, and hands
 * Streams a made-up record for each shard that has work: a <em>turn</em>.
 *
 * <p>Kafka checks a producer's generation in its group only if the transaction commits an offset,
 * and Streams commits one only for a partition of which it has processed a record and knows the
 * next offset. So a shard does nothing before its first turn, and each turn names a next offset.
 */
final class PoolConsumer extends InputConsumer {
  /** A new partition waits this long for the fetch in flight, and a rebalance for a poll to end. */
  private static final Duration LONGEST_WAIT = Duration.ofMillis(250);

  /** How soon a shard is looked at again while it waits for something other than records. */
  private static final Duration RECHECK = Duration.ofMillis(10);

  /** Above this, readers that cannot take their records give them up. */
  private static final long CROWDED_BYTES = 16 << 20;

  private static final Map<String, Object> FETCHING =
      Map.of(
          ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG,
          (int) LONGEST_WAIT.toMillis(),
          ConsumerConfig.FETCH_MAX_BYTES_CONFIG,
          2 << 20,
          ConsumerConfig.MAX_PARTITION_FETCH_BYTES_CONFIG,
          512 << 10,
          ConsumerConfig.MAX_POLL_RECORDS_CONFIG,
          1000);

  private final Map<Integer, SourceShard> active;
  private final String topic;
  private final SharedFetcher fetcher;
  private final PooledTopicIds topicIds;
  private List<Inbox> inboxes = List.of();
  private List<Object> generations = List.of();

  PoolConsumer(
      Setup setup, String topic, Map<Integer, SourceShard> active, SourceServices services) {
    super(setup);
    this.topic = topic;
    this.active = active;
    Map<String, Object> config = new HashMap<>(FETCHING);
    config.keySet().removeAll(services.kafka().common().keySet());
    config.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "none");
    fetcher = new SharedFetcher(services.kafka().newConsumer(config));
    topicIds = new PooledTopicIds(services.topics());
  }

  @Override
  protected ConsumerRecords<byte[], byte[]> fetch(Duration timeout) {
    var unused = super.fetch(Duration.ZERO);
    List<SourceShard> shards = shards();
    followInboxesOf(shards);
    boolean isCrowded = shards.stream().mapToLong(SourceShard::bufferedBytes).sum() > CROWDED_BYTES;
    shards.forEach(shard -> shard.noteCrowded(isCrowded));
    Duration wait = Comparators.min(timeout, longestWaitFor(shards));
    if (!fetcher.fetch(wait, isCrowded)) {
      unused = super.fetch(wait);
      shards = shards();
    }
    topicIds.confirm(inboxes);
    Map<TopicPartition, List<ConsumerRecord<byte[], byte[]>>> turns = new HashMap<>();
    for (SourceShard shard : shards) {
      if (shard.hasWork()) {
        turns.put(new TopicPartition(topic, shard.number()), List.of(turnOf(shard)));
      }
    }
    return new ConsumerRecords<>(
        turns, Maps.toMap(turns.keySet(), each -> new OffsetAndMetadata(0)));
  }

  @Override
  protected boolean hasBacklog(TopicPartition partition) {
    SourceShard shard = active.get(partition.partition());
    return shard != null && shard.hasBacklog();
  }

  /** Leaves the group even after a failure, as {@link SourceConsumer} does. */
  @Override
  public void close(CloseOptions options) {
    try (fetcher) {
      super.close(
          options.withGroupMembershipOperation(CloseOptions.GroupMembershipOperation.LEAVE_GROUP));
    }
  }

  private List<SourceShard> shards() {
    return active.values().stream().filter(SourceShard::isForThisThread).toList();
  }

  private void followInboxesOf(List<SourceShard> shards) {
    List<Object> current = shards.stream().map(SourceShard::generation).toList();
    if (!current.equals(generations)) {
      generations = current;
      inboxes = shards.stream().flatMap(SourceShard::inboxes).toList();
      fetcher.fill(inboxes);
    }
  }

  private static Duration longestWaitFor(List<SourceShard> shards) {
    if (shards.stream().anyMatch(SourceShard::hasWork)) {
      return Duration.ZERO;
    }
    return shards.stream().anyMatch(SourceShard::expectsWork) ? RECHECK : LONGEST_WAIT;
  }

  /**
   * A turn has the size of what the shard's last turn read, by which the thread times its commits.
   */
  private ConsumerRecord<byte[], byte[]> turnOf(SourceShard shard) {
    return new ConsumerRecord<>(
        topic,
        shard.number(),
        0,
        0,
        TimestampType.CREATE_TIME,
        0,
        Ints.saturatedCast(shard.takeBytesRead()),
        null,
        null,
        new RecordHeaders(),
        Optional.empty());
  }
}
