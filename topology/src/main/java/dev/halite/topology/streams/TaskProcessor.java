package dev.halite.topology.streams;

import static java.util.Objects.requireNonNull;

import dev.halite.topology.kafka.TopicNames;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Supplier;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.streams.processor.Cancellable;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.processor.internals.ProcessorContextImpl;
import org.jspecify.annotations.Nullable;

/**
 * Passes input records to the partition's task, and sends the task's output. It uses Streams'
 * record collector, as there is no public way to log a change or to send just before a commit.
 */
final class TaskProcessor implements Processor<byte[], byte[], Void, Void> {
  static final String NAME = "task";

  private final GroupLease lease;
  private final Supplier<CommitSchedule> schedules;
  private @Nullable Owner owner;

  private record Owner(PartitionTask task, Context context) {}

  /** {@code schedules} supplies the calling thread's schedule. */
  TaskProcessor(GroupLease lease, Supplier<CommitSchedule> schedules) {
    this.lease = lease;
    this.schedules = schedules;
  }

  @Override
  public void init(ProcessorContext<Void, Void> streams) {
    TaskStore store = streams.getStateStore(TopicNames.STORE);
    Context context = new Context((ProcessorContextImpl) (ProcessorContext<?, ?>) streams);
    owner = new Owner(store.activate(context), context);
  }

  @Override
  public void process(Record<byte[], byte[]> record) {
    Owner owning = requireNonNull(owner);
    RecordBundle bundle = RecordBundle.in(record.headers());
    bundle.records().forEach(owning.task()::process);
    owning.context().recordWork(bundle.bytes());
  }

  @Override
  public void close() {
    if (owner != null) {
      owner.task().deactivate();
      owner = null;
    }
  }

  private final class Context implements TaskContext {
    private final ProcessorContextImpl streams;
    private @Nullable Cancellable scheduled;

    Context(ProcessorContextImpl streams) {
      this.streams = streams;
    }

    @Override
    public void send(ProducerRecord<byte[], byte[]> record) {
      streams.recordCollector().send(null, null, NAME, streams, record);
    }

    @Override
    public void log(byte[] key, byte @Nullable [] value) {
      streams.logChange(
          TopicNames.STORE,
          Bytes.wrap(key),
          value,
          streams.currentSystemTimeMs(),
          new RecordHeaders(),
          null);
    }

    @Override
    public void commitSoon() {
      schedules.get().commitAtNextPoll();
    }

    @Override
    public void schedule(Duration period, Runnable action) {
      cancel();
      long now = streams.currentSystemTimeMs();
      Instant next = Instant.ofEpochMilli(now - now % period.toMillis()).plus(period);
      scheduled =
          streams.schedule(
              next,
              period,
              PunctuationType.WALL_CLOCK_TIME,
              time -> {
                cancel();
                action.run();
                recordWork(0);
              });
    }

    @Override
    public GroupLease lease() {
      return lease;
    }

    /** Asks for a commit when one is due, unless closing the task has ended its transaction. */
    void recordWork(long bytes) {
      schedules
          .get()
          .recordWork(
              bytes,
              () -> {
                if (owner != null) {
                  streams.commit();
                }
              });
    }

    private void cancel() {
      if (scheduled != null) {
        scheduled.cancel();
      }
    }
  }
}
