package dev.halite.config.limits;

import dev.halite.config.errors.ErrorCode;
import java.time.Duration;
import java.util.function.BooleanSupplier;

/**
 * The moment at which work must stop. It follows elapsed time, so setting the clock does not move
 * it. Every part of a request receives the deadline, so it also carries the request's {@link
 * MemoryAccount}.
 */
public final class Deadline {
  private final Duration limit;
  private final long endNanos;
  private final BooleanSupplier abandoned;

  private final MemoryAccount memory;

  private Deadline(Duration limit, long endNanos, BooleanSupplier abandoned, MemoryAccount memory) {
    this.limit = limit;
    this.endNanos = endNanos;
    this.abandoned = abandoned;
    this.memory = memory;
  }

  public static Deadline after(Duration limit) {
    return after(limit, () -> false);
  }

  /**
   * A deadline that also passes as soon as {@code abandoned} returns true. Any thread may call that
   * supplier, and often.
   */
  public static Deadline after(Duration limit, BooleanSupplier abandoned) {
    return new Deadline(
        limit, System.nanoTime() + limit.toNanos(), abandoned, MemoryAccount.unlimited());
  }

  /** The same deadline with another memory account. */
  public Deadline with(MemoryAccount memory) {
    return new Deadline(limit, endNanos, abandoned, memory);
  }

  public MemoryAccount memory() {
    return memory;
  }

  /** The same deadline, for a step whose memory is released when the next step starts. */
  public Deadline nextStep() {
    return with(memory.nextStep());
  }

  public Duration remaining() {
    return Duration.ofNanos(
        abandoned.getAsBoolean() ? 0 : Math.max(0, endNanos - System.nanoTime()));
  }

  public boolean hasPassed() {
    return endNanos - System.nanoTime() <= 0 || abandoned.getAsBoolean();
  }

  /** This deadline, or an earlier one if {@code longest} from now comes first. */
  public Deadline atMost(Duration longest) {
    return remaining().compareTo(longest) <= 0 ? this : after(longest, abandoned).with(memory);
  }

  /** Throws TIMEOUT once the moment has passed. Loops call it every few dozen rows. */
  public void check() {
    if (hasPassed()) {
      throw ErrorCode.TIMEOUT.error(
          "The request did not finish within %d ms. Narrow it, add an index, or raise timeoutMs.",
          limit.toMillis());
    }
  }
}
