package dev.halite.benchmarks.scenarios;

import dev.halite.benchmarks.rig.Timing;
import dev.halite.benchmarks.rig.Usage;
import dev.halite.testkit.processes.Child;
import java.io.IOException;
import java.time.Duration;
import java.util.List;

/**
 * The CPU time of {@code dev --demo}, broker and trickle of orders included, while nobody asks it
 * anything.
 */
final class Idle implements Scenario {
  /** The compiler needs about this long to finish with what the start left it. */
  private static final Duration SETTLING = Duration.ofMinutes(2);

  private static final Duration WATCH = Duration.ofMinutes(1);

  @Override
  public List<Finding> run(Workbench bench) throws IOException {
    try (Child demo = StartUp.startDev(bench.rig(), "idle", "--demo")) {
      Timing.pause(SETTLING);
      double before = Usage.of(demo).cpuSeconds();
      Timing.pause(WATCH);
      double millis = 1000 * (Usage.of(demo).cpuSeconds() - before);
      demo.requireAlive();
      return List.of(
          Finding.of(
              "The idle demo's share of a core",
              Finding.atMost(0.05),
              millis,
              (double) WATCH.toMillis(),
              "ms"));
    }
  }
}
