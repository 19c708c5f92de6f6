package dev.halite.stores.rocks;

import org.rocksdb.ReadOptions;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksIterator;
import org.rocksdb.Slice;

/**
 * Iterates over a range of a snapshot's keys in either direction. Each move says whether it found a
 * key; a damaged file is an exception, never an early end.
 */
public final class RocksCursor implements AutoCloseable {
  private final RocksInstance owner;
  private final KeyPrefix prefix;
  private final Slice lower;
  private final Slice upper;
  private final ReadOptions options;
  private final RocksIterator iterator;

  RocksCursor(
      RocksInstance owner, KeyPrefix prefix, org.rocksdb.Snapshot moment, byte[] from, byte[] to) {
    this.owner = owner;
    this.prefix = prefix;
    lower = new Slice(prefix.add(from));
    upper = new Slice(prefix.add(to));
    options =
        new ReadOptions()
            .setSnapshot(moment)
            .setIterateLowerBound(lower)
            .setIterateUpperBound(upper);
    iterator = owner.database.newIterator(options);
  }

  public boolean first() {
    iterator.seekToFirst();
    return found();
  }

  public boolean last() {
    iterator.seekToLast();
    return found();
  }

  /** Moves to the first key at or after this one. */
  public boolean seek(byte[] key) {
    iterator.seek(prefix.add(key));
    return found();
  }

  public boolean next() {
    iterator.next();
    return found();
  }

  public boolean previous() {
    iterator.prev();
    return found();
  }

  public byte[] key() {
    return prefix.remove(iterator.key());
  }

  public byte[] value() {
    return iterator.value();
  }

  private boolean found() {
    owner.checkOpen();
    if (iterator.isValid()) {
      return true;
    }
    try {
      iterator.status();
      return false;
    } catch (RocksDBException e) {
      throw owner.failure(e);
    }
  }

  boolean isClosed() {
    return !iterator.isOwningHandle();
  }

  @Override
  public void close() {
    iterator.close();
    options.close();
    lower.close();
    upper.close();
  }
}
