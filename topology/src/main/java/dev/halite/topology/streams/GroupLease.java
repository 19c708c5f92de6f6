package dev.halite.topology.streams;

import com.google.common.base.Ticker;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.kafka.common.Metric;

/**
 * Tracks whether a pipeline has heard from its group recently enough to be sure that its partitions
 * have not been reassigned. After a pause of the process, Kafka Streams itself finds out too late
 * to prevent answers with old data.
 */
public final class GroupLease {
  private static final Set<String> REPLY_COUNTERS = Set.of("heartbeat-total", "sync-total");

  private final long leaseNanos;
  private final Map<Metric, Watched> counters = new HashMap<>();
  private final Ticker ticker;
  private long sampledAt;
  private volatile long heardAt;
  private final AtomicLong lapses = new AtomicLong();

  /** A consumer's count of replies from the coordinator, and a time before the last reply. */
  private record Watched(double replies, long heardAt) {}

  GroupLease(Duration sessionTimeout, Ticker ticker) {
    this.ticker = ticker;
    sampledAt = ticker.read();
    heardAt = sampledAt;
    leaseNanos = leaseWithin(sessionTimeout).toNanos();
  }

  /**
   * How long contact can be relied on. The rest of the session timeout covers replies in flight.
   */
  public static Duration leaseWithin(Duration sessionTimeout) {
    return sessionTimeout.multipliedBy(5).dividedBy(6);
  }

  public boolean isFresh() {
    return ticker.read() - heardAt < leaseNanos;
  }

  /** The number of gaps in contact so far. A task must prove its ownership again after each. */
  public long lapses() {
    return lapses.get();
  }

  /** Watches the group consumers among a pipeline's metrics. */
  synchronized void watch(Collection<? extends Metric> metrics) {
    metrics.stream()
        .filter(
            metric -> REPLY_COUNTERS.contains(metric.metricName().name()) && !isOfRestoring(metric))
        .forEach(metric -> counters.put(metric, new Watched(0, heardAt)));
  }

  /**
   * Must be called several times a second. A reply is dated at the previous sample, so the lease
   * can end early but never late.
   */
  synchronized void sample() {
    long now = ticker.read();
    counters.replaceAll(
        (metric, watched) -> {
          double replies = (Double) metric.metricValue();
          return replies > watched.replies() ? new Watched(replies, sampledAt) : watched;
        });
    sampledAt = now;

    Map<String, Long> byConsumer = new HashMap<>();
    counters.forEach(
        (metric, watched) -> byConsumer.merge(clientOf(metric), watched.heardAt(), Math::max));
    long latest = byConsumer.values().stream().min(Long::compare).orElse(heardAt);
    if (latest != heardAt && !isFresh()) {
      lapses.incrementAndGet();
    }
    heardAt = latest;
  }

  static boolean isOfRestoring(Metric metric) {
    return clientOf(metric).endsWith("restore-consumer");
  }

  private static String clientOf(Metric metric) {
    return metric.metricName().tags().getOrDefault("client-id", "");
  }
}
