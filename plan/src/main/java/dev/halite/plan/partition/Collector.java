package dev.halite.plan.partition;

import dev.halite.config.limits.Budget;
import dev.halite.config.limits.Deadline;
import dev.halite.plan.expressions.Inputs;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes a partition's result from the rows that passed the filter. One thread uses it, and it reads
 * a row's inputs only during {@link #collect}.
 */
public sealed interface Collector permits RowCollector, GroupCollector, CountingCollector {
  /** For an output of rows or groups. The search store computes statistics without a collector. */
  static Collector of(PartitionQuery query, Inputs inputs, Deadline deadline) {
    MemoryReservation reservation = new MemoryReservation(query.maxBytes(), deadline.memory());
    return of(query.output(), isOrdered(query.access()), reservation, inputs, Budget.of(deadline));
  }

  /**
   * For rows that do not come from a partition's own scan.
   *
   * @param ordered as {@link KeyScan#ordered}
   */
  static Collector of(
      Output output, boolean ordered, MemoryReservation reservation, Inputs inputs, Budget budget) {
    if (output instanceof Output.Rows rows) {
      return new RowCollector(rows, ordered, reservation, inputs, budget);
    } else if (output instanceof Output.Groups groups) {
      return new GroupCollector(groups, reservation, inputs, budget);
    } else if (output instanceof Output.Counted counted) {
      return new CountingCollector(
          of(counted.rows(), ordered, reservation, inputs, budget),
          counted.facets(),
          reservation.another(),
          inputs);
    }
    throw new IllegalArgumentException("Only a search index gives text statistics.");
  }

  /**
   * The budget of the output's expressions. The scan's filter shares it, and {@link #result}
   * releases it.
   */
  Budget budget();

  /**
   * Takes the inputs' current row.
   *
   * @return false once no later row can change the result, so that the scan should stop
   */
  boolean collect();

  /**
   * Whether the output reads nothing from rows, so that {@link #collectCount} can replace {@link
   * #collect}.
   */
  default boolean countsOnly() {
    return false;
  }

  /** Counts a number of rows at once. Only for a collector that {@link #countsOnly}. */
  default void collectCount(long rows) {
    throw new IllegalStateException("This output reads its rows.");
  }

  /**
   * Merges a partial group that the store has aggregated itself. Only for an output of groups.
   *
   * @param partial the group's keys, then each aggregate's state, as in a partition's result
   */
  default void collectPartial(List<@Nullable Object> partial) {
    throw new IllegalStateException("This output has no groups.");
  }

  /** Whether the output has reached its limit, so that a further row must displace the last. */
  default boolean isFull() {
    return false;
  }

  /**
   * The first sort key of the last row, once the output {@link #isFull}. Later calls never return a
   * key that sorts later.
   */
  default @Nullable Object threshold() {
    return null;
  }

  /**
   * Whether a row with this first sort key could still be kept. If not, neither can any row that
   * sorts after it. A row that ties with the threshold could be kept.
   */
  default boolean mayKeep(@Nullable Object firstSortKey) {
    return true;
  }

  /**
   * Ends the collection.
   *
   * @param rowsRead the rows or entries that the store examined
   */
  PartitionResult result(long rowsRead);

  private static boolean isOrdered(Access access) {
    return (access instanceof Access.TableScan table && table.scan().ordered())
        || (access instanceof Access.CellScan cells && cells.scan().ordered())
        || (access instanceof Access.SortedScan index && index.scan().ordered());
  }
}
