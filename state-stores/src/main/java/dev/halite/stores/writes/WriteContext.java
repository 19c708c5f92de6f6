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
 * The mutable state of a partition while its task is active: the write buffer, and the fields of
 * its {@link PartitionMetadata}. All of it can be read again from the store.
 */
public final class WriteContext {
  private final WriteBuffer buffer;
  private final ExpiryQueue queue;
  private final Tallies tallies;
  private final List<BackgroundScan> scans;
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
    byte[] stored = store.get(Keyspace.metadata());
    logged = stored == null ? PartitionMetadata.EMPTY : PartitionMetadata.decode(stored);
    mutationOffset = logged.mutationOffset();
    newest = logged.newest();
    rows = logged.rows();
    untracedRemovalAt = logged.untracedRemovalAt();
    scans = new ArrayList<>(logged.scans());
    sources = new SourceState(buffer, logged, scans);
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

  /** The unfinished background scans. Callers change the list in place. */
  public List<BackgroundScan> scans() {
    return scans;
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
    PartitionMetadata metadata =
        new PartitionMetadata(
            mutationOffset,
            rows,
            List.copyOf(scans),
            sources.reports(),
            sources.truncates(),
            sources.recordKeys(),
            newest,
            pending.state(),
            untracedRemovalAt);
    if (!metadata.equals(logged)) {
      buffer.put(Keyspace.metadata(), metadata.encode());
      logged = metadata;
    }
    tallies.flush();
    buffer.drain(log);
  }
}
