package dev.halite.stores.writes;

import dev.halite.stores.layout.BackgroundScan;
import dev.halite.stores.layout.ExpiryQueue;
import dev.halite.stores.layout.Keyspace;
import dev.halite.stores.layout.PartitionMetadata;
import dev.halite.stores.layout.Tallies;
import dev.halite.stores.logged.LoggedRocks;
import dev.halite.stores.logged.WriteBuffer;
import dev.halite.stores.partition.RecordMark;
import dev.halite.stores.sources.SourceState;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A partition as its task sees it while it is live: the write buffer, and the ledger in a form that
 * can be changed. It holds nothing that cannot be read again from the store.
 */
public final class WriteContext {
  private final WriteBuffer buffer;
  private final ExpiryQueue queue;
  private final Tallies tallies;
  private final List<BackgroundScan> walks;
  private final SourceState sources;
  private final PendingBatches pending;
  private PartitionMetadata logged;
  private long mutationOffset;
  private @Nullable RecordMark newest;
  private long rows;
  private @Nullable Long untracedRemovalAt;

  public WriteContext(LoggedRocks store) {
    buffer = new WriteBuffer(store, Keyspace.heads(), Keyspace.endOf(Keyspace.heads()));
    queue = new ExpiryQueue(buffer, Keyspace.Queue.ROWS);
    tallies = new Tallies(buffer);
    byte[] stored = store.get(Keyspace.ledger());
    logged = stored == null ? PartitionMetadata.EMPTY : PartitionMetadata.decode(stored);
    mutationOffset = logged.mutationOffset();
    newest = logged.newest();
    rows = logged.rows();
    untracedRemovalAt = logged.untracedRemovalAt();
    walks = new ArrayList<>(logged.walks());
    sources = new SourceState(buffer, logged, walks);
    pending = new PendingBatches(buffer, logged.pending());
  }

  public WriteBuffer buffer() {
    return buffer;
  }

  public Tallies tallies() {
    return tallies;
  }

  public SourceState sources() {
    return sources;
  }

  public PendingBatches pending() {
    return pending;
  }

  public ExpiryQueue queue() {
    return queue;
  }

  /** The ledger's walks, to be changed in place. */
  public List<BackgroundScan> walks() {
    return walks;
  }

  public long rows() {
    return rows;
  }

  void addRows(int change) {
    rows += change;
  }

  /** Records that an indexed row has ended before its entries expire, and left no tombstone. */
  void noteUntracedRemoval(long now) {
    untracedRemovalAt = now;
  }

  boolean hasUntracedRemovalSince(long time) {
    return untracedRemovalAt != null && untracedRemovalAt >= time;
  }

  /** Implements {@link TableStore#rewindFor}. */
  public boolean rewindFor(long offset, RecordMark mark, long resumedAt) {
    boolean rewinds =
        offset <= mutationOffset
            && (newest == null
                ? resumedAt > 0 && mark.tableVersion() >= resumedAt
                : mark.exceeds(newest));
    if (rewinds) {
      mutationOffset = offset - 1;
    }
    if (offset > mutationOffset) {
      newest = newest == null ? mark : newest.max(mark);
    }
    return rewinds;
  }

  /** Moves on to an offset of the mutation topic, and says whether it is new. */
  boolean advanceTo(long offset) {
    boolean isNew = offset > mutationOffset;
    mutationOffset = Math.max(mutationOffset, offset);
    return isNew;
  }

  public void drainLog(BiConsumer<byte[], byte @Nullable []> log) {
    PartitionMetadata ledger =
        new PartitionMetadata(
            mutationOffset,
            rows,
            List.copyOf(walks),
            sources.reports(),
            sources.truncates(),
            sources.recordKeys(),
            newest,
            pending.state(),
            untracedRemovalAt);
    if (!ledger.equals(logged)) {
      buffer.put(Keyspace.ledger(), ledger.encode());
      logged = ledger;
    }
    tallies.flush();
    buffer.drain(log);
  }
}
