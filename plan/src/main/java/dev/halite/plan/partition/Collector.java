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
public sealed interface Collector permits RowCollector, GroupCollector {
  /** For an output of rows or groups. Statistics are the search store's own business. */
  static Collector of(PartitionQuery query, Inputs inputs, Deadline deadline) {
    MemoryReservation holding = new MemoryReservation(query.maxBytes(), deadline.memory());
    return of(query.output(), isOrdered(query.access()), holding, inputs, Budget.of(deadline));
  }

  /**
   * For rows from anywhere.
   *
   * @param ordered as {@link KeyScan#ordered}
   */
  static Collector of(
      Output output, boolean ordered, MemoryReservation holding, Inputs inputs, Budget budget) {
    if (output instanceof Output.Rows rows) {
      return new RowCollector(rows, ordered, holding, inputs, budget);
    } else if (output instanceof Output.Groups groups) {
      return new GroupCollector(groups, holding, inputs, budget);
    }
    throw new IllegalArgumentException("Only a search index gives text statistics.");
  }

  /**
   * What its expressions are charged to. A scan's filter shares it, and {@link #result} releases
   * it.
   */
  Budget budget();

  /**
   * Takes the inputs' current row.
   *
   * @return false once no later row can change the result, so that the scan should stop
   */
  boolean collect();

  /**
   * Whether the output reads nothing from rows, so that {@link #collectCount} can stand for them.
   */
  default boolean countsOnly() {
    return false;
  }

  /** Takes that many rows at once. Only for a collector that {@link #countsOnly}. */
  default void collectCount(long rows) {
    throw new IllegalStateException("This output reads its rows.");
  }

  /**
   * Takes rows of one group that the store has folded itself. Only for an output of groups.
   *
   * @param partial the group's keys, then each aggregate's state, as in a partition's result
   */
  default void collectPartial(List<@Nullable Object> partial) {
    throw new IllegalStateException("This output has no groups.");
  }

  /** Whether it holds all the rows that it may, so that another one has to displace the last. */
  default boolean isFull() {
    return false;
  }

  /** Once it {@link #isFull}, the first sort key of its last row. It only moves to the front. */
  default @Nullable Object threshold() {
    return null;
  }

  /**
   * Whether a row with this first sort key could still be kept. If not, neither can any row that
   * sorts after it. A tie with the threshold could.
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
