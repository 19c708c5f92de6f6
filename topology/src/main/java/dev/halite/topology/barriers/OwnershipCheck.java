package dev.halite.topology.barriers;

import dev.halite.topology.streams.GroupLease;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether a task may answer as its partition's owner. After a gap in contact with the
 * group, the partition may have moved, so the task must prove its ownership by seeing a new barrier
 * take effect. A table's task that has been replaced cannot commit the barrier, and an index's task
 * that has read the barrier has read every earlier entry.
 */
public final class OwnershipCheck {
  private static final long UNPROVEN = -1;

  private final Supplier<CompletableFuture<RecordMetadata>> barrier;
  private final LongSupplier visibleOffset;
  private @Nullable GroupLease lease;
  private long provenAtLapse = UNPROVEN;
  private @Nullable Attempt attempt;

  private record Attempt(long lapse, CompletableFuture<RecordMetadata> sent) {}

  /** {@code visibleOffset} is the last offset of the input whose effect can be read. */
  public OwnershipCheck(
      Supplier<CompletableFuture<RecordMetadata>> barrier, LongSupplier visibleOffset) {
    this.barrier = barrier;
    this.visibleOffset = visibleOffset;
  }

  /**
   * Records that the task owns the partition.
   *
   * @param proven whether restoring has brought in every acknowledged write. That suffices only if
   *     contact has never lapsed, as the partition may have moved during the restore.
   */
  public synchronized void gain(GroupLease group, boolean proven) {
    lease = group;
    provenAtLapse = proven ? 0 : UNPROVEN;
    attempt = null;
  }

  public synchronized void lose() {
    lease = null;
  }

  /**
   * Returns whether the task owns the partition and has proved so since the last gap in contact. If
   * only the proof is missing, this sends a barrier, which a later call checks.
   */
  public synchronized boolean isCurrent() {
    if (lease == null || !lease.isFresh()) {
      return false;
    }
    long lapse = lease.lapses();
    if (provenAtLapse != lapse) {
      if (attempt == null
          || attempt.lapse() != lapse
          || attempt.sent().isCompletedExceptionally()) {
        attempt = new Attempt(lapse, barrier.get());
      } else if (attempt.sent().isDone()
          && visibleOffset.getAsLong() >= attempt.sent().join().offset()) {
        provenAtLapse = lapse;
      }
    }
    return provenAtLapse == lapse;
  }
}
