package dev.halite.stores.layout;

import static java.util.Objects.requireNonNull;

import dev.halite.serdes.bytes.Format;
import dev.halite.serdes.rows.RowHead;
import dev.halite.stores.logged.KeyValueChange;
import dev.halite.stores.logged.WriteBuffer;
import java.util.List;

/** The keys of the rows or notes in which something will expire, by time. No key is there twice. */
public final class ExpiryQueue {
  private static final Format FORMAT = new Format("place in the expiry queue", 1);
  private static final byte[] EMPTY_VALUE = FORMAT.newWriter().toArray();

  private final WriteBuffer buffer;
  private final Keyspace.Queue area;

  /** No entry is due before this time. Scans start here, to skip RocksDB's deleted keys. */
  private long earliest = Long.MIN_VALUE;

  public ExpiryQueue(WriteBuffer buffer, Keyspace.Queue area) {
    this.buffer = buffer;
    this.area = area;
  }

  public void move(byte[] key, long from, long to) {
    if (from == to) {
      return;
    }
    if (from != RowHead.NOT_QUEUED) {
      buffer.put(area.queueKey(from, key), null);
    }
    if (to != RowHead.NOT_QUEUED) {
      buffer.put(area.queueKey(to, key), EMPTY_VALUE);
      earliest = Math.min(earliest, to);
    }
  }

  /** The first keys that are due by {@code now}. */
  public List<byte[]> due(long now, int limit) {
    if (earliest > now) {
      return List.of();
    }
    List<KeyValueChange> entries = buffer.range(area.at(earliest), area.at(now + 1), limit);
    entries.forEach(queueKey -> FORMAT.open(requireNonNull(queueKey.value())));
    earliest = entries.isEmpty() ? now + 1 : area.timeOf(entries.get(0).key());
    return entries.stream().map(queueKey -> area.keyOf(queueKey.key())).toList();
  }
}
