package dev.halite.plan.partition;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import java.util.Map;

/**
 * How far an index has followed the moves of its table's rows: for each partition of the table, the
 * last <em>epoch</em>, which is a commit that moved entries. Partitions of an index that answer at
 * one cut hold each row exactly once between them.
 *
 * @param epochs by table partition; a partition that has moved nothing is left out
 */
public record ConsistentCut(Map<Integer, Long> epochs) {
  public static final ConsistentCut START = new ConsistentCut(Map.of());

  /**
   * The epoch that an index partition reports if it has applied part of a commit and can no longer
   * undo that part.
   */
  public static final long TORN = -1;

  public ConsistentCut {
    epochs = Map.copyOf(Maps.filterValues(epochs, epoch -> epoch != 0));
  }

  public long epochOf(int tablePartition) {
    return epochs.getOrDefault(tablePartition, 0L);
  }

  /** The latest cut that both have reached. */
  public ConsistentCut earliest(ConsistentCut other) {
    return equals(other)
        ? this
        : new ConsistentCut(
            Maps.toMap(
                Sets.union(epochs.keySet(), other.epochs.keySet()),
                partition -> Math.min(epochOf(partition), other.epochOf(partition))));
  }

  /** Whether this cut has a later epoch than the other for any partition. */
  public boolean exceeds(ConsistentCut other) {
    return !earliest(other).equals(this);
  }

  public boolean isTorn() {
    return epochs.containsValue(TORN);
  }
}
