package dev.halite.testkit;

import java.time.Duration;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.awaitility.core.ThrowingRunnable;

/** How long a test waits for a condition: far longer than a slow machine needs. */
public final class Waiting {
  public static final Duration PATIENCE = Duration.ofMinutes(2);

  private Waiting() {}

  public static ConditionFactory patiently() {
    return Awaitility.await().atMost(PATIENCE);
  }

  public static void awaitAsserted(ThrowingRunnable assertion) {
    patiently().untilAsserted(assertion);
  }
}
