package dev.halite.benchmarks.harness;

import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Repeats a piece of work until it has stopped getting faster. */
public final class WarmUp {
  private static final double GAIN = 0.95;
  private static final int STEADY_PASSES = 3;

  private WarmUp() {}

  /** One pass of the work. */
  public interface Pass {
    /** Returns the cost of each part of the work, in any unit. */
    List<Double> run() throws IOException;
  }

  /**
   * Ends after three passes in a row in which no part is 5% cheaper than at its best, or at the
   * limit. Parts are judged apart, because the JIT compiler can need much longer for a short part.
   */
  public static void untilSteady(String what, Duration limit, Pass pass) throws IOException {
    long start = System.nanoTime();
    Map<Integer, Double> best = new HashMap<>();
    int steady = 0;
    StringBuilder costs = new StringBuilder();
    do {
      List<Double> parts = pass.run();
      steady++;
      for (int part = 0; part < parts.size(); part++) {
        double cost = parts.get(part);
        if (cost < best.getOrDefault(part, Double.POSITIVE_INFINITY) * GAIN) {
          steady = 0;
        }
        best.merge(part, cost, Math::min);
        costs.append(part == 0 ? ' ' : '/').append(String.format(Locale.ROOT, "%.3g", cost));
      }
    } while (steady < STEADY_PASSES && System.nanoTime() - start < limit.toNanos());
    System.err.printf(
        "  %s %s:%s%n", what, steady < STEADY_PASSES ? "NOT STEADY at the limit" : "steady", costs);
  }
}
