package dev.halite.topology.streams;

import dev.halite.config.limits.Deadline;
import dev.halite.topology.kafka.AppliedOffset;
import dev.halite.topology.requests.PartitionRequest;
import dev.halite.topology.requests.PartitionResponse;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** A task of a pipeline without a log: it restores nothing and answers no requests. */
public interface StatelessTask extends PartitionTask {
  @Override
  default List<AppliedOffset> appliedOffsets() {
    return List.of();
  }

  @Override
  default OptionalLong durableOffset() {
    return OptionalLong.empty();
  }

  @Override
  default void restore(long offset, byte[] key, byte @Nullable [] value) {
    throw new IllegalStateException("A stateless task has no log");
  }

  @Override
  default void committed(long logOffset) {}

  @Override
  default boolean isCurrent() {
    return true;
  }

  @Override
  default PartitionResponse answer(PartitionRequest request, Deadline deadline) {
    throw new IllegalStateException("A stateless task has no answers");
  }

  @Override
  default void close() {}
}
