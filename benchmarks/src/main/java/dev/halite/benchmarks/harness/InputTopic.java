package dev.halite.benchmarks.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.IsolationLevel;

/**
 * A topic of events with numbers for keys. Staged events lie in an open transaction: readers are
 * running but see nothing until the release, so a clock that starts there times neither the
 * producer nor their start.
 */
public final class InputTopic implements AutoCloseable {
  public static final int PARTITIONS = 4;

  private final BrokerClient broker;
  private final String name;
  private final Producer<byte[], byte[]> producer;
  private final LongFunction<byte[]> keys;
  private long sent;

  /** A record of the topic. */
  public record Event(long key, byte[] value) {}

  /** A topic whose keys are written as decimal digits. */
  public InputTopic(BrokerClient broker, String name) {
    this(broker, name, key -> Long.toString(key).getBytes(UTF_8));
  }

  public InputTopic(BrokerClient broker, String name, LongFunction<byte[]> keys) {
    this.keys = keys;
    this.broker = broker;
    this.name = name;
    broker.createTopic(name, PARTITIONS, Map.of());
    producer = broker.newTransactionalProducer("feed-" + name);
    producer.initTransactions();
  }

  public String name() {
    return name;
  }

  /** The number of events sent, including staged events. */
  public long sent() {
    return sent;
  }

  public void stage(Stream<Event> events) {
    producer.beginTransaction();
    events.forEach(event -> send(producer, event));
    producer.flush();
  }

  /** Commits the staged events, and returns the seconds until {@code awaitIngest} has returned. */
  public double timeRelease(Timing.Work awaitIngest) throws IOException {
    return Timing.millis(
            () -> {
              release();
              awaitIngest.run();
            })
        / 1000;
  }

  /** Commits the staged events, and returns when readers can see them all. */
  public void release() {
    producer.commitTransaction();
    List<String> topics = List.of(name);
    Timing.await(
        "the commit's markers in " + name,
        () ->
            broker
                .ends(topics, IsolationLevel.READ_COMMITTED)
                .equals(broker.ends(topics, IsolationLevel.READ_UNCOMMITTED)));
  }

  /** Sends an event through a producer of the caller's. */
  public void send(Producer<byte[], byte[]> through, Event event) {
    sent++;
    byte[] key = keys.apply(event.key());
    var unused =
        through.send(
            new ProducerRecord<>(name, Math.floorMod(event.key(), PARTITIONS), key, event.value()));
  }

  @Override
  public void close() {
    producer.close(Duration.ZERO);
  }
}
