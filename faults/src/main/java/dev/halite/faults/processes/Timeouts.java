package dev.halite.faults.processes;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.halite.testkit.processes.Polling;
import java.time.Duration;
import java.util.Random;
import java.util.concurrent.Callable;

/** Bounded waits. A wait that times out is a finding: the cluster has not recovered by itself. */
public final class Timeouts {
  /** Generous for a slow machine, and well within the ten minutes that a request id lasts. */
  public static final Duration LIMIT = Duration.ofMinutes(4);

  private static final Polling POLLING = new Polling(Duration.ofMillis(100), LIMIT);

  private Timeouts() {}

  public static void await(String what, Callable<Boolean> condition) {
    POLLING.await(what, condition);
  }

  /** Sleeps for a seeded time, so that the next step hits the load at a varying point. */
  public static void sleepUpTo(Random random, int mostMillis) {
    Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(random.nextInt(mostMillis)));
  }
}
