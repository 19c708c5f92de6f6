package dev.halite.topology.tasks;

import static java.util.Objects.requireNonNull;

import dev.halite.config.indexes.Index;
import dev.halite.config.indexes.IndexLayout;
import dev.halite.config.limits.Deadline;
import dev.halite.stores.partition.IndexStore;
import dev.halite.topology.barriers.Barriers;
import dev.halite.topology.catalog.LostLogEnds;
import dev.halite.topology.kafka.Address;
import dev.halite.topology.kafka.AppliedOffset;
import dev.halite.topology.kafka.KafkaClients;
import dev.halite.topology.kafka.TopicKind;
import dev.halite.topology.kafka.TopicNames;
import dev.halite.topology.kafka.Waits;
import dev.halite.topology.streams.TaskContext;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * One partition of a repartitioned index. Its input is its log, so restoring and processing are the
 * same step. Restoring ends at the group's committed offset, which an acknowledged write may lie
 * beyond; hence a new owner is not current until a barrier has passed.
 */
final class IndexTask extends StoreTask<IndexStore> {
  private static final Duration TOMBSTONE_WAIT = Duration.ofSeconds(5);

  /** Reads skip expired entries, so time partitions at least this long may be dropped late. */
  private static final Duration LONG_INTERVAL = Duration.ofHours(1);

  /** Compaction may have removed the undos near a record older than this, allowing for skew. */
  private static final long LONGEST_LAG_MILLIS =
      TopicKind.COMPACTION_LAG.minusMinutes(10).toMillis();

  private final Address address;
  private final Index index;
  private final KafkaClients kafka;
  private final String topic;
  private final Barriers barriers;
  private final List<CompletableFuture<RecordMetadata>> tombstones = new ArrayList<>();

  private volatile long appliedOffset;

  /** Set while the owner reads records so old that it may be applying moves without their undos. */
  private volatile boolean behindCompaction;

  /**
   * The last offset processed since activation. Offsets repeat only if the log has lost its end.
   */
  private long processedOffset;

  IndexTask(
      IndexStore store,
      Address address,
      Index index,
      int partition,
      KafkaClients kafka,
      TopicNames names,
      Barriers barriers,
      LostLogEnds lostEnds) {
    super(store, partition, MaintenanceRate.ofIndex(index.layout().partitions()), lostEnds);
    this.index = index;
    this.kafka = kafka;
    this.address = address;
    this.topic = names.input(address.pipeline());
    this.barriers = barriers;

    this.appliedOffset = store.durableOffset().orElse(-1);
    store.retainMoves(false);
  }

  @Override
  public List<AppliedOffset> appliedOffsets() {
    return List.of(
        new AppliedOffset(
            address.pipeline(),
            0,
            new TopicPartition(topic, address.shardOf(partition)),
            appliedOffset));
  }

  @Override
  public void restore(long offset, byte[] key, byte @Nullable [] value) {
    boolean isBarrier = Barriers.isEntryBarrier(key);
    if (!isBarrier) {
      store.restore(offset, key, value);
    }
    appliedOffset = Math.max(appliedOffset, offset);
    if (isBarrier) {
      progress.raise();
    }
  }

  @Override
  public void activate(TaskContext context) {
    processedOffset = -1;
    behindCompaction = false;
    store.retainMoves(true);
    ownership.gain(context.lease(), false);
    var unused = ownership.isCurrent();
    runMaintenance(context);
  }

  @Override
  public void deactivate() {
    super.deactivate();
    store.retainMoves(false);
  }

  @Override
  public boolean isCurrent() {
    return !behindCompaction && super.isCurrent();
  }

  @Override
  public void process(ConsumerRecord<byte[], byte[]> record) {
    if (record.offset() <= processedOffset) {
      throw lostEnds.report(appliedOffsets().get(0));
    }
    processedOffset = record.offset();
    noteProcessed(record);
    boolean isOld = record.timestamp() < System.currentTimeMillis() - LONGEST_LAG_MILLIS;
    if (isOld != behindCompaction) {
      behindCompaction = isOld;
      store.retainMoves(!isOld);
    }
    restore(record.offset(), requireNonNull(record.key()), record.value());
  }

  /** Waits for Kafka to acknowledge the tombstones, as the commit drops expired time partitions. */
  @Override
  public void beforeCommit(TaskContext context) {
    Deadline deadline = Deadline.after(TOMBSTONE_WAIT);
    tombstones.forEach(sent -> Waits.forKafka(sent, "take tombstones for " + topic, deadline));
    tombstones.clear();
  }

  @Override
  public void committed(long logOffset) {
    if (appliedOffset >= 0 && tombstones.isEmpty()) {
      store.commit(appliedOffset);
    }
  }

  @Override
  CompletableFuture<RecordMetadata> sendBarrier() {
    return barriers.toIndex(address, partition);
  }

  @Override
  long visibleOffset() {
    return appliedOffset;
  }

  /**
   * Sends tombstones outside the transaction, or Streams would take their offsets for the store's
   * applied offset.
   */
  @Override
  boolean maintain(Deadline deadline) {
    if (behindCompaction) {
      // Only a recent record clears the flag, and an idle table would send none.
      var unused = sendBarrier();
    }
    return store.maintain(
        key -> tombstones.add(kafka.send(address.recordOf(topic, partition, key, null))), deadline);
  }

  @Override
  boolean expiresOften() {
    return index.layout() instanceof IndexLayout.Search search
        && search.time() != null
        && search.time().intervalMillis() < LONG_INTERVAL.toMillis();
  }
}
