package dev.halite.stores.layout;

import dev.halite.plan.rules.Deferrals;
import dev.halite.stores.logged.KeyValueChange;
import dev.halite.stores.logged.WriteBuffer;
import dev.halite.stores.rocks.RocksCursor;
import dev.halite.stores.rocks.Snapshot;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows that a computed index has yet to process, because its code ran out of time or memory.
 * Each is a stored key with the count 1, logged with the row's change, so it outlives a crash.
 */
public final class DeferredRows {
  private final WriteBuffer buffer;
  private final long indexId;
  private final byte[] start;

  /** Rows are retried round-robin, so that a row which is always deferred starves no others. */
  private byte[] resumeKey;

  private @Nullable Boolean any;

  public DeferredRows(WriteBuffer buffer, long indexId) {
    this.buffer = buffer;
    this.indexId = indexId;
    start = Keyspace.deferredRows(indexId, null);
    resumeKey = start;
  }

  /** Reads the committed state. The count of finished rows covers all partition keys. */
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

  /** The keys of the next rows to retry. */
  public List<byte[]> next(int limit) {
    List<byte[]> keys = keysFrom(resumeKey, limit);
    if (keys.isEmpty()) {
      keys = keysFrom(start, limit);
    }
    any = !keys.isEmpty();
    return keys;
  }

  /** Removes a row that {@link #next} returned, and counts it as finished. */
  public void finish(@Nullable String partitionKey, byte[] rowKey) {
    resumeKey = Keyspace.deferredRow(indexId, partitionKey, rowKey);
    buffer.put(resumeKey, null);
    byte[] finished = Keyspace.finishedRows(indexId);
    buffer.put(finished, Counts.encode(Counts.decode(buffer.get(finished)) + 1));
    resumeKey = WriteBuffer.successorOf(resumeKey);
    any = null;
  }

  private List<byte[]> keysFrom(byte[] from, int limit) {
    return buffer.range(from, Keyspace.endOf(start), limit).stream()
        .map(KeyValueChange::key)
        .map(Keyspace::rowKeyOfDeferredRow)
        .toList();
  }
}
