package dev.halite.stores.layout;

import dev.halite.plan.rules.Deferrals;
import dev.halite.stores.logged.KeyValueChange;
import dev.halite.stores.logged.WriteBuffer;
import dev.halite.stores.rocks.RocksCursor;
import dev.halite.stores.rocks.Snapshot;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows that the code of one index has put off, as a partition's task sees them. Each is a
 * stored key with the count 1, logged with the row's change, so it outlives a crash.
 */
public final class DeferredRows {
  private final WriteBuffer buffer;
  private final long indexId;
  private final byte[] start;

  /** Turns go round, so that rows which are put off again and again starve no others. */
  private byte[] turn;

  private @Nullable Boolean any;

  public DeferredRows(WriteBuffer buffer, long indexId) {
    this.buffer = buffer;
    this.indexId = indexId;
    start = Keyspace.deferredRows(indexId, null);
    turn = start;
  }

  /** What a reader sees. The count of finished rows is that of all partition keys. */
  public static Deferrals in(Snapshot records, long indexId, @Nullable String partitionKey) {
    byte[] prefix = Keyspace.deferredRows(indexId, partitionKey);
    try (RocksCursor cursor = records.cursor(prefix, Keyspace.endOf(prefix))) {
      return new Deferrals(
          cursor.first(), Counts.decode(records.get(Keyspace.finishedRows(indexId))));
    }
  }

  public boolean any() {
    if (any == null) {
      any = !keysFrom(start, 1).isEmpty();
    }
    return any;
  }

  public void add(@Nullable String partitionKey, byte[] rowKey) {
    buffer.put(Keyspace.deferredRow(indexId, partitionKey, rowKey), Counts.encode(1));
    any = true;
  }

  /** The keys of the rows whose turn it is. */
  public List<byte[]> next(int limit) {
    List<byte[]> keys = keysFrom(turn, limit);
    if (keys.isEmpty()) {
      keys = keysFrom(start, limit);
    }
    any = !keys.isEmpty();
    return keys;
  }

  /** Takes out a row that {@link #next} gave. */
  public void finish(@Nullable String partitionKey, byte[] rowKey) {
    turn = Keyspace.deferredRow(indexId, partitionKey, rowKey);
    buffer.put(turn, null);
    byte[] finished = Keyspace.finishedRows(indexId);
    buffer.put(finished, Counts.encode(Counts.decode(buffer.get(finished)) + 1));
    turn = WriteBuffer.successorOf(turn);
    any = null;
  }

  private List<byte[]> keysFrom(byte[] from, int limit) {
    return buffer.range(from, Keyspace.endOf(start), limit).stream()
        .map(KeyValueChange::key)
        .map(Keyspace::rowKeyOfDeferredRow)
        .toList();
  }
}
