package dev.halite.stores.rocks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.rocksdb.SizeApproximationFlag.INCLUDE_FILES;
import static org.rocksdb.SizeApproximationFlag.INCLUDE_MEMTABLES;

import com.google.common.io.MoreFiles;
import dev.halite.config.errors.ErrorCode;
import dev.halite.stores.partition.CorruptStoreException;
import dev.halite.stores.partition.StoreFailedException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.locks.StampedLock;
import org.jspecify.annotations.Nullable;
import org.rocksdb.CompactRangeOptions;
import org.rocksdb.FlushOptions;
import org.rocksdb.Range;
import org.rocksdb.ReadOptions;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.Slice;
import org.rocksdb.Status;
import org.rocksdb.WriteBatch;
import org.rocksdb.WriteOptions;

/**
 * One RocksDB instance, safe to use from any thread even while it is being closed: calls then fail
 * with UNAVAILABLE. It has no write-ahead log, since Kafka is the log. After a crash it holds each
 * batch whole or not at all, in order, and at least those written before the last {@link #flush}.
 */
public final class Rocks implements AutoCloseable {
  private final Path folder;
  private final RocksOptions options;
  private final RocksDB database;
  private final WriteOptions unlogged = new WriteOptions().setDisableWAL(true);
  private final ReadOptions latest = MultiGet.newOptions();

  /** Read-locked by each call and each open snapshot, and write-locked to close the instance. */
  private final StampedLock guard = new StampedLock();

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
    void addTo(WriteBatch batch) throws RocksDBException;
  }

  @FunctionalInterface
  private interface Action {
    void run() throws RocksDBException;
  }

  private Rocks(Path folder, RocksOptions options, RocksDB database) {
    this.folder = folder;
    this.options = options;
    this.database = database;
  }

  public static boolean existsIn(Path folder) {
    return Files.exists(folder.resolve("CURRENT"));
  }

  /** Opens the instance in a folder, creating both if need be. */
  public static Rocks open(Path folder, StoreResources resources, Workload workload) {
    try {
      Files.createDirectories(folder);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    RocksOptions options = resources.optionsFor(workload);
    try {
      return new Rocks(folder, options, RocksDB.open(options.get(), folder.toString()));
    } catch (RocksDBException e) {
      options.close();
      throw lacksManifest(folder) ? new CorruptStoreException(folder, e) : failure(folder, e);
    }
  }

  public byte @Nullable [] get(byte[] key) {
    long stamp = enter();
    try {
      return database.get(key);
    } catch (RocksDBException e) {
      throw failure(e);
    } finally {
      leave(stamp);
    }
  }

  /** The latest values under some keys, in their order. */
  public Iterator<byte @Nullable []> multiGet(List<byte[]> keys) {
    long stamp = enter();
    try {
      return MultiGet.read(database, latest, keys, this::get);
    } catch (RocksDBException e) {
      throw failure(e);
    } finally {
      leave(stamp);
    }
  }

  /** The contents as they are now. Closing the instance waits until the snapshot is closed. */
  public Snapshot snapshot() {
    long stamp = enter();
    return new Snapshot(this, database, stamp);
  }

  /** Applies changes atomically. */
  public void write(Changes changes) {
    guarded(
        () -> {
          try (WriteBatch batch = new WriteBatch()) {
            changes.addTo(batch);
            database.write(unlogged, batch);
          }
        });
  }

  /** Returns when all that was written is on disk. */
  public void flush() {
    guarded(
        () -> {
          try (FlushOptions waiting = new FlushOptions().setWaitForFlush(true)) {
            database.flush(waiting.setAllowWriteStall(true));
          }
        });
  }

  /** Rewrites the files that hold a range of keys, giving back the space of what was deleted. */
  public void compact(byte[] from, byte[] to) {
    guarded(
        () -> {
          try (CompactRangeOptions shared = new CompactRangeOptions()) {
            shared.setExclusiveManualCompaction(false).setAllowWriteStall(true);
            database.compactRange(database.getDefaultColumnFamily(), from, to, shared);
          }
        });
  }

  /** An estimate of the space that a range of keys takes, on disk and in memory. */
  public long approximateBytes(byte[] from, byte[] to) {
    long stamp = enter();
    try (Slice lower = new Slice(from);
        Slice upper = new Slice(to)) {
      List<Range> ranges = List.of(new Range(lower, upper));
      return database.getApproximateSizes(ranges, INCLUDE_FILES, INCLUDE_MEMTABLES)[0];
    } finally {
      leave(stamp);
    }
  }

  /** Waits for open readers, whose next call fails. Writes that were not flushed may be lost. */
  @Override
  public synchronized void close() {
    if (closed) {
      return;
    }
    closed = true;
    database.cancelAllBackgroundWork(false);
    long stamp = guard.writeLock();
    try {
      database.close();
      unlogged.close();
      latest.close();
      options.close();
    } finally {
      guard.unlockWrite(stamp);
    }
  }

  private void guarded(Action action) {
    long stamp = enter();
    try {
      action.run();
    } catch (RocksDBException e) {
      throw failure(e);
    } finally {
      leave(stamp);
    }
  }

  private long enter() {
    long stamp = guard.tryReadLock();
    if (stamp == 0 || closed) {
      if (stamp != 0) {
        leave(stamp);
      }
      throw unavailable();
    }
    return stamp;
  }

  void leave(long stamp) {
    guard.unlockRead(stamp);
  }

  void checkOpen() {
    if (closed) {
      throw unavailable();
    }
  }

  /** The error for a read of a store that has been closed. */
  public static RuntimeException unavailable() {
    return ErrorCode.UNAVAILABLE.error(
        "A partition has just been closed on this node, as it moved or was dropped. Try again.");
  }

  RuntimeException failure(RocksDBException cause) {
    return closed ? unavailable() : failure(folder, cause);
  }

  /** Detects a missing manifest, which RocksDB reports as an I/O error and not as corruption. */
  private static boolean lacksManifest(Path folder) {
    try {
      String manifest = new String(Files.readAllBytes(folder.resolve("CURRENT")), UTF_8).strip();
      return MoreFiles.listFiles(folder).stream()
          .noneMatch(file -> file.getFileName().toString().equals(manifest));
    } catch (IOException unreadable) {
      return false;
    }
  }

  private static RuntimeException failure(Path folder, RocksDBException cause) {
    Status status = cause.getStatus();
    boolean damaged = status != null && status.getCode() == Status.Code.Corruption;
    return damaged
        ? new CorruptStoreException(folder, cause)
        : new StoreFailedException(folder, cause);
  }
}
