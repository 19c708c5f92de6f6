package dev.halite.topology.streams;

import static java.util.Objects.requireNonNull;

import dev.halite.topology.kafka.TopicKind;
import dev.halite.topology.kafka.TopicNames;
import java.util.Map;
import java.util.OptionalLong;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.streams.processor.StateStore;
import org.apache.kafka.streams.processor.StateStoreContext;
import org.apache.kafka.streams.processor.internals.RecordBatchingStateRestoreCallback;
import org.apache.kafka.streams.query.FailureReason;
import org.apache.kafka.streams.query.Position;
import org.apache.kafka.streams.query.PositionBound;
import org.apache.kafka.streams.query.Query;
import org.apache.kafka.streams.query.QueryConfig;
import org.apache.kafka.streams.query.QueryResult;
import org.apache.kafka.streams.state.StoreBuilder;
import org.apache.kafka.streams.state.internals.CacheFlushListener;
import org.apache.kafka.streams.state.internals.CachedStateStore;
import org.jspecify.annotations.Nullable;

/**
 * Presents a task to Kafka Streams as a transactional state store that manages its own offset. It
 * poses as a cached store because {@code flushCache} is the only call that comes just before a
 * commit.
 */
final class TaskStore implements StateStore, CachedStateStore<Void, Void> {
  /** The only interactive query of a task store. Its result is the task itself. */
  static final Query<PartitionTask> TASK = new Query<>() {};

  private final PipelineSpec.TaskOpener opener;
  private volatile @Nullable PartitionTask task;
  private @Nullable TaskContext owner;

  private TaskStore(PipelineSpec.TaskOpener opener) {
    this.opener = opener;
  }

  @Override
  public void init(StateStoreContext context, StateStore root) {
    PartitionTask opened =
        opener.open(
            context.taskId().partition(), context.stateDir().toPath().resolve(TopicNames.STORE));
    owner = null;
    task = opened;
    context.register(
        root,
        (RecordBatchingStateRestoreCallback)
            records ->
                records.forEach(
                    record -> opened.restore(record.offset(), record.key(), record.value())));
  }

  /** Makes the task the owner, and returns it. */
  PartitionTask activate(TaskContext context) {
    owner = context;
    requireNonNull(task).activate(context);
    return task;
  }

  @Override
  public void flushCache() {
    if (task != null && owner != null) {
      task.beforeCommit(owner);
    }
  }

  /** No offset means that Streams is about to wipe the store; buffered writes are uncommitted. */
  @Override
  public void commit(Map<TopicPartition, Long> changelogOffsets) {
    changelogOffsets
        .values()
        .forEach(offset -> requireNonNull(task).committed(Math.max(-1, offset)));
  }

  @Override
  public @Nullable Long committedOffset(TopicPartition changelog) {
    OptionalLong offset = requireNonNull(task).durableOffset();
    return offset.isPresent() ? offset.getAsLong() : null;
  }

  @Override
  @SuppressWarnings("unchecked") // The only query is TASK.
  public <R> QueryResult<R> query(Query<R> query, PositionBound bound, QueryConfig config) {
    PartitionTask open = task;
    QueryResult<R> result =
        open == null
            ? QueryResult.forFailure(FailureReason.NOT_PRESENT, "The store is closed.")
            : QueryResult.forResult((R) open);
    result.setPosition(getPosition());
    return result;
  }

  @Override
  public void close() {
    PartitionTask open = task;
    task = null;
    if (open != null) {
      open.close();
    }
  }

  @Override
  public String name() {
    return TopicNames.STORE;
  }

  @Override
  public boolean persistent() {
    return true;
  }

  @Override
  @SuppressWarnings(
      "deprecation") // Streams still calls this, and would otherwise wipe the store after a kill.
  public boolean managesOffsets() {
    return true;
  }

  @Override
  public boolean isOpen() {
    return task != null;
  }

  @Override
  public Position getPosition() {
    return Position.emptyPosition();
  }

  @Override
  public boolean setFlushListener(CacheFlushListener<Void, Void> listener, boolean sendOldValues) {
    return false;
  }

  /** Called when the owner becomes a standby, or the reverse. */
  @Override
  public void clearCache() {
    owner = null;
  }

  /** Builds the one store of a pipeline. */
  record Builder(PipelineSpec spec) implements StoreBuilder<TaskStore> {
    @Override
    public TaskStore build() {
      return new TaskStore(spec.tasks());
    }

    @Override
    public String name() {
      return TopicNames.STORE;
    }

    @Override
    public boolean loggingEnabled() {
      return spec.log() == PipelineSpec.Log.CHANGELOG;
    }

    @Override
    public Map<String, String> logConfig() {
      return TopicKind.COMPACTED.required();
    }

    @Override
    public Builder withLoggingEnabled(Map<String, String> config) {
      return this;
    }

    @Override
    public Builder withLoggingDisabled() {
      return this;
    }

    @Override
    public Builder withCachingEnabled() {
      return this;
    }

    @Override
    public Builder withCachingDisabled() {
      return this;
    }
  }
}
