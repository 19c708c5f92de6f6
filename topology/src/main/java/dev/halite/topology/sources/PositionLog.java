package dev.halite.topology.sources;

import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.Table;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.limits.Deadline;
import dev.halite.config.sources.Source;
import dev.halite.topology.kafka.KafkaClients;
import dev.halite.topology.kafka.LogFollower;
import dev.halite.topology.kafka.TopicIds;
import dev.halite.topology.kafka.Waits;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Follows the topic that holds every source's positions and {@link RejectAccount}s, and the {@link
 * ShardMark}s.
 */
final class PositionLog implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(PositionLog.class);

  private final KafkaClients kafka;
  private final TopicPartition log;
  private final LogFollower follower;

  /** By source id, then by partition. */
  private final Map<Long, Map<Integer, SourcePosition>> positions = new ConcurrentHashMap<>();

  private final Map<ShardMark.Key, ShardMark> marks = new ConcurrentHashMap<>();
  private final Map<RejectAccount.Key, RejectAccount> accounts = new ConcurrentHashMap<>();
  private final SeenPositions seen;
  private Uuid followedId = Uuid.ZERO_UUID;

  PositionLog(KafkaClients kafka, String topic, SeenPositions seen) {
    this.seen = seen;
    this.kafka = kafka;
    this.log = new TopicPartition(topic, 0);
    follower =
        new LogFollower(
            kafka,
            log,
            "halite-source-positions",
            /* lease= */ null,
            new LogFollower.State(this::apply, this::reset, this::unreadable));
  }

  void start() {
    follower.start();
  }

  String topic() {
    return log.topic();
  }

  /** Rereads the log from its start, if its topic has been recreated. */
  void checkTopic(Deadline deadline) {
    Uuid id =
        new UserTopics(kafka.admin())
            .describe(log.topic(), deadline)
            .map(UserTopic::id)
            .orElse(null);
    if (id != null) {
      synchronized (this) {
        if (TopicIds.differ(followedId, id)) {
          follower.requestReset();
        }
        followedId = id;
      }
    }
  }

  /** Returns once every transaction that has logged a position so far has ended, and been read. */
  void catchUp(Deadline deadline) {
    checkTopic(deadline);
    if (!follower.catchUp(deadline)) {
      throw ErrorCode.UNAVAILABLE.error(
          "This node has not caught up with the sources' positions in %s. Try again.", log.topic());
    }
  }

  /** Waits for a condition on the positions, and returns false if the deadline passes first. */
  boolean await(BooleanSupplier condition, Deadline deadline) {
    return follower.awaitOrThrow(condition, deadline);
  }

  Optional<SourcePosition> find(Source source, int partition) {
    return Optional.ofNullable(of(source.id()).get(partition));
  }

  /** Returns the partitions whose logged position is earlier than this node has seen before. */
  Set<Integer> partitionsSetBack(Source source) {
    return seen.lostBy(source.id(), key -> of(key.sourceId()).get(key.partition()));
  }

  List<SourcePosition> allOf(Source source) {
    return List.copyOf(byPartition(source).values());
  }

  Map<Integer, SourcePosition> byPartition(Source source) {
    return Map.copyOf(of(source.id()));
  }

  private Map<Integer, SourcePosition> of(long sourceId) {
    return positions.getOrDefault(sourceId, Map.of());
  }

  /**
   * Returns the offset at which a source continues, or empty for the earliest record. A position is
   * ignored if its topic has been created again.
   */
  OptionalLong nextOffset(Source source, Uuid topicId, int partition) {
    Optional<SourcePosition> logged = find(source, partition);
    if (logged.isPresent()) {
      return TopicIds.differ(logged.get().topicId(), topicId)
          ? OptionalLong.empty()
          : OptionalLong.of(logged.get().offset());
    }
    Long start = source.startOffsets().get(partition);
    return start == null ? OptionalLong.empty() : OptionalLong.of(start);
  }

  /** The record that logs a position, for a task to send in its transaction. */
  ProducerRecord<byte[], byte[]> recordOf(SourcePosition.Key key, SourcePosition position) {
    return new ProducerRecord<>(log.topic(), log.partition(), key.encode(), position.encode());
  }

  ShardMark markOf(ShardMark.Key key) {
    return marks.getOrDefault(key, ShardMark.NONE);
  }

  ProducerRecord<byte[], byte[]> recordOf(ShardMark.Key key, ShardMark mark) {
    return new ProducerRecord<>(log.topic(), log.partition(), key.encode(), mark.encode());
  }

  RejectAccount accountOf(Table table, Source source) {
    return accountOf(RejectAccount.Key.of(table, source));
  }

  RejectAccount accountOf(RejectAccount.Key key) {
    return accounts.getOrDefault(key, RejectAccount.NONE);
  }

  ProducerRecord<byte[], byte[]> recordOf(RejectAccount.Key key, RejectAccount account) {
    return new ProducerRecord<>(log.topic(), log.partition(), key.encode(), account.encode(key));
  }

  /** Returns the bytes that the source's readers have rejected in all runs, removed or not. */
  long bytesRejectedBy(Source source) {
    return bytesRejectedBy(source, partition -> true);
  }

  /** As {@link #bytesRejectedBy(Source)}, but counts only some partitions of the present run. */
  long bytesRejectedBy(Source source, IntPredicate partitions) {
    return source.lineage().earlierRejectBytes()
        + byPartition(source).entrySet().stream()
            .filter(entry -> partitions.test(entry.getKey()))
            .mapToLong(entry -> entry.getValue().rejectBytes())
            .sum();
  }

  /** Logs a position of a source that is not running. */
  void put(SourcePosition.Key key, SourcePosition position, Deadline deadline) {
    Waits.forKafka(
        kafka.send(log.topic(), log.partition(), key.encode(), position.encode()),
        "log a source's position",
        deadline);
  }

  /** Tombstones what dropped sources and pools have left. The next call repeats a failed send. */
  void forgetDropped(Catalog catalog) {
    positions.forEach(
        (source, partitions) -> {
          if (catalog.isGone(source)) {
            partitions
                .keySet()
                .forEach(each -> forget(new SourcePosition.Key(source, each).encode()));
          }
        });
    marks.keySet().stream()
        .filter(key -> catalog.isGone(key.pool()))
        .forEach(key -> forget(key.encode()));
    if (!accounts.isEmpty()) {
      Set<RejectAccount.Key> inUse =
          catalog.tables().stream()
              .flatMap(
                  table ->
                      Stream.concat(
                          Stream.of(RejectAccount.Key.ofOwnerless(table)),
                          table.sources().stream()
                              .map(source -> RejectAccount.Key.of(table, source))))
              .collect(Collectors.toSet());
      accounts.forEach(
          (key, account) -> {
            if (catalog.version() >= account.tableVersion() && !inUse.contains(key)) {
              forget(key.encode());
            }
          });
    }
  }

  private void forget(byte[] key) {
    var unused = kafka.send(log.topic(), log.partition(), key, null);
  }

  @Override
  public void close() {
    follower.close();
  }

  private void reset() {
    positions.clear();
    accounts.clear();
    marks.clear();
  }

  private HaliteException unreadable(RuntimeException cause) {
    LOG.error("A record of {} cannot be read", log.topic(), cause);
    return ErrorCode.INTERNAL.error(
        "The topic %s has a record that is no position. Delete the topic and restart this node;"
            + " then RESUME each source FROM a time.",
        log.topic());
  }

  private void apply(ConsumerRecord<byte[], byte[]> record) {
    byte[] value = record.value();
    Optional<RejectAccount.Key> account = RejectAccount.Key.decode(record.key());
    Optional<ShardMark.Key> shard = ShardMark.Key.decode(record.key());
    if (account.isPresent()) {
      accounts.compute(
          account.get(),
          (same, old) -> value == null ? null : RejectAccount.decode(account.get(), value));
    } else if (shard.isPresent()) {
      marks.compute(shard.get(), (same, old) -> value == null ? null : ShardMark.decode(value));
    } else {
      SourcePosition.Key key = SourcePosition.Key.decode(record.key());
      Map<Integer, SourcePosition> partitions =
          positions.computeIfAbsent(key.sourceId(), id -> new ConcurrentHashMap<>());
      seen.note(
          key,
          partitions.compute(
              key.partition(), (same, old) -> value == null ? null : SourcePosition.decode(value)));
      if (partitions.isEmpty()) {
        positions.remove(key.sourceId());
      }
    }
  }
}
