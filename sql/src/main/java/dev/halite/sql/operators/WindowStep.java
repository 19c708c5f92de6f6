package dev.halite.sql.operators;

import dev.halite.config.values.Values;
import dev.halite.plan.expressions.SortKey;
import dev.halite.plan.expressions.ValueReader;
import dev.halite.sql.relational.PlanNode.Window;
import dev.halite.sql.relational.Variables;
import dev.halite.sql.relational.WindowFunction;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Sorts all rows of its input by their window, and computes the functions one partition at a time.
 */
final class WindowStep implements Step {
  private final Window node;
  private final Step input;
  private final RowLayout layout;
  private final RowLayout results;
  private final ValueReader[] readers;
  private final List<SortKey> order = new ArrayList<>();
  private final QueryMemory.Share memory;
  private final QueryMemory.Share resultMemory;
  private final Execution execution;

  /** A kept row has the values of {@code layout}, then those of {@link Window#expressions}. */
  WindowStep(Window node, Step input, RowLayout layout, Registers registers, Execution execution) {
    String remedy =
        "A window holds all of its rows. Narrow the WHERE, group the rows first, or select fewer"
            + " columns.";
    this.node = node;
    this.input = input;
    this.layout = layout;
    this.results =
        registers.layoutOf(
            IntStream.range(0, node.functions().size())
                .mapToObj(i -> Variables.slot(node.source(), i, node.functions().get(i).type()))
                .toList());
    this.readers = registers.compile(node.expressions());
    this.memory = execution.memoryFor(node, remedy);
    this.resultMemory = execution.memoryFor(node, remedy);
    this.execution = execution;
    order.addAll(SortKey.ascending(node.partitionBy()));
    order.addAll(node.order());
    order.addAll(node.peerOrder());
  }

  @Override
  public boolean run(BooleanSupplier sink) {
    List<@Nullable Object[]> rows = new ArrayList<>();
    try {
      input.run(() -> rows.add(currentRow()));
      rows.sort(this::compareWholly);
      int end = 0;
      while (end < rows.size()) {
        int start = end++;
        while (end < rows.size()
            && compare(rows.get(start), rows.get(end), node.partitionBy().size()) == 0) {
          end++;
        }
        if (!give(rows.subList(start, end), sink)) {
          return false;
        }
      }
      return true;
    } finally {
      memory.release();
      resultMemory.release();
    }
  }

  private @Nullable Object[] currentRow() {
    @Nullable Object[] row = layout.capture(readers.length);
    for (int i = 0; i < readers.length; i++) {
      row[layout.width() + i] = readers[i].read();
    }
    memory.keep(row);
    return row;
  }

  /**
   * Rows that tie in all keys are sorted by their other values, so that the results do not depend
   * on how the rows arrived.
   */
  private int compareWholly(@Nullable Object[] left, @Nullable Object[] right) {
    int sign = compare(left, right, order.size());
    for (int i = 0; sign == 0 && i < left.length; i++) {
      sign = Values.compare(left[i], right[i]);
    }
    return sign;
  }

  private int compare(@Nullable Object[] left, @Nullable Object[] right, int keys) {
    execution.budget().spend(keys);
    for (int i = 0; i < keys; i++) {
      int sign = Values.compare(left[layout.width() + i], right[layout.width() + i]);
      if (sign != 0) {
        return order.get(i).descending() ? -sign : sign;
      }
    }
    return 0;
  }

  private boolean give(List<@Nullable Object[]> rows, BooleanSupplier sink) {
    WindowPartition partition =
        new WindowPartition(rows, node.order(), layout.width() + node.partitionBy().size());
    List<@Nullable Object[]> columns = new ArrayList<>();
    int arguments = layout.width() + order.size();
    for (WindowFunction function : node.functions()) {
      columns.add(
          new WindowEvaluator(function, partition, arguments, execution.budget())
              .results(resultMemory));
      arguments += function.expressions().size();
    }
    @Nullable Object[] result = new Object[columns.size()];
    for (int row = 0; row < rows.size(); row++) {
      execution.countRow();
      for (int i = 0; i < result.length; i++) {
        result[i] = columns.get(i)[row];
      }
      layout.restore(rows.get(row));
      results.restore(result);
      if (!sink.getAsBoolean()) {
        return false;
      }
    }
    resultMemory.release();
    return true;
  }
}
