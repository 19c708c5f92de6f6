package dev.halite.topology.tasks;

import static java.util.Objects.requireNonNull;

import dev.halite.config.errors.ErrorCode;
import dev.halite.config.limits.Deadline;
import dev.halite.stores.partition.PartitionStore;
import dev.halite.topology.barriers.OwnershipCheck;
import dev.halite.topology.catalog.LostLogEnds;
import dev.halite.topology.kafka.AppliedOffset;
import dev.halite.topology.kafka.Signal;
import dev.halite.topology.requests.PartitionRequest;
import dev.halite.topology.requests.PartitionResponse;
import dev.halite.topology.streams.PartitionTask;
import dev.halite.topology.streams.TaskContext;
import java.time.Duration;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;

/**
 * What the tasks of tables and of indexes share: restoring, ownership, upkeep between records, and
 * queries.
 */
abstract class StoreTask<S extends PartitionStore> implements PartitionTask {
  private static final Duration EXPIRING_PERIOD = Duration.ofSeconds(1);
  private static final Duration IDLE_PERIOD = Duration.ofSeconds(15);

  /** A wait ends this often to let the asker check that the partition is still here. */
  private static final Duration LONGEST_WAIT = Duration.ofMillis(500);

  final S store;
  final int partition;
  final OwnershipCheck ownership = new OwnershipCheck(this::sendBarrier, this::visibleOffset);
  final Signal progress = new Signal();
  final LostLogEnds lostEnds;
  private final MaintenanceRate pace;

  /** The highest timestamp of the records that it has processed. */
  private volatile long newestRecordAt;

  StoreTask(S store, int partition, MaintenanceRate pace, LostLogEnds lostEnds) {
    this.lostEnds = lostEnds;
    this.store = store;
    this.partition = partition;
    this.pace = pace;
  }

  /** Appends a barrier to this partition's input. */
  abstract CompletableFuture<RecordMetadata> sendBarrier();

  /** The last offset of the input whose effect can be read. */
  abstract long visibleOffset();

  /** Does upkeep until the deadline, and says whether more is waiting. */
  abstract boolean maintain(Deadline deadline);

  /** Whether the clock alone makes work that should be done within a second. */
  abstract boolean expiresOften();

  @Override
  public OptionalLong durableOffset() {
    return store.durableOffset();
  }

  @Override
  public void deactivate() {
    ownership.lose();
  }

  @Override
  public boolean isCurrent() {
    return ownership.isCurrent();
  }

  @Override
  public PartitionResponse answer(PartitionRequest question, Deadline deadline) {
    if (question instanceof PartitionRequest.Query query) {
      return new PartitionResponse.Result(
          store.query(query.table(), requireNonNull(query.queries().get(partition)), deadline));
    } else if (question instanceof PartitionRequest.Sizes sizes) {
      return new PartitionResponse.Slices(store.sizes(sizes.localIndex(), sizes.now(), deadline));
    }
    PartitionRequest.Reach reach = (PartitionRequest.Reach) question;
    long offset = requireNonNull(reach.offsets().get(partition));
    await(() -> visibleOffset() >= offset, deadline);
    if (newestRecordAt < reach.sentAt()) {
      // The barrier was restored rather than processed, or has taken the offset of a lost record.
      List<AppliedOffset> lost = lostEnds.lostAmong(appliedOffsets());
      if (!lost.isEmpty()) {
        throw lostEnds.report(lost.get(0));
      }
    }
    return new PartitionResponse.Applied(null);
  }

  @Override
  public void close() {
    ownership.lose();
    store.close();
  }

  /** Due for each record of the input that is new, before its effect can be read. */
  final void noteProcessed(ConsumerRecord<byte[], byte[]> record) {
    if (record.timestamp() > newestRecordAt) {
      newestRecordAt = record.timestamp();
    }
  }

  /** Takes a step of upkeep now, and schedules the next. */
  final void keepUp(TaskContext context) {
    boolean more = maintain(Deadline.after(pace.step()));
    context.schedule(
        more ? pace.period() : expiresOften() ? EXPIRING_PERIOD : IDLE_PERIOD,
        () -> keepUp(context));
  }

  final void await(BooleanSupplier condition, Deadline deadline) {
    if (!progress.await(condition, deadline.atMost(LONGEST_WAIT))) {
      throw ErrorCode.UNAVAILABLE.error("Partition %d has not caught up.", partition);
    }
  }
}
