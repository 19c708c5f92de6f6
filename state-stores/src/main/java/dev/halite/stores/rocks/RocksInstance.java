package dev.halite.stores.rocks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.MoreFiles;
import dev.halite.stores.partition.CorruptStoreException;
import dev.halite.stores.partition.StoreFailedException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.locks.StampedLock;
import org.rocksdb.ReadOptions;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.Status;
import org.rocksdb.WriteOptions;

/**
 * One open RocksDB database, safe to use from any thread even while it is being closed: calls then
 * fail with UNAVAILABLE.
 */
final class RocksInstance implements AutoCloseable {
  final RocksDB database;
  final WriteOptions unlogged = new WriteOptions().setDisableWAL(true);
  final ReadOptions latest = MultiGet.newOptions();

  private final Path folder;
  private final RocksOptions options;

  /** Read-locked by each call and each open snapshot, and write-locked to close the instance. */
  private final StampedLock guard = new StampedLock();

  private volatile boolean closed;

  private RocksInstance(Path folder, RocksOptions options, RocksDB database) {
    this.folder = folder;
    this.options = options;
    this.database = database;
  }

  static RocksInstance open(Path folder, StoreResources resources, Rocks.Workload workload) {
    try {
      Files.createDirectories(folder);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    RocksOptions options = resources.optionsFor(workload);
    try {
      return new RocksInstance(folder, options, RocksDB.open(options.get(), folder.toString()));
    } catch (RocksDBException e) {
      options.close();
      throw lacksManifest(folder) ? new CorruptStoreException(folder, e) : failure(folder, e);
    }
  }

  Path folder() {
    return folder;
  }

  /** Keeps the instance open until {@link #leave} is given the result. */
  long enter() {
    long stamp = guard.tryReadLock();
    if (stamp == 0 || closed) {
      if (stamp != 0) {
        leave(stamp);
      }
      throw Rocks.unavailable();
    }
    return stamp;
  }

  void leave(long stamp) {
    guard.unlockRead(stamp);
  }

  void checkOpen() {
    if (closed) {
      throw Rocks.unavailable();
    }
  }

  RuntimeException failure(RocksDBException cause) {
    return closed ? Rocks.unavailable() : failure(folder, cause);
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
