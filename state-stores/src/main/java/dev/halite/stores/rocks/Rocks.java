package dev.halite.stores.rocks;

import static org.rocksdb.SizeApproximationFlag.INCLUDE_FILES;
import static org.rocksdb.SizeApproximationFlag.INCLUDE_MEMTABLES;

import dev.halite.config.errors.ErrorCode;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rocksdb.CompactRangeOptions;
import org.rocksdb.FlushOptions;
import org.rocksdb.Range;
import org.rocksdb.RocksDBException;
import org.rocksdb.Slice;
import org.rocksdb.WriteBatch;

/**
 * A store's keys in RocksDB: a whole instance, or those {@linkplain #under under a prefix}. It is
 * safe to use from any thread even while it is being closed: calls then fail with UNAVAILABLE.
 *
 * <p>An instance has no write-ahead log, since Kafka is the log. After a crash it holds each batch
 * whole or not at all, in order, and at least those written before the last {@link #flush}.
 */
public final class Rocks implements AutoCloseable {
  /** In a shared instance, a smaller range is not worth rewriting its neighbours' keys for. */
  private static final long LEAST_SHARED_COMPACTION_BYTES = 256 << 10;

  private final RocksInstance instance;
  private final KeyPrefix prefix;
  private volatile boolean closed;

  /** How a store reads, which decides how its files are laid out. */
  public enum Workload {
    /** Small values by key, many of them absent: bloom filters and small blocks. */
    LOOKUPS,
    /** Ranges of keys: no filters, and larger blocks. */
    SCANS,
    /** Pages of some kilobytes by key, written once: a block for each. */
    PAGES
  }

  @FunctionalInterface
  public interface Changes {
    void addTo(Batch batch) throws RocksDBException;
  }

  /** Collects the changes of one {@link #write}. */
  public static final class Batch {
    private final WriteBatch batch;
    private final KeyPrefix prefix;

    private Batch(WriteBatch batch, KeyPrefix prefix) {
      this.batch = batch;
      this.prefix = prefix;
    }

    public void put(byte[] key, byte[] value) throws RocksDBException {
      batch.put(prefix.add(key), value);
    }

    public void delete(byte[] key) throws RocksDBException {
      batch.delete(prefix.add(key));
    }

    public void deleteRange(byte[] from, byte[] to) throws RocksDBException {
      batch.deleteRange(prefix.add(from), prefix.add(to));
    }
  }

  @FunctionalInterface
  private interface Action {
    void run() throws RocksDBException;
  }

  private Rocks(RocksInstance instance, KeyPrefix prefix) {
    this.instance = instance;
    this.prefix = prefix;
  }

  /** Opens the instance in a folder, creating both if need be. */
  public static Rocks open(Path folder, StoreResources resources, Workload workload) {
    return new Rocks(RocksInstance.open(folder, resources, workload), KeyPrefix.NONE);
  }

  /** A view of the keys that start with a prefix. Closing it leaves the instance open. */
  public Rocks under(byte[] start) {
    return new Rocks(instance, new KeyPrefix(prefix.add(start)));
  }

  /**
   * Whether this is a view. Only the whole instance is flushed, so a view's batch is as durable as
   * any that is written to the instance after it.
   */
  public boolean isView() {
    return !prefix.isEmpty();
  }

  public Path folder() {
    return instance.folder();
  }

  public byte @Nullable [] get(byte[] key) {
    long stamp = enter();
    try {
      return instance.database.get(prefix.add(key));
    } catch (RocksDBException e) {
      throw instance.failure(e);
    } finally {
      instance.leave(stamp);
    }
  }

  /** The latest values under some keys, in their order. */
  public Iterator<byte @Nullable []> multiGet(List<byte[]> keys) {
    long stamp = enter();
    try {
      return MultiGet.read(
          instance.database,
          instance.latest,
          prefix.addToEach(keys),
          key -> get(prefix.remove(key)));
    } catch (RocksDBException e) {
      throw instance.failure(e);
    } finally {
      instance.leave(stamp);
    }
  }

  /** The contents as they are now. Closing the instance waits until the snapshot is closed. */
  public Snapshot snapshot() {
    return new Snapshot(instance, prefix, enter());
  }

  /** Applies changes atomically. */
  public void write(Changes changes) {
    guarded(
        () -> {
          try (WriteBatch batch = new WriteBatch()) {
            changes.addTo(new Batch(batch, prefix));
            instance.database.write(instance.unlogged, batch);
          }
        });
  }

  /** Returns when all that was written is on disk, unless this {@link #isView}. */
  public void flush() {
    if (isView()) {
      return;
    }
    guarded(
        () -> {
          try (FlushOptions waiting = new FlushOptions().setWaitForFlush(true)) {
            instance.database.flush(waiting.setAllowWriteStall(true));
          }
        });
  }

  /** Rewrites the files that hold a range of keys, giving back the space of what was deleted. */
  public void compact(byte[] from, byte[] to) {
    if (isView() && approximateBytes(from, to) < LEAST_SHARED_COMPACTION_BYTES) {
      return;
    }
    guarded(
        () -> {
          try (CompactRangeOptions shared = new CompactRangeOptions()) {
            shared.setExclusiveManualCompaction(false).setAllowWriteStall(true);
            instance.database.compactRange(
                instance.database.getDefaultColumnFamily(),
                prefix.add(from),
                prefix.add(to),
                shared);
          }
        });
  }

  /** An estimate of the space that a range of keys takes, on disk and in memory. */
  public long approximateBytes(byte[] from, byte[] to) {
    long stamp = enter();
    try (Slice lower = new Slice(prefix.add(from));
        Slice upper = new Slice(prefix.add(to))) {
      List<Range> ranges = List.of(new Range(lower, upper));
      return instance.database.getApproximateSizes(ranges, INCLUDE_FILES, INCLUDE_MEMTABLES)[0];
    } finally {
      instance.leave(stamp);
    }
  }

  /** Closing a whole instance waits for open readers, and may lose writes that were not flushed. */
  @Override
  public void close() {
    closed = true;
    if (!isView()) {
      instance.close();
    }
  }

  /** The error for a read of a store that has been closed. */
  public static RuntimeException unavailable() {
    return ErrorCode.UNAVAILABLE.error(
        "A partition has just been closed on this node, as it moved or was dropped. Try again.");
  }

  private void guarded(Action action) {
    long stamp = enter();
    try {
      action.run();
    } catch (RocksDBException e) {
      throw instance.failure(e);
    } finally {
      instance.leave(stamp);
    }
  }

  private long enter() {
    if (closed) {
      throw unavailable();
    }
    return instance.enter();
  }
}
