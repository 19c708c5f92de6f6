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

/** The base of table and index tasks: ownership, maintenance between records, and queries. */
abstract class StoreTask<S extends PartitionStore> implements PartitionTask {
  private static final Duration EXPIRING_PERIOD = Duration.ofSeconds(1);
  private static final Duration IDLE_PERIOD = Duration.ofSeconds(15);

  /**
   * A longer wait throws UNAVAILABLE, so that the caller checks whether the partition has moved.
   */
  private static final Duration LONGEST_WAIT = Duration.ofMillis(500);

  final S store;
  final int partition;
  final OwnershipCheck ownership = new OwnershipCheck(this::sendBarrier, this::visibleOffset);
  final Signal progress = new Signal();
  final LostLogEnds lostEnds;
  private final MaintenanceRate rate;

  /** The highest timestamp of the records that the task has processed. */
  private volatile long newestRecordAt;

  StoreTask(S store, int partition, MaintenanceRate rate, LostLogEnds lostEnds) {
    this.lostEnds = lostEnds;
    this.store = store;
    this.partition = partition;
    this.rate = rate;
  }

  /** Appends a barrier to this partition's input. */
  abstract CompletableFuture<RecordMetadata> sendBarrier();

  /** The last offset of the input whose effect can be read. */
  abstract long visibleOffset();

  /** Does maintenance until the deadline, and returns whether more is pending. */
  abstract boolean maintain(Deadline deadline);

  /** Whether data expires with time and should be removed within a second. */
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
  public PartitionResponse answer(PartitionRequest request, Deadline deadline) {
    if (request instanceof PartitionRequest.Query query) {
      return new PartitionResponse.Result(
          store.query(query.table(), requireNonNull(query.queries().get(partition)), deadline));
    } else if (request instanceof PartitionRequest.Sizes sizes) {
      return new PartitionResponse.Slices(store.sizes(sizes.localIndex(), sizes.now(), deadline));
    }
    PartitionRequest.Reach reach = (PartitionRequest.Reach) request;
    long offset = requireNonNull(reach.offsets().get(partition));
    await(() -> visibleOffset() >= offset, deadline);
    if (newestRecordAt < reach.sentAt()) {
      // The barrier's offset was reached without processing it: by a restore, or by lost records.
      List<AppliedOffset> lost = lostEnds.lostAmong(appliedOffsets());
      if (!lost.isEmpty()) {
        throw lostEnds.report(lost.get(0));
      }
    }
    return new PartitionResponse.Reached();
  }

  @Override
  public void close() {
    ownership.lose();
    store.close();
  }

  /** Must be called for each new input record, before its effect becomes visible. */
  final void noteProcessed(ConsumerRecord<byte[], byte[]> record) {
    if (record.timestamp() > newestRecordAt) {
      newestRecordAt = record.timestamp();
    }
  }

  /** Runs a step of maintenance now, and schedules the next. */
  final void runMaintenance(TaskContext context) {
    boolean more = maintain(Deadline.after(rate.step()));
    context.schedule(
        more ? rate.period() : expiresOften() ? EXPIRING_PERIOD : IDLE_PERIOD,
        () -> runMaintenance(context));
  }

  final void await(BooleanSupplier condition, Deadline deadline) {
    if (!progress.await(condition, deadline.atMost(LONGEST_WAIT))) {
      throw ErrorCode.UNAVAILABLE.error("Partition %d has not caught up.", partition);
    }
  }
}
