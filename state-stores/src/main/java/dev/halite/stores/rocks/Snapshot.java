package dev.halite.stores.rocks;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rocksdb.ReadOptions;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;

/** An unchanging view of a store, for one thread at a time. Closing it closes its cursors. */
public final class Snapshot implements AutoCloseable {
  private final RocksInstance owner;
  private final KeyPrefix prefix;
  private final RocksDB database;
  private final long stamp;
  private final org.rocksdb.Snapshot moment;
  private final ReadOptions options;
  private final List<RocksCursor> cursors = new ArrayList<>();

  Snapshot(RocksInstance owner, KeyPrefix prefix, long stamp) {
    this.owner = owner;
    this.prefix = prefix;
    this.database = owner.database;
    this.stamp = stamp;
    moment = database.getSnapshot();
    options = MultiGet.newOptions().setSnapshot(moment);
  }

  /** Snapshots of one instance that have the same sequence have the same contents. */
  public long sequence() {
    return moment.getSequenceNumber();
  }

  public byte @Nullable [] get(byte[] key) {
    owner.checkOpen();
    try {
      return database.get(options, prefix.add(key));
    } catch (RocksDBException e) {
      throw owner.failure(e);
    }
  }

  /** The values under some keys, in their order. */
  public Iterator<byte @Nullable []> multiGet(List<byte[]> keys) {
    owner.checkOpen();
    try {
      return MultiGet.read(
          database, options, prefix.addToEach(keys), key -> get(prefix.remove(key)));
    } catch (RocksDBException e) {
      throw owner.failure(e);
    }
  }

  /** A cursor over the keys from {@code from} up to, but without, {@code to}. Seek it first. */
  public RocksCursor cursor(byte[] from, byte[] to) {
    owner.checkOpen();
    cursors.removeIf(RocksCursor::isClosed);
    RocksCursor cursor = new RocksCursor(owner, prefix, moment, from, to);
    cursors.add(cursor);
    return cursor;
  }

  @Override
  public void close() {
    if (options.isOwningHandle()) {
      cursors.forEach(RocksCursor::close);
      options.close();
      database.releaseSnapshot(moment);
      owner.leave(stamp);
    }
  }
}
