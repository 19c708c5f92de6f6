package dev.halite.stores.moves;

import dev.halite.config.indexes.Index;
import dev.halite.config.values.Binary;
import dev.halite.serdes.entries.MoveNote;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Writes the {@link MoveNote}s of one table partition. The notes between two commits form an epoch.
 */
public final class MoveNotes {
  private final int source;
  private final LongSupplier logOffset;
  private final EntryLog log;

  /** The number of partitions of each index in which the open epoch has moved an entry. */
  private final Map<Long, Integer> unmarked = new HashMap<>();

  private long epoch;

  /** Appends to a partition of an index's log. */
  @FunctionalInterface
  public interface EntryLog {
    void append(long indexId, int partition, byte[] key, byte[] value);
  }

  /**
   * {@code logOffset} gives the last committed offset of the table partition's own log, or -1. A
   * move changes a row, so that offset rises from epoch to epoch, whichever node has the partition.
   */
  public MoveNotes(int source, LongSupplier logOffset, EntryLog log) {
    this.source = source;
    this.logOffset = logOffset;
    this.log = log;
  }

  /** Sends the undo for the entry record that follows. */
  public void moving(Index index, int partition, byte[] key, byte @Nullable [] before) {
    if (unmarked.isEmpty()) {
      epoch = Math.max(epoch + 1, logOffset.getAsLong() + 2);
    }
    unmarked.put(index.id(), index.layout().partitions());
    send(
        index.id(),
        partition,
        new MoveNote.Undo(
            source, epoch, new Binary(key), before == null ? null : new Binary(before)));
  }

  /** Ends the epoch, in the same transaction. A commit that has moved nothing sends nothing. */
  public void mark() {
    unmarked.forEach(
        (indexId, partitions) -> {
          for (int partition = 0; partition < partitions; partition++) {
            send(indexId, partition, new MoveNote.Mark(source, epoch));
          }
        });
    unmarked.clear();
  }

  private void send(long indexId, int partition, MoveNote note) {
    log.append(indexId, partition, note.encodeKey(), note.encodeValue());
  }
}
