package dev.halite.topology.tasks;

import dev.halite.topology.requests.LedgerPosition;
import dev.halite.topology.requests.SentEntries;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Notes which index partitions one owner of a table's partition has sent entries to, and in which
 * commit. The task's thread writes it, and any thread reads it.
 */
final class EntryLedger {
  private final long tenure = ThreadLocalRandom.current().nextLong(1, Long.MAX_VALUE);

  /** By index id and partition, the number of the last commit that has an entry for it. */
  private final Map<Long, AtomicLongArray> lastCommits = new ConcurrentHashMap<>();

  private long prepared;
  private volatile long committed;

  /** Returns what must be told the partition of each entry that is sent to an index. */
  IntConsumer recorderOf(long indexId, int partitions) {
    AtomicLongArray last =
        lastCommits.computeIfAbsent(indexId, unused -> new AtomicLongArray(partitions));
    return partition -> last.setRelease(partition, prepared + 1);
  }

  /** Ends the entries of a commit. */
  void prepare() {
    prepared++;
  }

  void commit() {
    committed = prepared;
  }

  /** Includes the entries that are not committed yet. */
  SentEntries since(@Nullable LedgerPosition position) {
    LedgerPosition upTo = new LedgerPosition(tenure, committed);
    if (position == null || position.tenure() != tenure) {
      return new SentEntries(upTo, null);
    }
    Map<Long, Set<Integer>> sent = new HashMap<>();
    lastCommits.forEach(
        (indexId, last) -> {
          for (int partition = 0; partition < last.length(); partition++) {
            if (last.get(partition) > position.commit()) {
              sent.computeIfAbsent(indexId, unused -> new HashSet<>()).add(partition);
            }
          }
        });
    return new SentEntries(upTo, sent);
  }
}
