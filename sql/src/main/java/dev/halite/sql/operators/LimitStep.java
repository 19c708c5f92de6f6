package dev.halite.sql.operators;

import com.google.common.math.LongMath;
import com.google.common.primitives.Ints;
import dev.halite.config.limits.Budget;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Variable;
import dev.halite.plan.expressions.SortKey;
import dev.halite.plan.partition.Collector;
import dev.halite.plan.partition.Output;
import dev.halite.sql.relational.PlanNode.Limit;
import dev.halite.sql.relational.TieBreaks;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Gives a range of its input's rows. With an order, it keeps only as many rows as that range ends
 * after.
 */
final class LimitStep implements Step {
  private final Limit node;
  private final Step input;
  private final Registers registers;
  private final Execution execution;
  private final RowLayout layout;
  private final Output.Rows output;
  private final QueryMemory.Share memory;

  /** {@code columns} are the variables that are read above it. */
  LimitStep(
      Limit node, Step input, List<Variable> columns, Registers registers, Execution execution) {
    this.node = node;
    this.input = input;
    this.registers = registers;
    this.execution = execution;
    this.layout = registers.layoutOf(columns);
    List<SortKey> order = TieBreaks.after(node.order(), node.input());
    this.output =
        new Output.Rows(
            List.copyOf(columns),
            order,
            null,
            Ints.saturatedCast(LongMath.saturatedAdd(node.limit(), node.offset())));
    this.memory =
        execution.memoryFor(
            node, "Lower its LIMIT or OFFSET, leave out its ORDER BY, or select fewer columns.");
    registers.compile(node.expressions());
  }

  @Override
  public boolean run(BooleanSupplier sink) {
    if (node.limit() == 0) {
      return true;
    }
    long[] seen = {0};
    boolean[] more = {true};
    BooleanSupplier range =
        () ->
            ++seen[0] <= node.offset()
                || ((more[0] = sink.getAsBoolean()) && seen[0] - node.offset() < node.limit());
    if (node.order().isEmpty()) {
      input.run(range);
    } else {
      runSorted(range);
    }
    return more[0];
  }

  /** What the step reads from its input to choose the rows. */
  static List<Expression> expressionsOf(Limit node) {
    return node.order().isEmpty()
        ? List.of()
        : SortKey.expressionsOf(TieBreaks.after(node.order(), node.input()));
  }

  private void runSorted(BooleanSupplier sink) {
    try {
      Collector first =
          Collector.of(
              output,
              /* ordered= */ false,
              memory.newReservation(),
              registers,
              Budget.of(execution.request().deadline()));
      input.run(first::collect);
      for (List<@Nullable Object> row : first.result(0).rows()) {
        execution.countRow();
        layout.load(row.subList(output.order().size(), row.size()));
        if (!sink.getAsBoolean()) {
          return;
        }
      }
    } finally {
      memory.release();
    }
  }
}
