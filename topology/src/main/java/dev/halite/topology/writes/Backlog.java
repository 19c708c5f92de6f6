package dev.halite.topology.writes;

import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** This node's writes to one table that are not known to have been applied. Thread-safe. */
final class Backlog {
  private final boolean pooled;
  private final Map<Integer, Partition> partitions = new HashMap<>();
  private long bytes;

  private static final class Partition {
    /** The bytes of each write, by its last offset. */
    final NavigableMap<Long, Long> writes = new TreeMap<>();

    long applied = -1;
  }

  Backlog(boolean pooled) {
    this.pooled = pooled;
  }

  synchronized void add(int partition, long offset, long size) {
    Partition known = of(partition);
    if (offset > known.applied) {
      known.writes.merge(offset, size, Long::sum);
      bytes += size;
    }
  }

  synchronized void removeUpTo(int partition, long offset) {
    Partition known = of(partition);
    known.applied = Math.max(known.applied, offset);
    Map<Long, Long> done = known.writes.headMap(offset, true);
    bytes -= done.values().stream().mapToLong(Long::longValue).sum();
    done.clear();
  }

  synchronized long bytes() {
    return bytes;
  }

  /**
   * The most records that wait in one partition. Offsets count those of all writers, but in a
   * shared pool they would count the neighbours' too, so there only this node's writes count.
   */
  synchronized long longest() {
    return partitions.values().stream()
        .filter(each -> !each.writes.isEmpty())
        .mapToLong(each -> pooled ? each.writes.size() : each.writes.lastKey() - each.applied)
        .max()
        .orElse(0);
  }

  private Partition of(int partition) {
    return partitions.computeIfAbsent(partition, unused -> new Partition());
  }
}
