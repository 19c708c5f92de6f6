package dev.halite.sql.execution;

import com.google.common.primitives.Ints;
import dev.halite.plan.expressions.Evaluator;
import dev.halite.plan.expressions.Expression.Slot;
import dev.halite.plan.expressions.SortKey;
import dev.halite.plan.expressions.ValueReader;
import dev.halite.plan.partition.Collector;
import dev.halite.plan.partition.GroupMerger;
import dev.halite.plan.partition.Output;
import dev.halite.plan.partition.SizeEstimator;
import dev.halite.sql.paging.ReadAhead;
import dev.halite.sql.paging.ResultRows;
import dev.halite.sql.select.Select;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Answers a query with groups. Each run computes all groups, and skips those of earlier pages. */
final class GroupQueryRunner {
  private static final int ROWS_BETWEEN_CHECKS = 1024;

  private GroupQueryRunner() {}

  /** The query's order, with ties broken by the groups' keys. */
  static List<SortKey> orderOf(Select select, Select.Grouping grouping) {
    List<SortKey> order = new ArrayList<>(select.order());
    for (int position = 0; position < grouping.keys().size(); position++) {
      order.add(new SortKey(new Slot(position, grouping.keys().get(position).type()), false));
    }
    return order;
  }

  /**
   * The first groups after a position: {@code count} of them, or as many as half the query's memory
   * holds.
   */
  static ReadAhead.Batch sorted(
      PartitionReads reads,
      Select.Grouping grouping,
      @Nullable List<@Nullable Object> after,
      long count) {
    Select select = reads.path().requirements().select();
    Output.Rows output =
        new Output.Rows(
            select.expressions(),
            orderOf(select, grouping),
            after,
            Ints.saturatedCast(count),
            0,
            reads.maxBytes() / 2);
    List<List<@Nullable Object>> rows = sorted(reads, grouping, output);
    return new ReadAhead.Batch(
        rows.stream().map(row -> new ResultRows.Row(row, row)).toList(),
        rows.isEmpty() || !output.isFilledBy(rows.size(), SizeEstimator.ofRows(rows)),
        reads.cost());
  }

  private static List<List<@Nullable Object>> sorted(
      PartitionReads reads, Select.Grouping grouping, Output.Rows output) {
    RowInputs inputs = new RowInputs(List.of());

    Collector collector =
        Collector.of(
            output, /* ordered= */ false, reads.newReservation(), inputs, reads.newBudget());
    ValueReader having = Evaluator.compile(grouping.having(), inputs, collector.budget());
    int seen = 0;
    for (List<@Nullable Object> group : groups(reads, grouping)) {
      inputs.moveTo(group);
      if (Boolean.TRUE.equals(having.read())) {
        collector.collect();
      }
      if (++seen % ROWS_BETWEEN_CHECKS == 0) {
        reads.deadline().check();
      }
    }
    return collector.result(0).rows();
  }

  /** Each group's keys, then its aggregates; in no order. */
  static List<List<@Nullable Object>> groups(PartitionReads reads, Select.Grouping grouping) {
    GroupMerger merger =
        new GroupMerger(grouping.keys(), grouping.aggregates(), reads.newReservation());
    reads.readAll(merger.partialOutput(), partial -> merger.merge(partial.rows()));
    return merger.rows();
  }
}
