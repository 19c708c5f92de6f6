package dev.halite.benchmarks.rig;

import com.google.common.math.Quantiles;
import dev.halite.testkit.processes.Polling;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;

/** Stopwatches, medians and waits. */
public final class Timing {
  /** The longest wait for anything but a large load. */
  public static final Duration PATIENCE = Duration.ofSeconds(90);

  public static final Duration LONG_PATIENCE = Duration.ofMinutes(30);

  private Timing() {}

  /** The median times of two kinds of request. */
  public record Pair(double firstMillis, double secondMillis) {
    public double ratio() {
      return firstMillis / secondMillis;
    }

    public String describe() {
      return String.format(Locale.ROOT, "%.2f ms against %.2f ms", firstMillis, secondMillis);
    }
  }

  public static double millis(Runnable work) {
    long start = System.nanoTime();
    work.run();
    return (System.nanoTime() - start) / 1e6;
  }

  /** Times both for each trial's number, taking turns to go first so that drift favours neither. */
  public static Pair compare(int trials, IntConsumer first, IntConsumer second) {
    List<IntConsumer> sides = List.of(first, second);
    double[][] times = new double[2][trials];
    for (int trial = 0; trial < trials; trial++) {
      int number = trial;
      for (int side : List.of(trial % 2, 1 - trial % 2)) {
        times[side][trial] = millis(() -> sides.get(side).accept(number));
      }
    }
    return new Pair(Quantiles.median().compute(times[0]), Quantiles.median().compute(times[1]));
  }

  /** Sleeps, to well within a millisecond. A length below zero is none. */
  public static void pause(Duration length) {
    long end = System.nanoTime() + length.toNanos();
    for (long left = length.toNanos(); left > 0; left = end - System.nanoTime()) {
      LockSupport.parkNanos(left);
    }
  }

  public static void await(String what, Callable<Boolean> condition) {
    await(what, PATIENCE, condition);
  }

  public static void await(String what, Duration limit, Callable<Boolean> condition) {
    new Polling(Duration.ofMillis(20), limit).await(what, condition);
  }
}
