package dev.halite.stores.rocks;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.rocksdb.Cache;
import org.rocksdb.LRUCache;
import org.rocksdb.RocksDB;
import org.rocksdb.WriteBufferManager;

/**
 * The caches, budgets and threads that all stores of a node share, so that memory does not grow
 * with their number. A store whose thread is stuck in Kafka can outlive this object: that store
 * keeps its native memory, and no new store can be opened.
 *
 * <p>Half of the budget is native: RocksDB's block cache, of which write buffers may take half. The
 * other half is on the heap, and is also capped at a quarter of the heap: tails may take half of
 * that, and cached pages take the rest. Recent moves of index entries may take a quarter as much
 * again.
 */
public final class StoreResources implements AutoCloseable {
  private static final int CACHE_SHARD_BITS = 3;
  private static final long LEAST_DEFAULT_BYTES = 128 << 20;

  /** The largest memtable. It also sizes the memtable's filter, which even an idle store has. */
  private static final long LARGEST_WRITE_BUFFER = 32 << 20;

  private final long memoryMaxBytes;
  private final Cache blockCache;
  private final WriteBufferManager writeBuffers;
  private final PageCache pages;
  private final TailBudget tails;
  private final TransactionBudget transactions =
      new TransactionBudget(Runtime.getRuntime().maxMemory() / 8);
  private final MoveBudget moves;
  private final ExecutorService background;
  private boolean closed;

  /**
   * The bytes in use.
   *
   * @param rocksBytes cached blocks and write buffers
   */
  public record Usage(long maxBytes, long rocksBytes, long pageBytes, long tailBytes) {}

  public StoreResources(long memoryMaxBytes) {
    RocksDB.loadLibrary();
    this.memoryMaxBytes = memoryMaxBytes;
    blockCache = new LRUCache(memoryMaxBytes / 2, CACHE_SHARD_BITS);
    writeBuffers = new WriteBufferManager(memoryMaxBytes / 4, blockCache);
    long heapShare = Math.min(memoryMaxBytes / 2, Runtime.getRuntime().maxMemory() / 4);
    pages = new PageCache(heapShare);
    tails = new TailBudget(heapShare / 2, pages::leaveRoomFor);
    moves = new MoveBudget(heapShare / 4);
    background =
        Executors.newFixedThreadPool(
            Math.max(2, Runtime.getRuntime().availableProcessors() / 2),
            new ThreadFactoryBuilder().setNameFormat("halite-seal-%d").setDaemon(true).build());
  }

  /**
   * A quarter of the machine's memory, or of the container's, and at most half of what the heap
   * leaves. Caches grow only with the data.
   */
  public static long defaultBytes() {
    return defaultBytes(
        ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize(),
        Runtime.getRuntime().maxMemory());
  }

  static long defaultBytes(long machineBytes, long heapBytes) {
    return Math.max(
        LEAST_DEFAULT_BYTES, Math.min(machineBytes / 4, (machineBytes - heapBytes) / 2));
  }

  public PageCache pages() {
    return pages;
  }

  public TailBudget tails() {
    return tails;
  }

  public TransactionBudget transactions() {
    return transactions;
  }

  public MoveBudget moves() {
    return moves;
  }

  /** Runs sealing and flushing. A job on this executor must never wait for another job. */
  public Executor background() {
    return background;
  }

  public synchronized Usage usage() {
    long rocksBytes = closed ? 0 : blockCache.getUsage();
    return new Usage(memoryMaxBytes, rocksBytes, pages.usedBytes(), tails.usedBytes());
  }

  /** The options hold their own references to the native caches, which keeps those alive. */
  synchronized RocksOptions optionsFor(Rocks.Workload workload) {
    if (closed) {
      throw Rocks.unavailable();
    }
    long bufferBytes = Math.min(LARGEST_WRITE_BUFFER, memoryMaxBytes / 16);
    return new RocksOptions(workload, blockCache, writeBuffers, bufferBytes);
  }

  @Override
  public synchronized void close() {
    closed = true;
    background.shutdown();
    writeBuffers.close();
    blockCache.close();
  }
}
