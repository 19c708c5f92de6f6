package dev.halite.benchmarks.versus;

import java.io.IOException;
import java.time.Duration;
import java.util.Locale;

/** Repeats a piece of work until it has stopped getting faster. */
final class WarmUp {
  private static final double GAIN = 0.95;
  private static final int STEADY_PASSES = 3;

  private WarmUp() {}

  /** One pass of the work. */
  interface Pass {
    /** Its cost, in any unit. */
    double run() throws IOException;
  }

  /** Ends after three passes in a row that are not 5% cheaper than the best, or at the limit. */
  static void untilSteady(String what, Duration limit, Pass pass) throws IOException {
    long start = System.nanoTime();
    double best = Double.POSITIVE_INFINITY;
    int steady = 0;
    StringBuilder costs = new StringBuilder();
    do {
      double cost = pass.run();
      steady = cost < best * GAIN ? 0 : steady + 1;
      best = Math.min(best, cost);
      costs.append(String.format(Locale.ROOT, " %.3g", cost));
    } while (steady < STEADY_PASSES && System.nanoTime() - start < limit.toNanos());
    System.err.printf(
        "  %s %s:%s%n", what, steady < STEADY_PASSES ? "NOT STEADY at the limit" : "steady", costs);
  }
}
