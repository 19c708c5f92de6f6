package dev.halite.topology.streams;

import java.time.Clock;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;

/**
 * Shares a shard's one timer among its tenants. Due actions run in the order in which they fell
 * due. When they take long, the rest wait while the thread handles records.
 */
public final class TenantTimers {
  private static final Duration LONGEST_RUN = Duration.ofMillis(50);
  private static final Duration AT_ONCE = Duration.ofMillis(1);

  private final TaskContext shard;
  private final Clock clock;
  private final Map<Object, Timer> timers = new HashMap<>();
  private final NavigableSet<Timer> queue =
      new TreeSet<>(Comparator.comparingLong(Timer::due).thenComparingLong(Timer::sequence));
  private long sequence;

  /** When the shard's timer fires. It is the lowest value while the actions are running. */
  private long armedFor = Long.MAX_VALUE;

  private record Timer(Object tenant, long due, long sequence, Duration period, Runnable action) {}

  /** {@code clock} must be the one that the shard's timer follows. */
  public TenantTimers(TaskContext shard, Clock clock) {
    this.shard = shard;
    this.clock = clock;
  }

  /** As {@link TaskContext#schedule}, with one pending action for each tenant. */
  public void schedule(Object tenant, Duration period, Runnable action) {
    cancel(tenant);
    Timer timer = new Timer(tenant, nextMultipleOf(period), sequence++, period, action);
    timers.put(tenant, timer);
    queue.add(timer);
    if (timer.due() < armedFor) {
      arm(period);
    }
  }

  public void cancel(Object tenant) {
    Timer pending = timers.remove(tenant);
    if (pending != null) {
      queue.remove(pending);
    }
  }

  public void cancelAll() {
    timers.clear();
    queue.clear();
  }

  private void runDue() {
    long start = clock.millis();
    armedFor = Long.MIN_VALUE;
    boolean ranLong = false;
    while (!ranLong && !queue.isEmpty() && queue.first().due() <= start) {
      Timer timer = queue.first();
      cancel(timer.tenant());
      timer.action().run();
      ranLong = clock.millis() - start >= LONGEST_RUN.toMillis();
    }
    armedFor = Long.MAX_VALUE;
    if (!queue.isEmpty()) {
      Timer first = queue.first();
      arm(first.due() > clock.millis() ? first.period() : ranLong ? LONGEST_RUN : AT_ONCE);
    }
  }

  private void arm(Duration period) {
    armedFor = nextMultipleOf(period);
    shard.schedule(period, this::runDue);
  }

  private long nextMultipleOf(Duration period) {
    long now = clock.millis();
    return now - now % period.toMillis() + period.toMillis();
  }
}
