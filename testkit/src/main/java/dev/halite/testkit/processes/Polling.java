package dev.halite.testkit.processes;

import java.time.Duration;
import java.util.concurrent.Callable;
import org.awaitility.Awaitility;

/** A way to wait for what another process does. */
public record Polling(Duration interval, Duration limit) {
  /** Tests the condition on the caller's thread, first at once. Throws at the limit. */
  public void await(String what, Callable<Boolean> condition) {
    Awaitility.await(what)
        .pollInSameThread()
        .dontCatchUncaughtExceptions()
        .pollDelay(Duration.ZERO)
        .pollInterval(interval)
        .atMost(limit)
        .until(condition);
  }
}
