package dev.halite.stores.rocks;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** The heap that the index partitions of a node share for their recent moves. */
public final class MoveBudget {
  private final long maxBytes;
  private final AtomicLong usedBytes = new AtomicLong();
  private final AtomicInteger holders = new AtomicInteger();

  MoveBudget(long maxBytes) {
    this.maxBytes = maxBytes;
  }

  /** Records a change in the bytes that one partition holds. */
  public void resize(long fromBytes, long toBytes) {
    usedBytes.addAndGet(toBytes - fromBytes);
    holders.addAndGet(Long.signum(toBytes) - Long.signum(fromBytes));
  }

  /** Whether a partition must free some of its bytes. Each may always keep an equal share. */
  public boolean isExceededBy(long heldBytes) {
    return usedBytes.get() > maxBytes && heldBytes > maxBytes / Math.max(1, holders.get());
  }
}
