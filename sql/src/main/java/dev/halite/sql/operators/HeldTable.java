package dev.halite.sql.operators;

import dev.halite.config.limits.Budget;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.ValueReader;
import dev.halite.sql.relational.Equality;
import java.util.List;
import java.util.function.BooleanSupplier;

/**
 * The rows of a table in memory, of which each run gives those that match the current outer row.
 */
final class HeldTable implements Step {
  private final Step rows;
  private final RowLayout layout;
  private final ValueReader ownKey;
  private final ValueReader outerKey;
  private final BooleanSupplier residual;
  private final QueryMemory.Share memory;
  private final JoinTable table;
  private final Budget budget;

  /** Each equality has the table on its left. */
  HeldTable(
      Step rows,
      RowLayout layout,
      List<Equality> equalities,
      Expression residual,
      Registers registers,
      QueryMemory.Share memory,
      Execution execution) {
    this.rows = rows;
    this.layout = layout;
    this.ownKey = JoinTable.keyOf(equalities, Equality::left, registers);
    this.outerKey = JoinTable.keyOf(equalities, Equality::right, registers);
    this.residual = registers.compileCondition(residual);
    this.memory = memory;
    this.table = new JoinTable(layout, memory);
    this.budget = execution.budget();
  }

  /** Reads the rows, and returns whether they fit. */
  boolean load() {
    boolean fits =
        rows.run(
            () -> {
              table.add(ownKey.read());
              return !memory.isLarge();
            });
    if (!fits) {
      table.clear();
    }
    return fits;
  }

  @Override
  public boolean run(BooleanSupplier sink) {
    for (JoinTable.Entry entry = table.find(outerKey.read());
        entry != null;
        entry = entry.following()) {
      budget.spend(Execution.ROW_STEPS);
      layout.restore(entry.row);
      if (residual.getAsBoolean() && !sink.getAsBoolean()) {
        return false;
      }
    }
    return true;
  }
}
