package dev.halite.benchmarks.scenarios;

import dev.halite.benchmarks.harness.ProcessUsage;
import dev.halite.benchmarks.harness.Testbed;
import dev.halite.benchmarks.harness.Timing;
import dev.halite.benchmarks.report.Measure;
import dev.halite.testkit.Unused;
import dev.halite.testkit.processes.Child;
import java.io.IOException;
import java.time.Duration;

/**
 * The CPU time of {@code dev --demo}, with its broker and its feeds, while nobody asks it anything.
 */
final class IdleDemo {
  /** The JIT compiler needs about this long for what the start has left it. */
  private static final int SETTLING_SECONDS = 120;

  private static final int WATCHED_SECONDS = 60;
  private static final double MOST_PERCENT = 5;

  private IdleDemo() {}

  static void run(ScenarioRun run) throws IOException {
    Testbed testbed = run.testbed();
    ProcessBuilder command =
        testbed.halite(
            Testbed.LAUNCHER,
            "demo",
            Testbed.MEGABYTES,
            "dev",
            "--demo",
            "--data-dir=" + testbed.file("demo"),
            "--port=" + Unused.port(),
            "--kafka-port=" + Unused.port(),
            "--registry-port=" + Unused.port());
    try (Child demo = new Child(command, testbed.log("demo"))) {
      demo.awaitAnnouncement();
      Timing.pause(Duration.ofSeconds(run.scaled(SETTLING_SECONDS)));
      int seconds = run.scaled(WATCHED_SECONDS);
      double before = ProcessUsage.of(demo).cpuSeconds();
      Timing.pause(Duration.ofSeconds(seconds));
      double used = ProcessUsage.of(demo).cpuSeconds() - before;
      demo.requireAlive();
      run.compareWithLimit(Measure.IDLE_DEMO, 100 * used / seconds, MOST_PERCENT);
    }
  }
}
