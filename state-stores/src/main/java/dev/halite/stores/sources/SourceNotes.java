package dev.halite.stores.sources;

import dev.halite.plan.mutations.SourceMutation;
import dev.halite.plan.mutations.SourceRowId;
import dev.halite.serdes.bytes.ByteReader;
import dev.halite.serdes.bytes.ByteWriter;
import dev.halite.serdes.bytes.Format;
import dev.halite.serdes.mutations.MutationCodec;
import dev.halite.serdes.rows.RowHead;
import dev.halite.stores.layout.ExpiryQueue;
import dev.halite.stores.layout.Keyspace;
import dev.halite.stores.logged.WriteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The records that sources keep beside the rows, with or without an expiry. A stored note is a
 * version, its signed expiry, then its content: {@code 07} until time 3 is {@code 01 06 07}.
 */
public final class SourceNotes {
  static final long FOREVER = RowHead.NOT_QUEUED;

  static final Format FORMAT = new Format("note of a source", 1);

  private final WriteBuffer buffer;
  private final ExpiryQueue queue;
  private final List<Change> changes = new ArrayList<>();
  private boolean tracksChanges;

  /** A note's stored value before and after a change; null where there is none. */
  public record Change(byte[] key, byte @Nullable [] before, byte @Nullable [] after) {}

  SourceNotes(WriteBuffer buffer) {
    this.buffer = buffer;
    this.queue = new ExpiryQueue(buffer, Keyspace.Queue.NOTES);
  }

  /** A note as it was read, which can be replaced once. */
  final class Handle {
    private final byte[] key;
    private final byte @Nullable [] stored;
    private final long expiry;
    private final @Nullable ByteReader content;

    private Handle(byte[] key) {
      stored = buffer.get(key);
      this.key = key;
      content = stored == null ? null : FORMAT.open(stored);
      expiry = content == null ? FOREVER : content.readSigned();
    }

    /** Null if there is no note. */
    @Nullable ByteReader content() {
      return content;
    }

    void replace(long newExpiry, Consumer<ByteWriter> writer) {
      ByteWriter out = FORMAT.newWriter().writeSigned(newExpiry);
      writer.accept(out);
      store(out.toArray(), newExpiry);
    }

    void clear() {
      store(null, FOREVER);
    }

    private void store(byte @Nullable [] value, long newExpiry) {
      buffer.put(key, value);
      queue.move(key, expiry, newExpiry);
      if (tracksChanges) {
        changes.add(new Change(key, stored, value));
      }
    }
  }

  /**
   * Returns the mutations that restore a note from a backup.
   *
   * @param since when the backup began; a row whose key changed later may be missing under both
   *     keys
   */
  public static List<? extends SourceMutation> forBackup(byte[] key, byte[] value, long since) {
    ByteReader in = FORMAT.open(value);
    in.readSigned();
    int kind = Keyspace.kindOfNote(key);
    if (kind == KeyHandovers.NOTE_KIND) {
      return KeyHandovers.waitingIn(in);
    } else if (kind == ChangeEventApplier.MOVE_IN_NOTE) {
      SourceMutation handover = (SourceMutation) MutationCodec.read(in);
      return handover.origin().time() >= since || handover.origin().logSequence() != 0
          ? List.of(handover)
          : List.of();
    }
    SourceRow row = SourceRow.read(in);
    return row.exists()
        ? List.of(
            new SourceMutation.Link(
                row.origin(),
                SourceRowId.ofRecordKey(Keyspace.nameOfNote(key)),
                row.key(),
                row.cells()))
        : List.of();
  }

  /** While this is on, each change of a note is kept for {@link #drainChanges}. */
  public void trackChanges(boolean on) {
    tracksChanges = on;
  }

  /** Has a stored note count as changed, so that it is copied. */
  public void touch(byte[] key, byte @Nullable [] value) {
    changes.add(new Change(key, null, value));
  }

  public List<Change> drainChanges() {
    List<Change> drained = List.copyOf(changes);
    changes.clear();
    return drained;
  }

  /** Stores a note in the form that another partition had it in, or removes it. */
  void put(byte[] key, byte @Nullable [] value) {
    at(key).store(value, value == null ? FOREVER : FORMAT.open(value).readSigned());
  }

  Handle at(byte[] key) {
    return new Handle(key);
  }

  public void remove(byte[] key) {
    at(key).clear();
  }

  /** Removes up to {@code limit} expired notes, and returns whether there may be more. */
  public boolean sweep(long now, int limit) {
    List<byte[]> due = queue.due(now, limit);
    due.forEach(this::remove);
    return due.size() == limit;
  }
}
