package dev.halite.plan.partition;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A partition's answer, shaped by the query's {@link Output}. Rows hold nothing but SQL values.
 *
 * @param statistics the text statistics that were requested, or that the partition computed for its
 *     scores
 * @param rowsRead the rows or entries that were examined
 * @param cut the cut at which a repartitioned index answered. If the query named another cut, there
 *     are no rows.
 * @param counts set for an {@link Output.Counted}
 */
public record PartitionResult(
    List<List<@Nullable Object>> rows,
    List<TextStatistics> statistics,
    long rowsRead,
    ConsistentCut cut,
    @Nullable MatchCounts counts) {
  public PartitionResult(
      List<List<@Nullable Object>> rows, List<TextStatistics> statistics, long rowsRead) {
    this(rows, statistics, rowsRead, ConsistentCut.START, /* counts= */ null);
  }

  /**
   * The answer of a partition that cannot read at the query's cut, with the nearest cut at which it
   * can.
   */
  public static PartitionResult onlyAt(ConsistentCut nearest) {
    return new PartitionResult(List.of(), List.of(), 0, nearest, /* counts= */ null);
  }

  public PartitionResult at(ConsistentCut reached) {
    return new PartitionResult(rows, statistics, rowsRead, reached, counts);
  }

  public PartitionResult with(MatchCounts newCounts) {
    return new PartitionResult(rows, statistics, rowsRead, cut, newCounts);
  }
}
