package dev.halite.stores.search;

import dev.halite.config.errors.HaliteException;
import java.util.List;
import java.util.NavigableSet;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.Executor;
import java.util.concurrent.locks.ReentrantLock;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Has RocksDB give back the space of erased blocks. Each run of ids is compacted alone, which
 * touches only the files that the checkpoints of those blocks wrote.
 */
final class SpaceReclaimer {
  private static final Logger LOG = LoggerFactory.getLogger(SpaceReclaimer.class);

  private final SearchDatabase database;
  private final Executor background;
  private final NavigableSet<Long> erased = new ConcurrentSkipListSet<>();
  private final ReentrantLock reclaiming = new ReentrantLock();

  SpaceReclaimer(SearchDatabase database, Executor background) {
    this.database = database;
    this.background = background;
  }

  void add(List<Long> blockIds) {
    if (erased.addAll(blockIds)) {
      background.execute(this::reclaimUnlessUnderWay);
    }
  }

  /** Returns when all space has been given back. */
  void reclaim() {
    reclaiming.lock();
    try {
      for (Long first = erased.pollFirst(); first != null; first = erased.pollFirst()) {
        long last = first;
        while (erased.remove(last + 1)) {
          last++;
        }
        compact(first, last);
      }
    } finally {
      reclaiming.unlock();
    }
  }

  private void reclaimUnlessUnderWay() {
    while (!erased.isEmpty() && !reclaiming.isLocked()) {
      reclaim();
    }
  }

  private void compact(long firstId, long lastId) {
    try {
      database.compact(firstId, lastId);
    } catch (HaliteException closed) {
      LOG.debug("A search index was closed before it was compacted.", closed);
    } catch (RuntimeException e) {
      LOG.warn("A search index could not be compacted, and keeps the space for now.", e);
    }
  }
}
