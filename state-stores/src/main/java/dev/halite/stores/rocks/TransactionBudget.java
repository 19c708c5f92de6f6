package dev.halite.stores.rocks;

import java.time.Clock;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Bounds the memory and the time that a node's table tasks use between two commits. A short write
 * can change gigabytes of rows, which are held on the heap until they are committed. The tasks of
 * one thread share a transaction, and all threads share the heap.
 */
public final class TransactionBudget {
  /** The bytes that each thread may always buffer, so that no table can block another. */
  private static final long OWN_BYTES = 2 << 20;

  /** Well below the time after which Kafka aborts a transaction. */
  private static final long MOST_MILLIS = 3000;

  /** The time that a task may always use, so that a neighbour's costly writes cannot starve it. */
  private static final long OWN_MILLIS = 20;

  /** Not even that time is left once the transaction has run this long. */
  private static final long LAST_MILLIS = 5000;

  private final long mostBytes;
  private final AtomicLong nodeBytes = new AtomicLong();
  private final ThreadLocal<ThreadUsage> usage = ThreadLocal.withInitial(ThreadUsage::new);

  /** The bytes and time that the tasks of one thread have used. */
  private record ThreadUsage(AtomicLong bytes, AtomicLong millis) {
    ThreadUsage() {
      this(new AtomicLong(), new AtomicLong());
    }
  }

  TransactionBudget(long mostBytes) {
    this.mostBytes = mostBytes;
  }

  public Account newAccount(Clock clock) {
    return new Account(clock);
  }

  /** One task's usage. The task must {@link #release} it when it commits or closes. */
  public final class Account {
    private final Clock clock;
    private ThreadUsage thread = usage.get();
    private long bytes;
    private long millis;
    private long chargedUntil;

    private Account(Clock clock) {
      this.clock = clock;
    }

    /** Starts timing work on the calling thread, and returns the current time. */
    public long begin() {
      if (bytes == 0) {
        thread = usage.get();
      }
      chargedUntil = clock.millis();
      return chargedUntil;
    }

    /** Charges the elapsed time and the task's total buffered bytes. Returns the current time. */
    public long charge(long bufferedBytes) {
      long now = clock.millis();
      if (now > chargedUntil) {
        thread.millis().addAndGet(now - chargedUntil);
        millis += now - chargedUntil;
      }
      chargedUntil = now;
      hold(bufferedBytes);
      return now;
    }

    /** Whether the task must wait for a commit before it changes another row. */
    public boolean isSpent() {
      return hasUsed(mostBytes, millis < OWN_MILLIS ? LAST_MILLIS : MOST_MILLIS);
    }

    /** Whether half of the budget is used. Committing then keeps it from running out. */
    public boolean isHalfSpent() {
      return hasUsed(mostBytes / 2, MOST_MILLIS / 2);
    }

    /** Ends the thread's transaction. The task is still charged for {@code bufferedBytes}. */
    public void release(long bufferedBytes) {
      thread.millis().set(0);
      millis = 0;
      hold(bufferedBytes);
    }

    private boolean hasUsed(long someBytes, long someMillis) {
      return thread.millis().get() >= someMillis
          || (nodeBytes.get() >= someBytes && thread.bytes().get() >= OWN_BYTES);
    }

    private void hold(long bufferedBytes) {
      thread.bytes().addAndGet(bufferedBytes - bytes);
      nodeBytes.addAndGet(bufferedBytes - bytes);
      bytes = bufferedBytes;
    }
  }
}
