package dev.halite.config.limits;

import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** The heap that a request, or one step of it, has claimed from its node's pool. Thread-safe. */
public final class MemoryAccount {
  private final LongConsumer source;
  private final AtomicLong held = new AtomicLong();
  private final AtomicReference<@Nullable MemoryAccount> step = new AtomicReference<>();

  /** {@code source} takes claims, and refuses by throwing; a negative claim gives bytes back. */
  public MemoryAccount(LongConsumer source) {
    this.source = source;
  }

  /** An account that accepts every claim. */
  public static MemoryAccount unlimited() {
    return new MemoryAccount(bytes -> {});
  }

  /** Claims more bytes, or throws OVERLOADED. */
  public void claim(long bytes) {
    source.accept(bytes);
    held.addAndGet(bytes);
  }

  /** A sub-account, whose bytes can be released before the request ends. */
  public MemoryAccount child() {
    return new MemoryAccount(this::claim);
  }

  /** Gives back all that the account holds. */
  public void release() {
    step.set(null);
    claim(-held.get());
  }

  /** Opens a sub-account for the next step, and releases the bytes of the previous step's. */
  MemoryAccount nextStep() {
    MemoryAccount next = child();
    MemoryAccount last = step.getAndSet(next);
    if (last != null) {
      last.release();
    }
    return next;
  }
}
