package dev.halite.topology.streams;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.streams.processor.StandbyUpdateListener;
import org.apache.kafka.streams.processor.StateRestoreListener;
import org.apache.kafka.streams.processor.TaskId;

/**
 * How far each standby or restoring copy of a pipeline is behind its log, as last seen. It asks no
 * broker.
 */
final class RestoreLag implements StateRestoreListener, StandbyUpdateListener {
  private final Map<Integer, Long> restoreEnds = new ConcurrentHashMap<>();
  private final Map<Integer, Long> behind = new ConcurrentHashMap<>();

  long recordsBehind(int partition) {
    return Math.max(0, behind.getOrDefault(partition, 0L));
  }

  @Override
  public void onRestoreStart(TopicPartition log, String store, long startOffset, long endOffset) {
    restoreEnds.put(log.partition(), endOffset);
    behind.put(log.partition(), endOffset - startOffset);
  }

  @Override
  public void onBatchRestored(TopicPartition log, String store, long lastOffset, long restored) {
    behind.put(log.partition(), restoreEnds.getOrDefault(log.partition(), 0L) - lastOffset - 1);
  }

  @Override
  public void onRestoreEnd(TopicPartition log, String store, long restored) {
    behind.remove(log.partition());
  }

  @Override
  public void onUpdateStart(TopicPartition log, String store, long startOffset) {}

  @Override
  public void onBatchLoaded(
      TopicPartition log, String store, TaskId task, long lastOffset, long loaded, long endOffset) {
    behind.put(log.partition(), endOffset - lastOffset - 1);
  }

  @Override
  public void onUpdateSuspended(
      TopicPartition log, String store, long offset, long endOffset, SuspendReason reason) {}
}
