package dev.halite.stores.rocks;

import org.jspecify.annotations.Nullable;
import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.BloomFilter;
import org.rocksdb.Cache;
import org.rocksdb.CompressionOptions;
import org.rocksdb.CompressionType;
import org.rocksdb.InfoLogLevel;
import org.rocksdb.Options;
import org.rocksdb.WriteBufferManager;

/** The options of one instance. Close them after the instance. */
final class RocksOptions implements AutoCloseable {
  private static final long KIB = 1024;
  private static final long MIB = 1024 * KIB;
  private static final int BLOOM_BITS_PER_KEY = 10;
  private static final double BUFFER_FILTER_SHARE = 0.004;
  private static final int NEW_FILES_PER_COMPACTION = 8;

  private final Options options;
  private final @Nullable BloomFilter filter;

  RocksOptions(
      Rocks.Workload workload,
      Cache blockCache,
      WriteBufferManager writeBuffers,
      long bufferBytes) {
    boolean lookups = workload == Rocks.Workload.LOOKUPS;
    filter = lookups ? new BloomFilter(BLOOM_BITS_PER_KEY) : null;
    BlockBasedTableConfig files =
        new BlockBasedTableConfig()
            .setBlockCache(blockCache)
            .setBlockSize((workload == Rocks.Workload.SCANS ? 16 : 4) * KIB)
            .setCacheIndexAndFilterBlocks(true)
            .setPinL0FilterAndIndexBlocksInCache(true);
    if (filter != null) {
      files.setFilterPolicy(filter);
    }
    options =
        new Options()
            .setCreateIfMissing(true)
            .setTableFormatConfig(files)
            .setWriteBufferManager(writeBuffers)
            .setWriteBufferSize(bufferBytes)
            .setMaxWriteBufferNumber(3)
            .setTargetFileSizeBase((lookups ? 64 : 8) * MIB)
            .setAvoidFlushDuringShutdown(true)
            // The remaining options keep an idle instance small, in memory, on disk and in threads.
            .setArenaBlockSize(64 * KIB)
            .setAllowFAllocate(false)
            .setMaxFileOpeningThreads(1)
            .setTableCacheNumshardbits(0)
            .setStatsDumpPeriodSec(0)
            .setStatsPersistPeriodSec(0)
            .setMaxManifestFileSize(4 * MIB)
            .setInfoLogLevel(InfoLogLevel.WARN_LEVEL)
            .setMaxLogFileSize(MIB)
            .setKeepLogFileNum(1);
    try (CompressionOptions fastest = new CompressionOptions().setLevel(1)) {
      options.setCompressionType(CompressionType.ZSTD_COMPRESSION).setCompressionOptions(fastest);
    }
    if (lookups) {
      // Most writes are of new rows. With this filter, their lookups skip the memtable.
      options
          .setMemtableWholeKeyFiltering(true)
          .setMemtablePrefixBloomSizeRatio(BUFFER_FILTER_SHARE);
      // Updates touch every part of a store, so each compaction of new files rewrites a level.
      options.setLevel0FileNumCompactionTrigger(NEW_FILES_PER_COMPACTION);
    }
  }

  Options get() {
    return options;
  }

  @Override
  public void close() {
    options.close();
    if (filter != null) {
      filter.close();
    }
  }
}
