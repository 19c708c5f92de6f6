package dev.halite.topology.sources;

import dev.halite.config.keys.RowIds;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;

/** A user's topic as it is now. One that is deleted and created again has another id. */
record UserTopic(String name, Uuid id, int partitionCount) {
  /** Identifies one of its partitions in {@link RowIds}. */
  long logId(int partition) {
    return id.equals(Uuid.ZERO_UUID)
        ? RowIds.logId(name, partition)
        : RowIds.logId(
            new UUID(id.getMostSignificantBits(), id.getLeastSignificantBits()), partition);
  }

  List<TopicPartition> partitions() {
    return IntStream.range(0, partitionCount)
        .mapToObj(partition -> new TopicPartition(name, partition))
        .toList();
  }
}
