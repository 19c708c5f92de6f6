package dev.halite.plan.partition;

import dev.halite.plan.predicates.Condition;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A query for one partition.
 *
 * @param filter exact: the store returns the rows that meet it and no others, whatever the access
 * @param now the moment that decides what has expired, in epoch milliseconds
 * @param asOf if set, each cell reads as its newest retained version at or before this time
 * @param statistics for each score in the output, the totals of all partitions; if empty, a
 *     partition scores by its own totals
 * @param maxBytes the memory that the result may take, beyond which the query is refused
 * @param cut the cut at which a repartitioned index must answer; null for the latest that it has
 *     reached
 */
public record PartitionQuery(
    Access access,
    Condition filter,
    Output output,
    long now,
    @Nullable Long asOf,
    List<TextStatistics> statistics,
    long maxBytes,
    @Nullable ConsistentCut cut) {
  public PartitionQuery(
      Access access,
      Condition filter,
      Output output,
      long now,
      @Nullable Long asOf,
      List<TextStatistics> statistics,
      long maxBytes) {
    this(access, filter, output, now, asOf, statistics, maxBytes, /* cut= */ null);
  }

  /** A query of the newest cell versions, without text statistics. */
  public static PartitionQuery of(
      Access access, Condition filter, Output output, long now, long maxBytes) {
    return new PartitionQuery(access, filter, output, now, /* asOf= */ null, List.of(), maxBytes);
  }

  public PartitionQuery at(@Nullable ConsistentCut wanted) {
    return new PartitionQuery(access, filter, output, now, asOf, statistics, maxBytes, wanted);
  }
}
