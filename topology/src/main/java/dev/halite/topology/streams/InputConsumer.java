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
 * RecordBundle}s, and has the thread commit at its {@link CommitSchedule}.
 */
public class InputConsumer extends BoundedConsumer {
  /** Input ends a wait at once, but timers, restored tasks and a request to stop do not. */
  private static final Duration IDLE_WAIT = Duration.ofMillis(500);

  private final Setup setup;

  /** What a pipeline gives to each of its consumers. */
  public static final class Setup {
    private final Map<String, Object> config;
    private final PipelineSpec.Log log;
    private final Supplier<CommitSchedule> paces;

    /** {@code paces} gives that of the calling thread. */
    Setup(Map<String, Object> config, PipelineSpec.Log log, Supplier<CommitSchedule> paces) {
      this.config = config;
      this.log = log;
      this.paces = paces;
    }
  }

  public InputConsumer(Setup setup) {
    super(setup.config);
    this.setup = setup;
  }

  @Override
  public final ConsumerRecords<byte[], byte[]> poll(Duration timeout) {
    CommitSchedule pace = setup.paces.get();
    ConsumerRecords<byte[], byte[]> fetched =
        fetch(!timeout.isZero() && pace.isIdle() && isSettled() ? IDLE_WAIT : pace.limit(timeout));
    Map<TopicPartition, List<ConsumerRecord<byte[], byte[]>>> bundles = new HashMap<>();
    boolean hasBacklog = false;
    for (TopicPartition partition : fetched.partitions()) {
      bundles.put(
          partition,
          RecordBundle.split(fetched.records(partition), setup.log).stream()
              .map(RecordBundle::toRecord)
              .toList());
      hasBacklog |= currentLag(partition).orElse(0) > 0;
    }
    pace.commitIfDue(hasBacklog);
    return new ConsumerRecords<>(bundles, fetched.nextOffsets());
  }

  /** The records that the tasks are to see. */
  protected ConsumerRecords<byte[], byte[]> fetch(Duration timeout) {
    return super.poll(timeout);
  }

  /** Streams pauses a partition until its task is restored. */
  private boolean isSettled() {
    return !assignment().isEmpty() && paused().isEmpty();
  }
}
