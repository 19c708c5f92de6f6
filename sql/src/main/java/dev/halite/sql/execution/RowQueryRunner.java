package dev.halite.sql.execution;

import static java.util.Objects.requireNonNull;

import dev.halite.config.limits.Budget;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Slot;
import dev.halite.plan.expressions.SortKey;
import dev.halite.plan.partition.Collector;
import dev.halite.plan.partition.MemoryReservation;
import dev.halite.plan.partition.Output;
import dev.halite.plan.partition.PartitionResult;
import dev.halite.plan.partition.SizeEstimator;
import dev.halite.sql.paging.ReadAhead;
import dev.halite.sql.paging.ResultRows;
import dev.halite.sql.planning.AccessPath;
import dev.halite.sql.planning.Ordering;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Answers a query without groups. It merges the partitions' rows, fetches rows in an index's order,
 * or fetches all rows and sorts them.
 */
final class RowQueryRunner {
  private RowQueryRunner() {}

  static ResultRows of(
      PartitionReads reads, @Nullable List<@Nullable Object> after, long expected) {
    return of(reads, after, expected, reads.maxBytes() / 4);
  }

  /** {@code roundBytes} limits the rows that all partitions send at once. */
  private static ResultRows of(
      PartitionReads reads,
      @Nullable List<@Nullable Object> after,
      long expected,
      long roundBytes) {
    AccessPath path = reads.path();
    List<Expression> columns = path.requirements().select().expressions();
    if (!path.fetches()) {
      MergedRows.Wanted wanted =
          new MergedRows.Wanted(
              path.order(), columns, after, expected, ResultPage.hasFixedOrder(path), roundBytes);
      return of(
          new MergedRows(reads::scan, path.pruning().partitions(), wanted, reads.newReservation()));
    }
    RowFetcher fetcher = new RowFetcher(reads);
    if (!path.sortsFetchedRows()) {
      return new FetchedInOrder(reads, fetcher, columns, after, expected);
    }
    // All fetched rows together behave as one partition that has no order of its own.
    Ordering unsorted =
        new Ordering(
            path.order().keys(),
            /* presorted= */ 0,
            /* reverse= */ false,
            /* stored= */ false,
            Map.of());
    MemoryReservation memory = reads.newReservation();
    MergedRows.Source everything =
        outputs ->
            Map.of(
                0, firstRows(fetcher, requireNonNull(outputs.get(0)), memory, reads.newBudget()));
    MergedRows.Wanted wanted =
        new MergedRows.Wanted(
            unsorted, columns, after, expected, /* fixedOrder= */ false, roundBytes);
    return of(new MergedRows(everything, List.of(0), wanted, reads.newReservation()));
  }

  /**
   * Up to {@code count} rows of a sort that scans all rows for each round, as far as one round
   * goes.
   */
  static ReadAhead.Batch sorted(
      PartitionReads reads, @Nullable List<@Nullable Object> after, long count) {
    long roundBytes = reads.maxBytes() / 2;
    // The first partition whose rows are used up would start another round.
    long mostBytes = roundBytes * 9 / 10;
    List<ResultRows.Row> rows =
        of(reads, after, count, roundBytes).take(count, mostBytes, reads.newReservation());
    boolean full =
        rows.size() == count
            || rows.stream().mapToLong(row -> SizeEstimator.ofRow(row.values())).sum() > mostBytes;
    return new ReadAhead.Batch(rows, !full, reads.cost());
  }

  private static ResultRows of(MergedRows rows) {
    return () -> {
      List<@Nullable Object> row = rows.next();
      return row == null ? null : new ResultRows.Row(row, row);
    };
  }

  /** Keeps the first rows overall, from the first rows of each batch that the table returns. */
  private static PartitionResult firstRows(
      RowFetcher fetcher, Output.Rows output, MemoryReservation memory, Budget budget) {
    List<SortKey> order = new ArrayList<>();
    for (SortKey key : output.order()) {
      order.add(new SortKey(new Slot(order.size(), key.expression().type()), key.descending()));
    }
    List<Expression> columns = new ArrayList<>();
    for (Expression column : output.columns()) {
      columns.add(new Slot(order.size() + columns.size(), column.type()));
    }
    RowInputs inputs = new RowInputs(List.of());
    Output first = new Output.Rows(columns, order, null, output.limit(), 0, output.enoughBytes());
    Collector collector = Collector.of(first, /* ordered= */ false, memory, inputs, budget);
    fetcher.fetchAll(
        output,
        fetched -> {
          for (List<@Nullable Object> row : fetched.rows()) {
            inputs.moveTo(row);
            collector.collect();
          }
        });
    return collector.result(0);
  }
}
