package dev.halite.topology.streams;

import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.testkit.SettableClock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;

class TenantTimersTest {
  private final SettableClock clock = new SettableClock(Instant.EPOCH);
  private final List<String> runs = new ArrayList<>();
  private long firesAt;
  private Runnable pending;

  private final TenantTimers timers =
      new TenantTimers(
          new TaskContext() {
            @Override
            public void schedule(Duration period, Runnable action) {
              firesAt = (clock.millis() / period.toMillis() + 1) * period.toMillis();
              pending = action;
            }

            @Override
            public void send(ProducerRecord<byte[], byte[]> record) {}

            @Override
            public void log(byte[] key, byte[] value) {}

            @Override
            public void commitSoon() {}

            @Override
            public GroupLease lease() {
              throw new UnsupportedOperationException();
            }
          },
          clock);

  @Test
  void eachTenantsLatestActionRunsWhenItIsDue() {
    schedule("slow", 1000, 0);
    schedule("replaced", 10, 0);
    schedule("replaced", 300, 0);
    schedule("cancelled", 20, 0);
    timers.cancel("cancelled");
    schedule("quick", 200, 0);
    fireAll();
    assertThat(runs).containsExactly("quick at 200", "replaced at 300", "slow at 1000");
  }

  @Test
  void costlyActionsLeaveTheThreadTimeForRecords() {
    schedule("first", 100, 60);
    schedule("second", 100, 0);
    schedule("third", 100, 0);
    fireAll();
    assertThat(runs).containsExactly("first at 100", "second at 200", "third at 200");
  }

  private void schedule(String tenant, long periodMillis, long costMillis) {
    timers.schedule(
        tenant,
        Duration.ofMillis(periodMillis),
        () -> {
          runs.add(tenant + " at " + clock.millis());
          clock.advance(Duration.ofMillis(costMillis));
        });
  }

  private void fireAll() {
    while (pending != null) {
      Runnable action = pending;
      pending = null;
      clock.advance(Duration.ofMillis(firesAt - clock.millis()));
      action.run();
    }
  }
}
