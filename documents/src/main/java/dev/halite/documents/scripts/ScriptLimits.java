package dev.halite.documents.scripts;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;

/**
 * The limits on one call's steps, allocation and output, which depend only on that call's input.
 * {@link Worker} limits its time.
 */
final class ScriptLimits {
  private final ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();

  private long stepsLeft;
  private long mostAllocated;
  private long outputLeft;

  /** Extends Error, because a script can catch any exception. */
  static final class Exceeded extends Error {
    private static final long serialVersionUID = 1L;

    Exceeded(String limit) {
      super("It exceeded the limit on " + limit + ".", null, false, false);
    }
  }

  void renew(int inputLength) {
    stepsLeft = 1_000_000 + 500L * inputLength;
    mostAllocated = threads.getCurrentThreadAllocatedBytes() + (64L << 20) + 1000L * inputLength;
    outputLeft = Math.min(4L << 20, (256L << 10) + 8L * inputLength);
  }

  void step(int steps) {
    stepsLeft -= steps;
    if (stepsLeft < 0) {
      throw new Exceeded("steps");
    } else if (threads.getCurrentThreadAllocatedBytes() > mostAllocated) {
      throw new Exceeded("allocation");
    }
  }

  void output(int length) {
    outputLeft -= length;
    if (outputLeft < 0) {
      throw new Exceeded("output");
    }
  }
}
