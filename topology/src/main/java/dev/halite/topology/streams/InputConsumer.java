package dev.halite.topology.streams;

import dev.halite.topology.kafka.BoundedConsumer;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.common.TopicPartition;

/**
 * The main consumer of one of a pipeline's threads. It hands Streams the input in {@link
 * RecordBundle}s, and triggers commits by the thread's {@link CommitSchedule}.
 */
public class InputConsumer extends BoundedConsumer {
  /** An idle thread's poll timeout. Timers, restored tasks and a stop can be delayed this long. */
  private static final Duration IDLE_WAIT = Duration.ofMillis(500);

  private final Setup setup;

  /** What a pipeline gives to each of its consumers. */
  public static final class Setup {
    private final Map<String, Object> config;
    private final PipelineSpec.Log log;
    private final Supplier<CommitSchedule> schedules;

    /** {@code schedules} supplies the calling thread's schedule. */
    Setup(Map<String, Object> config, PipelineSpec.Log log, Supplier<CommitSchedule> schedules) {
      this.config = config;
      this.log = log;
      this.schedules = schedules;
    }
  }

  public InputConsumer(Setup setup) {
    super(setup.config);
    this.setup = setup;
  }

  @Override
  public final ConsumerRecords<byte[], byte[]> poll(Duration timeout) {
    CommitSchedule schedule = setup.schedules.get();
    ConsumerRecords<byte[], byte[]> fetched =
        fetch(
            !timeout.isZero() && schedule.isIdle() && isSettled()
                ? IDLE_WAIT
                : schedule.pollTimeout(timeout));
    Map<TopicPartition, List<ConsumerRecord<byte[], byte[]>>> bundles = new HashMap<>();
    boolean hasBacklog = false;
    for (TopicPartition partition : fetched.partitions()) {
      bundles.put(
          partition,
          RecordBundle.split(fetched.records(partition), setup.log).stream()
              .map(RecordBundle::toRecord)
              .toList());
      hasBacklog |= hasBacklog(partition);
    }
    schedule.commitIfDue(hasBacklog);
    return new ConsumerRecords<>(bundles, fetched.nextOffsets());
  }

  /** The records that the tasks are to see. */
  protected ConsumerRecords<byte[], byte[]> fetch(Duration timeout) {
    return super.poll(timeout);
  }

  /** Whether more input is ready for the task of a partition that has just been fetched. */
  protected boolean hasBacklog(TopicPartition partition) {
    return currentLag(partition).orElse(0) > 0;
  }

  /** Whether partitions are assigned and restored. Streams pauses those that are restoring. */
  private boolean isSettled() {
    return !assignment().isEmpty() && paused().isEmpty();
  }
}
