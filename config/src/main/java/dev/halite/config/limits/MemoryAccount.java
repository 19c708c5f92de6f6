package dev.halite.config.limits;

import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The heap that a request, or one step of it, has claimed from what all requests on a node share.
 * Any thread may use it.
 */
public final class MemoryAccount {
  private final LongConsumer source;
  private final AtomicLong held = new AtomicLong();
  private final AtomicReference<@Nullable MemoryAccount> step = new AtomicReference<>();

  /** {@code source} takes claims, and refuses by throwing; a negative claim gives bytes back. */
  public MemoryAccount(LongConsumer source) {
    this.source = source;
  }

  /** For work that nobody counts. */
  public static MemoryAccount unlimited() {
    return new MemoryAccount(bytes -> {});
  }

  /** Claims more, or throws OVERLOADED. */
  public void claim(long bytes) {
    source.accept(bytes);
    held.addAndGet(bytes);
  }

  /** An allowance within this one. It takes the place of the last, whose bytes are given back. */
  MemoryAccount nextStep() {
    MemoryAccount next = new MemoryAccount(this::claim);
    MemoryAccount last = step.getAndSet(next);
    if (last != null) {
      last.claim(-last.held.get());
    }
    return next;
  }
}
