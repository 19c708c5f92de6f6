package dev.halite.topology.sources;

import static java.util.Objects.requireNonNull;

import dev.halite.topology.streams.StatelessTask;
import dev.halite.topology.streams.TaskContext;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/**
 * One partition of a source, or one shard of a pool's sources, on one node. Each activation creates
 * a new owner.
 */
final class SourceTask<T extends SourceTask.Owner> implements StatelessTask {
  private final int partition;
  private final Map<Integer, T> active;
  private final Function<TaskContext, T> owners;
  private volatile @Nullable T owner;

  /** The work of a task between one activation and the next. */
  interface Owner {
    void read(ConsumerRecord<byte[], byte[]> record);

    /** Called just before each commit. */
    void flush();
  }

  /** {@code active} is where the pipeline's consumers find the owners, by partition. */
  SourceTask(int partition, Map<Integer, T> active, Function<TaskContext, T> owners) {
    this.partition = partition;
    this.active = active;
    this.owners = owners;
  }

  /** The owner, while the task is active. Any thread may call this. */
  Optional<T> activeOwner() {
    return Optional.ofNullable(owner).filter(found -> found.equals(active.get(partition)));
  }

  @Override
  public void activate(TaskContext context) {
    T created = owners.apply(context);
    owner = created;
    active.put(partition, created);
  }

  @Override
  public void process(ConsumerRecord<byte[], byte[]> record) {
    requireNonNull(owner).read(record);
  }

  @Override
  public void beforeCommit(TaskContext context) {
    if (owner != null) {
      owner.flush();
    }
  }

  /** The owner stays, since Streams may commit a task after it has closed its processors. */
  @Override
  public void deactivate() {
    if (owner != null) {
      active.remove(partition, owner);
    }
  }
}
