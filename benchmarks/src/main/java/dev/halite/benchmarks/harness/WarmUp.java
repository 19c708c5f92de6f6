package dev.halite.benchmarks.harness;

import com.google.common.collect.Maps;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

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
   * Ends once each part has had three passes in a row without getting 5% cheaper than at its best,
   * or at the limit. Parts are judged apart, because the JIT compiler can need much longer for a
   * short part.
   *
   * @return the places of the parts that had not settled by the limit
   */
  @CanIgnoreReturnValue
  public static Set<Integer> untilSteady(String what, Duration limit, Pass pass)
      throws IOException {
    long start = System.nanoTime();
    Map<Integer, Double> best = new HashMap<>();
    Map<Integer, Integer> steadyPasses = new HashMap<>();
    Set<Integer> unsettled =
        Maps.filterValues(steadyPasses, passes -> passes < STEADY_PASSES).keySet();
    StringBuilder costs = new StringBuilder();
    do {
      List<Double> parts = pass.run();
      for (int part = 0; part < parts.size(); part++) {
        double cost = parts.get(part);
        boolean gained = cost < best.getOrDefault(part, Double.POSITIVE_INFINITY) * GAIN;
        steadyPasses.put(part, gained ? 0 : steadyPasses.getOrDefault(part, 0) + 1);
        best.merge(part, cost, Math::min);
        costs.append(part == 0 ? ' ' : '/').append(String.format(Locale.ROOT, "%.3g", cost));
      }
    } while (!unsettled.isEmpty() && System.nanoTime() - start < limit.toNanos());
    System.err.printf(
        "  %s %s:%s%n", what, unsettled.isEmpty() ? "steady" : "NOT STEADY at the limit", costs);
    return Set.copyOf(unsettled);
  }
}
