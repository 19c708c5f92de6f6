package dev.halite.topology.streams;

import dev.halite.config.limits.Deadline;
import dev.halite.topology.kafka.AppliedOffset;
import dev.halite.topology.requests.PartitionRequest;
import dev.halite.topology.requests.PartitionResponse;
import java.util.List;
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
  /** The last log offset that it has kept from an earlier life. */
  OptionalLong durableOffset();

  /** What its store has applied of each log. Any thread may ask. */
  List<AppliedOffset> appliedOffsets();

  /** Applies a record of its log, while it is a copy. */
  void restore(long offset, byte[] key, byte @Nullable [] value);

  /** It has restored its whole log, and now owns the partition. */
  void activate(TaskContext context);

  /**
   * Handles a record of the input topic, while it is the owner. An offset can come again. Its key
   * and value may be null.
   */
  void process(ConsumerRecord<byte[], byte[]> record);

  /** The transaction is about to end: the last moment to send and log what is buffered. */
  void beforeCommit(TaskContext context);

  /**
   * All that it has restored or processed is committed, and its log reaches this offset, or -1 if
   * it is empty.
   */
  void committed(long logOffset);

  /** It no longer owns the partition. */
  void deactivate();

  /** Whether it owns the partition and shows every acknowledged write. */
  boolean isCurrent();

  /** Throws UNAVAILABLE to be asked again, here or wherever the partition has moved. */
  PartitionResponse answer(PartitionRequest question, Deadline deadline);

  /** Releases it. Work since the last {@link #committed} was aborted, and must be dropped. */
  void close();
}
