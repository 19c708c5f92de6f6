package dev.halite.topology.sources;

import dev.halite.topology.streams.InputConsumer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * The main consumer of a source that has a pipeline of its own. Kafka Streams gives a task no way
 * to seek, to pause, or to learn of offsets that hold no record, so this consumer does all three
 * for it.
 *
 * <p>Transaction markers and aborted batches take offsets. Whenever the position passes some, a
 * <em>gap</em> record is delivered at the last of them. The logged position thus reaches the high
 * watermark, which is what {@code fresh} waits for.
 */
final class SourceConsumer extends InputConsumer {
  /** The value of a gap record. It is compared by identity, so no real record can match. */
  private static final byte[] GAP = new byte[0];

  private final Map<Integer, PartitionReader> readers;

  SourceConsumer(Setup setup, Map<Integer, PartitionReader> readers) {
    super(setup);
    this.readers = readers;
  }

  static boolean isGap(byte @Nullable [] value) {
    return value == GAP;
  }

  @Override
  protected ConsumerRecords<byte[], byte[]> fetch(Duration timeout) {
    Map<TopicPartition, OffsetAndMetadata> starts = new HashMap<>();
    for (TopicPartition partition : assignment()) {
      FetchControl control = controlOf(partition);
      if (control != null) {
        control
            .beforePoll(this, partition)
            .ifPresent(start -> starts.put(partition, new OffsetAndMetadata(start)));
      }
    }
    if (!starts.isEmpty()) {
      // Deliver gap records, so that each start offset is logged at once with this topic's id.
      return withGaps(new ConsumerRecords<>(Map.of(), starts));
    }
    try {
      return withGaps(super.fetch(timeout));
    } catch (OffsetOutOfRangeException lost) {
      lost.offsetOutOfRangePartitions()
          .forEach(
              (partition, offset) -> {
                FetchControl control = controlOf(partition);
                if (control == null) {
                  throw lost;
                }
                control.lost(offset);
              });
      return ConsumerRecords.empty();
    }
  }

  /**
   * Leaves the group even after a failure. A static member that came back would be handed its old
   * assignment, and after a deleted topic that is an error, for ever.
   */
  @Override
  public void close(CloseOptions options) {
    super.close(
        options.withGroupMembershipOperation(CloseOptions.GroupMembershipOperation.LEAVE_GROUP));
  }

  private @Nullable FetchControl controlOf(TopicPartition partition) {
    PartitionReader reader = readers.get(partition.partition());
    return reader != null && reader.fetchControl().isForThisThread() ? reader.fetchControl() : null;
  }

  static ConsumerRecords<byte[], byte[]> withGaps(ConsumerRecords<byte[], byte[]> polled) {
    Map<TopicPartition, List<ConsumerRecord<byte[], byte[]>>> records = new HashMap<>();
    polled.partitions().forEach(partition -> records.put(partition, polled.records(partition)));
    polled
        .nextOffsets()
        .forEach(
            (partition, next) -> {
              List<ConsumerRecord<byte[], byte[]>> real = polled.records(partition);
              long delivered = real.isEmpty() ? -1 : real.get(real.size() - 1).offset();
              long passed = next.offset() - 1;
              if (passed > delivered) {
                List<ConsumerRecord<byte[], byte[]>> all = new ArrayList<>(real);
                all.add(
                    new ConsumerRecord<>(
                        partition.topic(), partition.partition(), passed, null, GAP));
                records.put(partition, all);
              }
            });
    return new ConsumerRecords<>(records, polled.nextOffsets());
  }
}
