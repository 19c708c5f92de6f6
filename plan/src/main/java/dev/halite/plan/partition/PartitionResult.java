package dev.halite.plan.partition;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A partition's answer, shaped by the query's {@link Output}. Rows hold nothing but SQL values.
 *
 * @param statistics those that were asked for, or that the partition worked out to score by
 * @param rowsRead the rows or entries that were examined
 * @param cut where a repartitioned index answered. If the query named another, there are no rows.
 */
public record PartitionResult(
    List<List<@Nullable Object>> rows,
    List<TextStatistics> statistics,
    long rowsRead,
    ConsistentCut cut) {
  public PartitionResult(
      List<List<@Nullable Object>> rows, List<TextStatistics> statistics, long rowsRead) {
    this(rows, statistics, rowsRead, ConsistentCut.START);
  }

  /**
   * The answer of a partition that cannot read at the query's cut, with the nearest at which it
   * can.
   */
  public static PartitionResult onlyAt(ConsistentCut nearest) {
    return new PartitionResult(List.of(), List.of(), 0, nearest);
  }

  public PartitionResult at(ConsistentCut reached) {
    return new PartitionResult(rows, statistics, rowsRead, reached);
  }
}
