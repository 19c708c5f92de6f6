package dev.halite.topology.pools;

import static java.util.Objects.requireNonNull;

import dev.halite.config.errors.ErrorCode;
import dev.halite.config.limits.Deadline;
import dev.halite.stores.shards.ShardStore;
import dev.halite.topology.kafka.Address;
import dev.halite.topology.kafka.AppliedOffset;
import dev.halite.topology.kafka.PipelineId;
import dev.halite.topology.streams.PartitionTask;
import dev.halite.topology.streams.TaskContext;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** A shard of a pool of tables. It reads the pool's mutation topic, and logs to its changelog. */
public final class TableShard extends Shard {
  private static final Duration KAFKA_WAIT = Duration.ofSeconds(5);

  /** The pool's last RESUME, or 0. The pipeline restarts when it changes. */
  private final long resumedAt;

  /** The purge's tombstones in the open transaction. */
  private final List<byte[]> tombstones = new ArrayList<>();

  private MutationProgress taken;
  private MutationProgress logged;
  private volatile MutationProgress committed;
  private MutationProgress stored;

  public TableShard(
      PipelineId pool, int number, ShardStore store, ShardServices services, long resumedAt) {
    super(pool, number, store, services);
    this.resumedAt = resumedAt;
    byte[] state = store.state();
    stored = state == null ? MutationProgress.NONE : MutationProgress.decode(state);
    committed = stored;
    logged = stored;
    taken = stored;
  }

  @Override
  public List<AppliedOffset> appliedOffsets() {
    return List.of(
        changelogAt(appliedLogOffset()),
        new AppliedOffset(pool, resumedAt, mutations(), committed.offsetSince(resumedAt)));
  }

  @Override
  public void restore(long offset, byte[] key, byte @Nullable [] value) {
    if (!Arrays.equals(key, ShardStore.stateKey())) {
      super.restore(offset, key, value);
    } else if (offset > logOffset) {
      committed = MutationProgress.decode(requireNonNull(value));
      logged = committed;
      taken = committed;
      logOffset = offset;
    }
  }

  @Override
  public void activate(TaskContext context) {
    // Mutations are trimmed only once the changelog has them.
    if (committed.resumedAt() == resumedAt
        && services.kafka().startOffset(mutations(), Deadline.after(KAFKA_WAIT))
            > committed.offset() + 1) {
      throw ErrorCode.INTERNAL.error(
          "Its pool has lost rows, since the topic %s or %s was truncated or deleted. Drop the"
              + " table and load it again",
          services.names().changelog(pool), mutations().topic());
    }
    super.activate(context);
  }

  @Override
  public void process(ConsumerRecord<byte[], byte[]> record) {
    PartitionTask task = startWork(Address.tenantOf(requireNonNull(record.key())));
    if (task != null) {
      task.process(record);
    }
    taken = taken.after(record.offset(), resumedAt);
  }

  @Override
  public void beforeCommit(TaskContext context) {
    super.beforeCommit(context);
    if (!taken.equals(logged)) {
      context.log(ShardStore.stateKey(), taken.encode());
      logged = taken;
    }
  }

  @Override
  public void committed(long endOffset) {
    if (endOffset < 0) {
      return;
    } else if (endOffset < logOffset && !logged.equals(committed)) {
      // The new records got offsets that were used before, so the changelog has lost its end.
      throw services.lostEnds().report(changelogAt(logOffset));
    }
    tombstones.forEach(key -> purge.apply(key, null));
    tombstones.clear();
    committed = logged;
    commitTenants(endOffset);
  }

  @Override
  CompletableFuture<?> sendTombstone(TaskContext context, byte[] logKey) {
    context.log(logKey, null);
    tombstones.add(logKey);
    return CompletableFuture.completedFuture(logKey);
  }

  @Override
  byte @Nullable [] takeNewState() {
    boolean isNew = !committed.equals(stored);
    stored = committed;
    return isNew ? stored.encode() : null;
  }

  private AppliedOffset changelogAt(long offset) {
    return new AppliedOffset(
        pool, resumedAt, new TopicPartition(services.names().changelog(pool), number), offset);
  }

  private TopicPartition mutations() {
    return new TopicPartition(services.names().input(pool), number);
  }
}
