package dev.halite.topology.sources;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import com.google.common.primitives.Ints;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.limits.Deadline;
import dev.halite.serdes.inference.TopicSample;
import dev.halite.serdes.inference.TopicSample.SampledRecord;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.header.Header;

/**
 * Reads committed records from the start and the end of each partition, in a time that does not
 * depend on the topic's length.
 */
final class TopicSampler {
  private static final int MOST_RECORDS = 10_000;
  private static final int MOST_RECORDS_AT_ONE_END = 500;
  private static final long MOST_BYTES = 32 << 20;

  /** Kafka's consumer buffers a fetch for each assigned partition. */
  private static final int PARTITIONS_AT_ONCE = 16;

  private static final int FETCH_BYTES = 256 << 10;
  private static final Duration POLL = Duration.ofMillis(50);

  private final KafkaConsumer<byte[], byte[]> consumer;
  private final Deadline deadline;
  private final int recordsAtOneEnd;
  private final long bytesAtOneEnd;
  private final List<SampledRecord> records = new ArrayList<>();
  private long bytes;

  /** The part of one partition that is being read. */
  private static final class Window {
    long next;
    int records;
    long bytes;

    Window(long start) {
      next = start;
    }
  }

  private TopicSampler(KafkaConsumer<byte[], byte[]> consumer, int partitions, Deadline deadline) {
    this.consumer = consumer;
    this.deadline = deadline;
    recordsAtOneEnd =
        Ints.constrainToRange(MOST_RECORDS / (2 * partitions), 1, MOST_RECORDS_AT_ONE_END);
    bytesAtOneEnd = MOST_BYTES / (2L * partitions);
  }

  static TopicSample sample(String name, SourceServices services, Deadline deadline) {
    UserTopic topic = services.topics().describe(name, deadline).orElse(null);
    if (topic == null) {
      return TopicSample.OF_MISSING_TOPIC;
    }
    TopicSample.Cleanup cleanup = services.topics().cleanup(name, deadline);
    KafkaConsumer<byte[], byte[]> consumer =
        services
            .kafka()
            .newConsumer(
                Map.of(
                    ConsumerConfig.AUTO_OFFSET_RESET_CONFIG,
                    "earliest",
                    ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG,
                    20,
                    ConsumerConfig.MAX_PARTITION_FETCH_BYTES_CONFIG,
                    FETCH_BYTES));
    try {
      TopicSampler sampler = new TopicSampler(consumer, topic.partitionCount(), deadline);
      Lists.partition(topic.partitions(), PARTITIONS_AT_ONCE).forEach(sampler::readBothEnds);
      sampler.records.sort(
          Comparator.comparingInt(SampledRecord::partition)
              .thenComparingLong(SampledRecord::offset));
      return new TopicSample(cleanup, sampler.records);
    } catch (KafkaException failure) {
      throw ErrorCode.UNAVAILABLE.error(
          "Topic %s could not be sampled: %s Check that this node may read it, and try again.",
          name, failure.getMessage());
    } finally {
      consumer.close(CloseOptions.timeout(Duration.ZERO));
    }
  }

  private void readBothEnds(List<TopicPartition> partitions) {
    consumer.assign(partitions);
    Map<TopicPartition, Long> ends = consumer.endOffsets(partitions, deadline.remaining());
    Map<TopicPartition, Window> heads = new HashMap<>();
    consumer
        .beginningOffsets(partitions, deadline.remaining())
        .forEach((partition, start) -> heads.put(partition, new Window(start)));
    read(heads, ends);
    Map<TopicPartition, Window> tails = new HashMap<>();
    // A transaction's marker takes the last offset, so the window spans at least two.
    heads.forEach(
        (partition, head) ->
            tails.put(
                partition,
                new Window(
                    Math.max(
                        head.next,
                        requireNonNull(ends.get(partition)) - Math.max(2, recordsAtOneEnd)))));
    read(tails, ends);
  }

  private void read(Map<TopicPartition, Window> windows, Map<TopicPartition, Long> ends) {
    Map<TopicPartition, Window> open = new HashMap<>(windows);
    open.forEach((partition, window) -> consumer.seek(partition, window.next));
    consumer.resume(open.keySet());
    while (true) {
      open.entrySet()
          .removeIf(
              each ->
                  isFull(each.getValue())
                      || consumer.position(each.getKey(), deadline.remaining())
                          >= requireNonNull(ends.get(each.getKey())));
      if (open.isEmpty()) {
        return;
      }
      deadline.check();
      consumer.pause(Sets.difference(windows.keySet(), open.keySet()));
      for (ConsumerRecord<byte[], byte[]> record : consumer.poll(POLL)) {
        Window window = open.get(new TopicPartition(record.topic(), record.partition()));
        if (window != null && !isFull(window)) {
          add(record, window);
        }
      }
    }
  }

  /**
   * A window takes one record even if that exceeds its share, until the sample has twice its size.
   */
  private boolean isFull(Window window) {
    return window.records >= recordsAtOneEnd
        || window.bytes >= bytesAtOneEnd
        || bytes >= 2 * MOST_BYTES;
  }

  private void add(ConsumerRecord<byte[], byte[]> record, Window window) {
    long size =
        Math.max(0, record.serializedKeySize()) + (long) Math.max(0, record.serializedValueSize());
    for (Header header : record.headers()) {
      size += header.value() == null ? 0 : header.value().length;
    }
    deadline.memory().claim(size);
    records.add(new SampledRecord(record.partition(), record.offset(), Events.of(record, 0)));
    bytes += size;
    window.bytes += size;
    window.records++;
    window.next = record.offset() + 1;
  }
}
