package dev.halite.topology.barriers;

import dev.halite.topology.streams.GroupLease;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.jspecify.annotations.Nullable;

/**
 * Whether a task may answer as its partition's owner. After any gap in its contact with the group,
 * it must first see a new barrier pass: a table's task that has been replaced can commit none, and
 * an index's task that has read one has read all before it.
 */
public final class OwnershipCheck {
  private static final long UNPROVEN = -1;

  private final Supplier<CompletableFuture<RecordMetadata>> barrier;
  private final LongSupplier visibleOffset;
  private @Nullable GroupLease contact;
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
   * {@code proven} says that restoring has already brought in every acknowledged write. That counts
   * only if contact has never lapsed, as the partition may have moved on during the restore.
   */
  public synchronized void gain(GroupLease group, boolean proven) {
    contact = group;
    provenAtLapse = proven ? 0 : UNPROVEN;
    attempt = null;
  }

  public synchronized void lose() {
    contact = null;
  }

  /** If proof is lacking, it is sent for. */
  public synchronized boolean isCurrent() {
    if (contact == null || !contact.isFresh()) {
      return false;
    }
    long lapse = contact.lapses();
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
