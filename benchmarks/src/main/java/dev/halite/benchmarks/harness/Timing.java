package dev.halite.benchmarks.harness;

import com.google.common.collect.Lists;
import dev.halite.testkit.processes.Polling;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Stopwatches and waits. */
public final class Timing {
  /** The longest wait for anything but a large load. */
  public static final Duration TIMEOUT = Duration.ofSeconds(90);

  public static final Duration LOAD_TIMEOUT = Duration.ofMinutes(30);

  private Timing() {}

  /** Work to be timed. */
  public interface Work {
    void run() throws IOException;
  }

  public static double millis(Work work) throws IOException {
    long start = System.nanoTime();
    work.run();
    return (System.nanoTime() - start) / 1e6;
  }

  /** The mean time of {@code count} calls, each of which gets its number. */
  public static double meanMillis(int count, IntConsumer call) throws IOException {
    return millis(() -> IntStream.range(0, count).forEach(call)) / count;
  }

  /**
   * The sides in their order for a round. Each round reverses it, so that drift favours no side.
   */
  public static <T> List<T> orderIn(int round, List<T> sides) {
    return round % 2 == 0 ? sides : Lists.reverse(sides);
  }

  /** Sleeps, to well within a millisecond. Returns at once if the length is negative. */
  public static void pause(Duration length) {
    long end = System.nanoTime() + length.toNanos();
    for (long left = length.toNanos(); left > 0; left = end - System.nanoTime()) {
      LockSupport.parkNanos(left);
    }
  }

  public static void await(String what, Callable<Boolean> condition) {
    await(what, TIMEOUT, condition);
  }

  public static void await(String what, Duration limit, Callable<Boolean> condition) {
    new Polling(Duration.ofMillis(20), limit).await(what, condition);
  }
}
