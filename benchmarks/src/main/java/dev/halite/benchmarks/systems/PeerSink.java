package dev.halite.benchmarks.systems;

import com.google.common.util.concurrent.MoreExecutors;
import dev.halite.benchmarks.harness.BrokerClient;
import dev.halite.benchmarks.harness.InputTopic;
import dev.halite.benchmarks.harness.Timing;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/**
 * Feeds a peer from a topic as cheaply as possible: a thread for each partition passes on large
 * batches of unparsed events, at least once.
 */
final class PeerSink implements Closeable {
  /** About 5 MB of orders, which is where OpenSearch's manual says to start. */
  private static final int BATCH_RECORDS = 20_000;

  private static final int GATHER_MILLIS = 50;

  private final InputTopic topic;
  private final LongAdder delivered = new LongAdder();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final List<Future<?>> workers = new ArrayList<>();
  private volatile boolean running = true;

  /** One thread's connection to the peer. */
  interface BatchWriter extends Closeable {
    void write(ConsumerRecords<byte[], byte[]> batch) throws IOException;
  }

  PeerSink(BrokerClient broker, InputTopic topic, Callable<BatchWriter> writers) {
    this.topic = topic;
    for (int partition = 0; partition < InputTopic.PARTITIONS; partition++) {
      TopicPartition assigned = new TopicPartition(topic.name(), partition);
      workers.add(
          threads.submit(
              () -> {
                try (BatchWriter writer = writers.call()) {
                  forward(broker, assigned, writer);
                }
                return null;
              }));
    }
  }

  /** Returns when the peer has accepted every event sent to the topic. */
  void awaitDelivered() {
    Timing.await(
        "the delivery of " + topic.name(),
        Timing.LOAD_TIMEOUT,
        () -> {
          for (Future<?> worker : workers) {
            if (worker.isDone()) {
              worker.get();
            }
          }
          return delivered.sum() >= topic.sent();
        });
  }

  private void forward(BrokerClient broker, TopicPartition assigned, BatchWriter writer)
      throws IOException {
    Map<String, Object> config =
        Map.of(
            ConsumerConfig.BOOTSTRAP_SERVERS_CONFIG,
            broker.address(),
            ConsumerConfig.GROUP_ID_CONFIG,
            "pump-" + topic.name(),
            ConsumerConfig.AUTO_OFFSET_RESET_CONFIG,
            "earliest",
            ConsumerConfig.ISOLATION_LEVEL_CONFIG,
            "read_committed",
            ConsumerConfig.MAX_POLL_RECORDS_CONFIG,
            BATCH_RECORDS,
            ConsumerConfig.MAX_PARTITION_FETCH_BYTES_CONFIG,
            2 << 20,
            ConsumerConfig.RECEIVE_BUFFER_CONFIG,
            -1);
    try (KafkaConsumer<byte[], byte[]> consumer =
        new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
      consumer.assign(List.of(assigned));
      while (running) {
        ConsumerRecords<byte[], byte[]> batch = consumer.poll(Duration.ofMillis(500));
        if (!batch.isEmpty()) {
          long next = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(GATHER_MILLIS);
          writer.write(batch);
          delivered.add(batch.count());
          // At a low rate, this lets a batch gather instead of sending each record alone.
          Timing.pause(Duration.ofNanos(next - System.nanoTime()));
        }
      }
    }
  }

  @Override
  public void close() {
    running = false;
    MoreExecutors.shutdownAndAwaitTermination(threads, Timing.TIMEOUT);
  }
}
