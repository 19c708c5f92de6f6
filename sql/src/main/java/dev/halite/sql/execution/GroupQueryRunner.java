package dev.halite.sql.execution;

import com.google.common.primitives.Ints;
import dev.halite.plan.expressions.Evaluator;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Slot;
import dev.halite.plan.expressions.SortKey;
import dev.halite.plan.expressions.ValueReader;
import dev.halite.plan.partition.Collector;
import dev.halite.plan.partition.GroupKey;
import dev.halite.plan.partition.GroupMerger;
import dev.halite.plan.partition.Output;
import dev.halite.plan.partition.RowOrder;
import dev.halite.sql.select.Select;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Answers a query with groups. Each page computes all groups, and skips those of earlier pages. */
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

  static ResultRows of(
      PartitionReads reads,
      Select.Grouping grouping,
      @Nullable List<@Nullable Object> after,
      long expected) {
    Select select = reads.path().requirements().select();
    List<SortKey> order = orderOf(select, grouping);
    List<Expression> columns = select.expressions();
    // DISTINCT has to see the rows of earlier pages too.
    Output.Rows output =
        select.distinct()
            ? Output.Rows.all(columns, order)
            : new Output.Rows(columns, order, after, Ints.saturatedCast(expected));
    Stream<List<@Nullable Object>> rows = sorted(reads, grouping, output).stream();
    if (select.distinct()) {
      Set<GroupKey> seen = new HashSet<>();
      RowOrder comparator = new RowOrder(order);
      rows =
          rows.filter(row -> seen.add(GroupKey.of(row.subList(order.size(), row.size()))))
              .filter(row -> after == null || comparator.compare(row, after) > 0);
    }
    Iterator<ResultRows.Row> iterator = rows.map(row -> new ResultRows.Row(row, row)).iterator();
    return () -> iterator.hasNext() ? iterator.next() : null;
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

  private static List<List<@Nullable Object>> groups(
      PartitionReads reads, Select.Grouping grouping) {
    GroupMerger merger =
        new GroupMerger(grouping.keys(), grouping.aggregates(), reads.newReservation());
    if (reads.path().fetches()) {
      new RowFetcher(reads).fetchAll(merger.partialOutput(), merger::merge);
    } else {
      reads.scanAll(merger.partialOutput(), merger::merge);
    }
    return merger.rows();
  }
}
