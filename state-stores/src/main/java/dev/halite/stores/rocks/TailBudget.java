package dev.halite.stores.rocks;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;

/** Counts the heap that a node's stores hold in entries which are not yet on disk. */
public final class TailBudget {
  private static final int STEPS = 16;

  private final long maxBytes;
  private final LongConsumer listener;
  private final AtomicLong used = new AtomicLong();
  private final Set<Holder> holders = ConcurrentHashMap.newKeySet();

  /** A store with tails. Any thread may call it. */
  public interface Holder {
    /** The bytes that {@link #startSealing} would free; 0 while it cannot start. */
    long sealableBytes();

    /** Starts moving its tails to disk, without waiting for that. */
    void startSealing();

    /** Returns when the sealing that is under way, if any, has ended. */
    void awaitSealing();
  }

  /** The listener is told the approximate bytes in use whenever they change. */
  TailBudget(long maxBytes, LongConsumer listener) {
    this.maxBytes = maxBytes;
    this.listener = listener;
  }

  public void join(Holder holder) {
    holders.add(holder);
  }

  public void leave(Holder holder) {
    holders.remove(holder);
  }

  /** Adds to the bytes in use. A negative number releases bytes. */
  public void add(long bytes) {
    long step = maxBytes / STEPS + 1;
    long now = bytes == 0 ? 0 : used.addAndGet(bytes);
    if (now / step != (now - bytes) / step) {
      synchronized (this) {
        listener.accept(Math.min(maxBytes, (used.get() / step + 1) * step));
      }
    }
  }

  /**
   * Once growing tails fill two thirds of the budget, seals the store with the largest tails, which
   * gives few, large blocks. While the whole budget is used, waits for sealing to catch up. The
   * caller must hold no store's lock.
   */
  public void sealIfNeeded() {
    long threshold = maxBytes / 3 * 2;
    if (used.get() <= threshold) {
      return;
    }
    Holder largest = null;
    long largestBytes = 0;
    long total = 0;
    for (Holder holder : holders) {
      long bytes = holder.sealableBytes();
      total += bytes;
      if (bytes > largestBytes) {
        largest = holder;
        largestBytes = bytes;
      }
    }
    if (largest != null && total > threshold) {
      largest.startSealing();
    }
    for (Holder holder : holders) {
      if (used.get() > maxBytes) {
        holder.awaitSealing();
      }
    }
  }

  long usedBytes() {
    return used.get();
  }
}
