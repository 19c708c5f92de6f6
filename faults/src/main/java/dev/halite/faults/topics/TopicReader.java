package dev.halite.faults.topics;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.collect.Streams;
import dev.halite.config.limits.Deadline;
import dev.halite.faults.processes.Timeouts;
import dev.halite.topology.kafka.KafkaClients;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;

/** Reads the committed records of all partitions of a topic, each once. For one thread. */
public final class TopicReader implements AutoCloseable {
  private static final Duration POLL = Duration.ofMillis(50);

  private final KafkaConsumer<byte[], byte[]> consumer;
  private final List<TopicPartition> partitions;

  TopicReader(KafkaClients kafka, String topic) {
    consumer = kafka.newConsumer(Map.of(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest"));
    partitions =
        consumer.partitionsFor(topic, Timeouts.LIMIT).stream()
            .map(each -> new TopicPartition(topic, each.partition()))
            .toList();
    checkState(!partitions.isEmpty(), "The topic %s does not exist.", topic);
    consumer.assign(partitions);
  }

  /** Passes on the records from the last call's end up to the topic's present end, at least. */
  public void readToEnd(Consumer<ConsumerRecord<byte[], byte[]>> action) {
    Map<TopicPartition, Long> ends = consumer.endOffsets(partitions, Timeouts.LIMIT);
    Deadline deadline = Deadline.after(Timeouts.LIMIT);
    while (ends.entrySet().stream()
        .anyMatch(end -> consumer.position(end.getKey(), Timeouts.LIMIT) < end.getValue())) {
      checkState(!deadline.hasPassed(), "%s could not be read to the end.", partitions);
      consumer.poll(POLL).forEach(action);
    }
  }

  /** Returns as soon as a record matches. */
  public void await(String what, Predicate<ConsumerRecord<byte[], byte[]>> wanted) {
    Deadline deadline = Deadline.after(Timeouts.LIMIT);
    while (Streams.stream(consumer.poll(POLL)).noneMatch(wanted)) {
      checkState(!deadline.hasPassed(), "Waited in vain for %s.", what);
    }
  }

  @Override
  public void close() {
    consumer.close(CloseOptions.timeout(Duration.ZERO));
  }
}
