package dev.halite.topology.streams;

import dev.halite.topology.kafka.PipelineId;
import java.nio.file.Path;
import java.util.function.BiConsumer;
import java.util.function.Function;

/**
 * A pipeline that a node should run.
 *
 * @param partitions of the input; the pipeline has no more threads than these
 * @param revision the pipeline is restarted when this changes
 * @param consumers makes the consumer of the input
 * @param refusals is told, on any thread, the topic of each record that could not be sent, and why
 */
public record PipelineSpec(
    PipelineId id,
    String inputTopic,
    int partitions,
    Log log,
    String revision,
    TaskOpener tasks,
    Function<InputConsumer.Setup, InputConsumer> consumers,
    BiConsumer<String, Exception> refusals) {
  public PipelineSpec(
      PipelineId id,
      String inputTopic,
      int partitions,
      Log log,
      String revision,
      TaskOpener tasks,
      Function<InputConsumer.Setup, InputConsumer> consumers) {
    this(id, inputTopic, partitions, log, revision, tasks, consumers, (topic, cause) -> {});
  }

  /** A pipeline with an ordinary consumer. */
  public PipelineSpec(
      PipelineId id,
      String inputTopic,
      int partitions,
      Log log,
      String revision,
      TaskOpener tasks) {
    this(id, inputTopic, partitions, log, revision, tasks, InputConsumer::new);
  }

  public PipelineSpec withTasks(TaskOpener opener) {
    return new PipelineSpec(id, inputTopic, partitions, log, revision, opener, consumers, refusals);
  }

  public PipelineSpec withRefusals(BiConsumer<String, Exception> listener) {
    return new PipelineSpec(id, inputTopic, partitions, log, revision, tasks, consumers, listener);
  }

  /** What tasks restore from. */
  public enum Log {
    CHANGELOG,
    /** The input topic itself. */
    INPUT,
    /** Nothing: the tasks are stateless. */
    NONE
  }

  public interface TaskOpener {
    PartitionTask open(int partition, Path folder);
  }
}
