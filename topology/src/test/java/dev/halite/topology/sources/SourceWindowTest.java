package dev.halite.topology.sources;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Longs;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Plays sources against a pool that applies a fixed number of bytes in each step of 10 ms. */
class SourceWindowTest {
  private static final int STEPS_PER_SECOND = 100;
  private static final long APPLIED_PER_STEP = 100_000;

  /** The commits and barriers that a write waits for, even without a backlog. */
  private static final int DELAY_STEPS = 30;

  private record Sent(SourceWindow.Probe probe, int step) {}

  private final Queue<Sent> probes = new ArrayDeque<>();
  private final List<Long> appliedByStep = new ArrayList<>();
  private final SourceWindow window =
      new SourceWindow(
          Duration.ofSeconds(1), probe -> probes.add(new Sent(probe, appliedByStep.size())));

  /** The tables take slices in turn, as the readers of a shard do. */
  @ParameterizedTest
  @ValueSource(ints = {1, 3, 100})
  void heavyTablesShareThePoolAndKeepItBusyWhileALightOneIsNeverHeld(int heavy) {
    SourceWindow.Share light = window.shareOf(-1);
    long[] sentBy = new long[heavy];
    int next = 0;
    long sent = 0;
    long applied = 0;
    int steps = 60 * STEPS_PER_SECOND;
    for (int step = 0; step < steps; step++) {
      assertThat(light.isOpen()).isTrue();
      light.spend(100);
      sent += 100;
      for (int slice = 0; slice < Math.max(20, heavy); slice++) {
        int table = next++ % heavy;
        SourceWindow.Share share = window.shareOf(table);
        if (share.isOpen()) {
          share.spend(30_000);
          sentBy[table] += 30_000;
          sent += 30_000;
        }
      }
      applied = Math.min(sent, applied + APPLIED_PER_STEP);
      credit(step, applied);
      if (step > 10 * STEPS_PER_SECOND) {
        assertThat(sent - applied).isLessThan(2 * STEPS_PER_SECOND * APPLIED_PER_STEP);
      }
    }
    assertThat(applied).isGreaterThan(steps * APPLIED_PER_STEP * 97 / 100);
    assertThat(Longs.min(sentBy)).isGreaterThan(sent / heavy * 7 / 10);
  }

  @Test
  void aProbeThatFailsIsRepeated() {
    SourceWindow.Share share = window.shareOf(1);
    share.spend(10 * SourceWindow.LEAST_BYTES);
    probes.remove();
    window.failed();
    window.tick();
    assertThat(share.isOpen()).isFalse();
    window.passed(probes.remove().probe(), Duration.ofSeconds(1));
    assertThat(share.isOpen()).isTrue();
  }

  private void credit(int step, long applied) {
    appliedByStep.add(applied);
    long known = step < DELAY_STEPS ? 0 : appliedByStep.get(step - DELAY_STEPS);
    while (!probes.isEmpty() && probes.peek().probe().sent() <= known) {
      Sent first = probes.remove();
      window.passed(first.probe(), Duration.ofMillis(10L * (step - first.step())));
    }
    if (step % 20 == 0) {
      window.tick();
    }
  }
}
