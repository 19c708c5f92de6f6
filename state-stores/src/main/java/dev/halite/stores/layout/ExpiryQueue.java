package dev.halite.stores.layout;

import static java.util.Objects.requireNonNull;

import dev.halite.serdes.bytes.Format;
import dev.halite.serdes.rows.RowHead;
import dev.halite.stores.logged.KeyValueChange;
import dev.halite.stores.logged.WriteBuffer;
import java.util.List;

/** The rows or notes in which something will expire, by time. Each is in it at most once. */
public final class ExpiryQueue {
  private static final Format FORMAT = new Format("place in the expiry queue", 1);
  private static final byte[] PLACE = FORMAT.newWriter().toArray();

  private final WriteBuffer buffer;
  private final Keyspace.Queue area;

  /** No place is earlier. Reading starts here, past the removed keys that RocksDB still holds. */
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
      buffer.put(area.place(from, key), null);
    }
    if (to != RowHead.NOT_QUEUED) {
      buffer.put(area.place(to, key), PLACE);
      earliest = Math.min(earliest, to);
    }
  }

  /** The first keys whose time has come. */
  public List<byte[]> due(long now, int limit) {
    if (earliest > now) {
      return List.of();
    }
    List<KeyValueChange> places = buffer.range(area.at(earliest), area.at(now + 1), limit);
    places.forEach(place -> FORMAT.open(requireNonNull(place.value())));
    earliest = places.isEmpty() ? now + 1 : area.timeOf(places.get(0).key());
    return places.stream().map(place -> area.keyOf(place.key())).toList();
  }
}
