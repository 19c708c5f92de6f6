package dev.halite.topology.sources;

import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.Table;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.limits.Deadline;
import dev.halite.config.sources.Source;
import dev.halite.topology.kafka.KafkaClients;
import dev.halite.topology.kafka.LogFollower;
import dev.halite.topology.kafka.PipelineId;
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
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Follows the topic that holds every source's positions and {@link RejectAccount}s. */
final class PositionLog implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(PositionLog.class);

  private final KafkaClients kafka;
  private final TopicPartition log;
  private final LogFollower follower;
  private final Map<SourcePosition.Key, SourcePosition> positions = new ConcurrentHashMap<>();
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
    return Optional.ofNullable(positions.get(new SourcePosition.Key(source.id(), partition)));
  }

  /** Returns the partitions whose logged position is earlier than this node has seen before. */
  Set<Integer> partitionsSetBack(Source source) {
    return seen.lostBy(source.id(), positions::get);
  }

  List<SourcePosition> allOf(Source source) {
    return List.copyOf(byPartition(source).values());
  }

  Map<Integer, SourcePosition> byPartition(Source source) {
    return positions.entrySet().stream()
        .filter(entry -> entry.getKey().sourceId() == source.id())
        .collect(Collectors.toMap(entry -> entry.getKey().partition(), Map.Entry::getValue));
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

  RejectAccount accountOf(Table table, Source source) {
    return accounts.getOrDefault(RejectAccount.Key.of(table, source), RejectAccount.NONE);
  }

  ProducerRecord<byte[], byte[]> recordOf(RejectAccount.Key key, RejectAccount account) {
    return new ProducerRecord<>(log.topic(), log.partition(), key.encode(), account.encode());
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

  /**
   * Tombstones the positions and accounts of dropped sources. The next call repeats a failed send.
   */
  void forgetDropped(Catalog catalog) {
    for (SourcePosition.Key key : positions.keySet()) {
      if (new PipelineId(PipelineId.Kind.SOURCE, key.sourceId()).isGoneFrom(catalog)) {
        var unused = kafka.send(log.topic(), log.partition(), key.encode(), null);
      }
    }
    accounts.forEach(
        (key, account) -> {
          if (catalog.version() >= account.tableVersion()
              && catalog
                  .findTable(key.tableId())
                  .flatMap(table -> table.findSourceByLineage(key.lineage()))
                  .isEmpty()) {
            var unused = kafka.send(log.topic(), log.partition(), key.encode(), null);
          }
        });
  }

  @Override
  public void close() {
    follower.close();
  }

  private void reset() {
    positions.clear();
    accounts.clear();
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
    RejectAccount.Key.decode(record.key())
        .ifPresentOrElse(
            key ->
                accounts.compute(
                    key, (same, old) -> value == null ? null : RejectAccount.decode(value)),
            () -> {
              SourcePosition.Key key = SourcePosition.Key.decode(record.key());
              seen.note(
                  key,
                  positions.compute(
                      key, (same, old) -> value == null ? null : SourcePosition.decode(value)));
            });
  }
}
