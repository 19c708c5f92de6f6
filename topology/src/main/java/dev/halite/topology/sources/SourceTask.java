package dev.halite.topology.sources;

import static java.util.Objects.requireNonNull;

import dev.halite.topology.streams.StatelessTask;
import dev.halite.topology.streams.TaskContext;
import java.util.Map;
import java.util.function.Function;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** One partition of a source on one node. Each activation creates a new reader. */
final class SourceTask implements StatelessTask {
  private final int partition;
  private final Map<Integer, FetchControl> controls;
  private final Function<TaskContext, PartitionReader> readers;
  private @Nullable PartitionReader reader;

  SourceTask(
      int partition,
      Map<Integer, FetchControl> controls,
      Function<TaskContext, PartitionReader> readers) {
    this.partition = partition;
    this.controls = controls;
    this.readers = readers;
  }

  @Override
  public void activate(TaskContext context) {
    reader = readers.apply(context);
    controls.put(partition, reader.fetchControl());
  }

  @Override
  public void process(ConsumerRecord<byte[], byte[]> record) {
    requireNonNull(reader).read(record);
  }

  @Override
  public void beforeCommit(TaskContext context) {
    if (reader != null) {
      reader.flush();
    }
  }

  /** The reader stays, since Streams may commit a task after it has closed its processors. */
  @Override
  public void deactivate() {
    if (reader != null) {
      controls.remove(partition, reader.fetchControl());
    }
  }
}
