package dev.halite.benchmarks.comparison;

import com.google.common.util.concurrent.Futures;
import dev.halite.benchmarks.datasets.Dataset;
import dev.halite.benchmarks.datasets.Workload;
import dev.halite.benchmarks.harness.InputTopic;
import dev.halite.benchmarks.harness.Timing;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLongArray;
import org.apache.kafka.clients.producer.Producer;

/**
 * Sends a topic its next events at a steady rate for a while, on a thread of its own, with a probe
 * row after each tick's events.
 */
final class SteadyStream {
  private static final Duration TICK = Duration.ofMillis(10);

  private final AtomicLongArray probedAt;
  private final long firstProbe;
  private final CompletableFuture<Void> sending;

  /** The position of a stream's next event, and the number of its next probe. */
  record Position(long event, long probe) {}

  /** The events that every system is sent in one round. */
  record Plan(Dataset data, Workload workload, Position from, double rate, Duration length) {
    int ticks() {
      return (int) length.dividedBy(TICK);
    }

    long eventsBy(int tick) {
      return from.event() + (long) (rate * tick * TICK.toMillis() / 1000);
    }

    Plan next() {
      return new Plan(
          data, workload, new Position(eventsBy(ticks()), from.probe() + ticks()), rate, length);
    }
  }

  SteadyStream(Plan plan, InputTopic topic, Producer<byte[], byte[]> producer) {
    probedAt = new AtomicLongArray(plan.ticks());
    firstProbe = plan.from().probe();
    sending = CompletableFuture.runAsync(() -> send(plan, topic, producer));
  }

  boolean isOver() {
    return sending.isDone();
  }

  void await() {
    Futures.getUnchecked(sending);
  }

  /** The {@link System#nanoTime} at which a probe was handed to the producer. */
  long sentAt(long probe) {
    return probedAt.get(Math.toIntExact(probe - firstProbe));
  }

  private void send(Plan plan, InputTopic topic, Producer<byte[], byte[]> producer) {
    long start = System.nanoTime();
    for (int tick = 0; tick < plan.ticks(); tick++) {
      Timing.pause(TICK.multipliedBy(tick).minusNanos(System.nanoTime() - start));
      for (long event = plan.eventsBy(tick); event < plan.eventsBy(tick + 1); event++) {
        topic.send(producer, plan.data().event(event));
      }
      probedAt.set(tick, System.nanoTime());
      topic.send(producer, plan.workload().probe(firstProbe + tick));
    }
    producer.flush();
  }
}
