package dev.halite.server.demo;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/**
 * An ordinary Kafka producer: four weeks of past events, then a new one every ten seconds. Events
 * are numbered by their offset, so a second start carries on where the first stopped.
 */
public final class DemoFeed implements AutoCloseable {
  private static final Duration PAST = Duration.ofDays(28);

  private static final Duration TICK = Duration.ofSeconds(10);

  private final ScheduledExecutorService timer =
      Executors.newSingleThreadScheduledExecutor(task -> new Thread(task, "halite-demo"));
  private final Producer<String, String> producer;
  private final String topic;
  private final DemoEvents events;
  private final Clock clock;
  private long sent;

  private DemoFeed(Map<String, Object> kafka, String topic, DemoEvents events, Clock clock) {
    this.producer = new KafkaProducer<>(kafka, new StringSerializer(), new StringSerializer());
    this.topic = topic;
    this.events = events;
    this.clock = clock;
  }

  /** Returns once the past events are in the topic, which the broker creates if need be. */
  @SuppressWarnings("FutureReturnValueIgnored") // The timer runs until it is closed.
  static DemoFeed start(String bootstrapServers, String topic, DemoEvents events, Clock clock) {
    Map<String, Object> kafka =
        Map.of(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG, bootstrapServers);
    DemoFeed feed = new DemoFeed(kafka, topic, events, clock);
    feed.sent = endOffset(kafka, new TopicPartition(topic, 0));
    feed.send(events.pastCount() - feed.sent);
    feed.producer.flush();
    feed.timer.scheduleWithFixedDelay(
        () -> feed.send(1), 0, TICK.toMillis(), TimeUnit.MILLISECONDS);
    return feed;
  }

  @Override
  public void close() {
    timer.shutdownNow();
    producer.close(TICK);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The producer retries; a lost event harms nothing.
  private void send(long count) {
    int past = events.pastCount();
    Instant now = clock.instant();
    for (long end = sent + count; sent < end; sent++) {
      Instant time = now.minus(PAST.dividedBy(past).multipliedBy(Math.max(0, past - sent)));
      producer.send(
          new ProducerRecord<>(topic, 0, events.key(sent + 1), events.json(sent + 1, time)));
    }
  }

  private static long endOffset(Map<String, Object> kafka, TopicPartition partition) {
    try (var consumer =
        new KafkaConsumer<>(kafka, new StringDeserializer(), new StringDeserializer())) {
      consumer.assign(List.of(partition));
      consumer.seekToEnd(List.of(partition));
      return consumer.position(partition);
    }
  }
}
