package dev.halite.stores.logged;

import dev.halite.config.errors.HaliteException;
import dev.halite.config.limits.Deadline;
import dev.halite.serdes.bytes.Format;
import dev.halite.stores.rocks.Rocks;
import dev.halite.stores.rocks.Snapshot;
import dev.halite.stores.rocks.StoreLocation;
import dev.halite.stores.rocks.StoreResources;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The committed contents of a log. Each batch is written together with its offset, so whatever a
 * crash leaves is the log up to some offset. No key of the log may be the single byte 0.
 *
 * <p>The offset is kept under the key {@code 00} as a version and a signed number: 3 is {@code 01
 * 06}.
 */
public final class LoggedRocks implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(LoggedRocks.class);
  private static final Format OFFSET_FORMAT = new Format("log offset", 1);
  private static final byte[] OFFSET_KEY = {0};
  private static final long NO_OFFSET = -1;
  private static final int MOST_RESTORED_BYTES = 256 * 1024;

  /** Bounds what a restart after a crash has to restore. */
  private static final Duration FLUSH_INTERVAL = Duration.ofSeconds(15);

  private final Rocks rocks;
  private final Executor background;

  /** Restored records, batched in memory. They are written before the next read at the latest. */
  private final List<KeyValueChange> restored = new ArrayList<>();

  private volatile long restoredBytes;
  private volatile long durableOffset;
  private long offset;
  private boolean unflushed;
  private Deadline nextFlush = Deadline.after(FLUSH_INTERVAL);
  private boolean closed;

  private LoggedRocks(Rocks rocks, Executor background) {
    this.rocks = rocks;
    this.background = background;
    byte[] stored = rocks.get(OFFSET_KEY);
    offset = stored == null ? NO_OFFSET : OFFSET_FORMAT.open(stored).readSigned();
    durableOffset = offset;
  }

  public static LoggedRocks open(
      StoreLocation location, StoreResources resources, Rocks.Workload workload) {
    return over(location.open(resources, workload), resources);
  }

  /** Takes over an open instance or view, and closes it in the end. */
  public static LoggedRocks over(Rocks rocks, StoreResources resources) {
    try {
      return new LoggedRocks(rocks, resources.background());
    } catch (RuntimeException e) {
      rocks.close();
      throw e;
    }
  }

  /** Whether a store is a copy of a log, and holds any of it. */
  public static boolean isIn(Rocks rocks) {
    return rocks.get(OFFSET_KEY) != null;
  }

  public OptionalLong durableOffset() {
    long durable = durableOffset;
    return durable == NO_OFFSET ? OptionalLong.empty() : OptionalLong.of(durable);
  }

  /** Applies a record of the log, and says whether it was new. */
  public synchronized boolean restore(long recordOffset, byte[] key, byte @Nullable [] value) {
    if (recordOffset <= offset) {
      return false;
    }
    offset = recordOffset;
    restored.add(new KeyValueChange(key, value));
    restoredBytes = restoredBytes + key.length + (value == null ? 0 : value.length);
    if (restoredBytes > MOST_RESTORED_BYTES) {
      writeRestored();
      flushIfDue();
    }
    return true;
  }

  /** Applies changes that are in the log already. The log ends at {@code endOffset}. */
  public synchronized void commit(long endOffset, List<KeyValueChange> changes) {
    writeRestored();
    if (endOffset > offset || !changes.isEmpty()) {
      offset = Math.max(offset, endOffset);
      write(changes);
    }
    flushIfDue();
  }

  /** Starts a background flush, unless one was started a short while ago. */
  public synchronized void flushIfDue() {
    if (!closed && nextFlush.hasPassed()) {
      writeRestored();
      if (unflushed) {
        unflushed = false;
        nextFlush = Deadline.after(FLUSH_INTERVAL);
        long written = offset;
        background.execute(() -> flushInBackground(written));
      }
    }
  }

  public byte @Nullable [] get(byte[] key) {
    return current().get(key);
  }

  public Iterator<byte @Nullable []> multiGet(List<byte[]> keys) {
    return current().multiGet(keys);
  }

  public Snapshot snapshot() {
    return current().snapshot();
  }

  /** An estimate of the space that a range of keys takes, on disk and in memory. */
  public long approximateBytes(byte[] from, byte[] to) {
    return current().approximateBytes(from, to);
  }

  @Override
  public synchronized void close() {
    if (!closed) {
      closed = true;
      try (rocks) {
        writeRestored();
        rocks.flush();
        durableOffset = offset;
      }
    }
  }

  private Rocks current() {
    if (restoredBytes > 0) {
      writeRestored();
    }
    return rocks;
  }

  private synchronized void writeRestored() {
    if (!restored.isEmpty()) {
      write(restored);
      restored.clear();
      restoredBytes = 0;
    }
  }

  private void write(List<KeyValueChange> changes) {
    // Sorted keys enter the memtable faster. The sort is stable, so a key's last change still wins.
    List<KeyValueChange> sorted = new ArrayList<>(changes);
    sorted.sort((left, right) -> Arrays.compareUnsigned(left.key(), right.key()));
    rocks.write(
        batch -> {
          batch.put(OFFSET_KEY, OFFSET_FORMAT.newWriter().writeSigned(offset).toArray());
          for (KeyValueChange change : sorted) {
            if (change.value() == null) {
              batch.delete(change.key());
            } else {
              batch.put(change.key(), change.value());
            }
          }
        });
    if (rocks.isView()) {
      durableOffset = offset;
    } else {
      unflushed = true;
    }
  }

  private void flushInBackground(long written) {
    try {
      rocks.flush();
      markDurable(written);
    } catch (HaliteException closedMeanwhile) {
      LOG.debug("A store was closed before its flush began", closedMeanwhile);
    } catch (RuntimeException e) {
      // RocksDB refuses further writes after this, so the store's task fails too.
      LOG.error("A store could not be flushed", e);
    }
  }

  private synchronized void markDurable(long written) {
    durableOffset = Math.max(durableOffset, written);
  }
}
