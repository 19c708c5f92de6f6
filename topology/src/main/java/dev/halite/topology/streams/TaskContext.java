package dev.halite.topology.streams;

import java.time.Duration;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/** The operations of a partition's owner. Use it only within calls to the task, on its thread. */
public interface TaskContext {
  /**
   * Sends a record within the task's transaction. The topic must exist: a missing one stalls the
   * pipeline.
   */
  void send(ProducerRecord<byte[], byte[]> record);

  /** Appends to the task's changelog within its transaction; a null value is a tombstone. */
  void log(byte[] key, byte @Nullable [] value);

  /**
   * Commits once the records already fetched are processed, without waiting for the commit
   * interval.
   */
  void commitSoon();

  /**
   * Runs an action once, at the next multiple of a period, and cancels any action still pending.
   * Each run costs a transaction, which tasks with the same period share.
   */
  void schedule(Duration period, Runnable action);

  /** This node's lease in the pipeline's group. Any thread may read it. */
  GroupLease lease();
}
