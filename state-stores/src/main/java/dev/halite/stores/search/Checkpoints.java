package dev.halite.stores.search;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import dev.halite.stores.rocks.StoreResources;
import dev.halite.stores.rocks.TailBudget;
import dev.halite.stores.search.segments.SearchSchema;
import java.time.Clock;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;

/**
 * Runs a store's checkpoints in the background, one at a time. After one fails, no other starts:
 * queries still see everything, and the writer gets the failure. Lock order: this object's monitor
 * first, then the store's lock.
 */
final class Checkpoints implements TailBudget.Holder {
  private static final Duration LONGEST_INTERVAL = Duration.ofMinutes(1);

  private final TimePartitions partitions;
  private final SearchSchema schema;
  private final SearchDatabase database;
  private final StoreResources resources;
  private final Clock clock;
  private final MergePolicy policy;
  private final SpaceReclaimer reclaimer;
  private volatile Manifest durable;
  private volatile CompletableFuture<Void> latest = CompletableFuture.completedFuture(null);
  private volatile long startedAt;
  private boolean stopped;

  Checkpoints(
      TimePartitions partitions,
      SearchSchema schema,
      SearchDatabase database,
      StoreResources resources,
      Clock clock,
      SegmentLimits limits,
      Manifest durable) {
    this.partitions = partitions;
    this.schema = schema;
    this.database = database;
    this.resources = resources;
    this.clock = clock;
    this.policy = new MergePolicy(limits);
    this.reclaimer = new SpaceReclaimer(database, resources.background());
    this.durable = durable;
    this.startedAt = clock.millis();
    reclaimer.add(database.eraseUnlisted(durable));
  }

  long durableOffset() {
    return durable.offset();
  }

  @Override
  public long sealableBytes() {
    return canStart() ? partitions.growingBytes() : 0;
  }

  @Override
  public void startSealing() {
    start(resources.background());
  }

  @Override
  public void awaitSealing() {
    latest.exceptionally(failure -> null).join();
  }

  boolean isRunning() {
    return !latest.isDone();
  }

  /** Waits for the checkpoint under way and starts another: a full tail must not grow further. */
  void sealFullTail() {
    awaitSealing();
    throwFailure();
    startSealing();
  }

  /** Starts a checkpoint if the last was long ago, or if the clock has been set back. */
  void startIfDue() {
    throwFailure();
    if (Math.abs(clock.millis() - startedAt) >= LONGEST_INTERVAL.toMillis()) {
      startSealing();
    }
  }

  /** Rethrows the exception of a failed checkpoint, if there is one. */
  void throwFailure() {
    if (latest.isCompletedExceptionally()) {
      try {
        latest.join();
      } catch (CompletionException e) {
        Throwables.throwIfUnchecked(requireNonNull(e.getCause()));
        throw e;
      }
    }
  }

  /** Writes the last checkpoint, on this thread. */
  synchronized void finish() {
    awaitSealing();
    start(Runnable::run);
    stopped = true;
    throwFailure();
    reclaimer.reclaim();
  }

  private boolean canStart() {
    CompletableFuture<Void> last = latest;
    return last.isDone() && !last.isCompletedExceptionally();
  }

  private synchronized void start(Executor executor) {
    if (stopped || !canStart()) {
      return;
    }
    startedAt = clock.millis();
    try {
      TimePartitions.Frozen frozen = partitions.freeze();
      if (frozen != null) {
        latest = CompletableFuture.runAsync(() -> run(frozen), executor);
      }
    } catch (RuntimeException e) {
      // Do not throw: the caller may be the writer of an unrelated store.
      latest = CompletableFuture.failedFuture(e);
    }
  }

  private void run(TimePartitions.Frozen frozen) {
    Checkpoint.Outcome outcome =
        new Checkpoint(frozen, durable.nextBlockId(), schema, database, resources.pages())
            .write(policy);
    partitions.install(outcome.merges());
    durable = outcome.manifest();
    resources.pages().evict(Set.copyOf(outcome.replaced()));
    reclaimer.add(database.erase(outcome.manifest().replaced()));
  }
}
