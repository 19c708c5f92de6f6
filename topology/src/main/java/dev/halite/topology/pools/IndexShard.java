package dev.halite.topology.pools;

import static java.util.Objects.requireNonNull;

import dev.halite.stores.shards.ShardStore;
import dev.halite.topology.kafka.Address;
import dev.halite.topology.kafka.AppliedOffset;
import dev.halite.topology.kafka.PipelineId;
import dev.halite.topology.streams.TaskContext;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;

/** A shard of a pool of indexes. Its input, the pool's entry topic, is also its log. */
public final class IndexShard extends Shard {
  private final TopicPartition entries;

  /**
   * The last offset processed since activation. Offsets repeat only if the log has lost its end.
   */
  private long processedOffset;

  public IndexShard(PipelineId pool, int number, ShardStore store, ShardServices services) {
    super(pool, number, store, services);
    entries = new TopicPartition(services.names().input(pool), number);
  }

  @Override
  public List<AppliedOffset> appliedOffsets() {
    return List.of(new AppliedOffset(pool, 0, entries, appliedLogOffset()));
  }

  @Override
  public void activate(TaskContext context) {
    processedOffset = -1;
    super.activate(context);
  }

  @Override
  public void process(ConsumerRecord<byte[], byte[]> record) {
    if (record.offset() <= processedOffset) {
      throw services.lostEnds().report(appliedOffsets().get(0));
    }
    processedOffset = record.offset();
    byte[] key = requireNonNull(record.key());
    startWork(Address.tenantOf(key));
    applyLogged(
        record.offset(),
        key,
        record.value(),
        (task, ownKey) -> task.process(withKey(record, ownKey)));
  }

  @Override
  public void committed(long endOffset) {
    commitTenants(logOffset);
  }

  /** Sends outside the transaction, or Streams would take the offset for one that was applied. */
  @Override
  CompletableFuture<?> sendTombstone(TaskContext context, byte[] logKey) {
    return services.kafka().send(entries.topic(), number, logKey, null);
  }

  private static ConsumerRecord<byte[], byte[]> withKey(
      ConsumerRecord<byte[], byte[]> record, byte[] key) {
    return new ConsumerRecord<>(
        record.topic(),
        record.partition(),
        record.offset(),
        record.timestamp(),
        record.timestampType(),
        key.length,
        record.serializedValueSize(),
        key,
        record.value(),
        record.headers(),
        record.leaderEpoch());
  }
}
