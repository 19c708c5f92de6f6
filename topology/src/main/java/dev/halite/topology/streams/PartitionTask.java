package dev.halite.topology.streams;

import dev.halite.config.limits.Deadline;
import dev.halite.topology.kafka.AppliedOffset;
import dev.halite.topology.requests.PartitionRequest;
import dev.halite.topology.requests.PartitionResponse;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/**
 * The state and the logic of one partition on one node. It starts as a copy that follows its log,
 * and can become the owner and a copy again any number of times.
 *
 * <p>{@link #isCurrent} and {@link #answer} are called from any thread, also during and after
 * {@link #close}. The rest are called by one thread at a time.
 */
public interface PartitionTask {
  /** The last log offset that the task's store holds on disk, if any. */
  OptionalLong durableOffset();

  /** The last offset that the store has applied of each log. Any thread may call this. */
  List<AppliedOffset> appliedOffsets();

  /** Applies a record of the log, while the task is a copy. */
  void restore(long offset, byte[] key, byte @Nullable [] value);

  /** Called when the task has restored its whole log and becomes the owner. */
  void activate(TaskContext context);

  /**
   * Handles an input record, while the task is the owner. An offset can be delivered again, and the
   * key and the value may be null.
   */
  void process(ConsumerRecord<byte[], byte[]> record);

  /** Called just before a commit, as the last chance to send and log buffered records. */
  void beforeCommit(TaskContext context);

  /**
   * Called once everything restored or processed so far is committed.
   *
   * @param logOffset the last offset of the log, or -1 if the log is empty
   */
  void committed(long logOffset);

  /** Called when the task stops being the owner. */
  void deactivate();

  /** Whether the task owns the partition and shows every acknowledged write. */
  boolean isCurrent();

  /**
   * Throws UNAVAILABLE if the caller should ask again, here or wherever the partition has moved.
   */
  PartitionResponse answer(PartitionRequest request, Deadline deadline);

  /**
   * The task that answers for a table or an index in this partition of the pipeline, if there is
   * one. Any thread may call this.
   */
  default Optional<PartitionTask> tenant(long id) {
    return Optional.of(this);
  }

  /** Releases the task. Work since the last {@link #committed} was aborted, and must be dropped. */
  void close();
}
