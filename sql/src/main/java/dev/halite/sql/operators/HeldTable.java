package dev.halite.sql.operators;

import dev.halite.config.limits.Budget;
import java.util.function.BooleanSupplier;

/**
 * The rows of a table in memory, of which each run gives those that match the current outer row.
 */
record HeldTable(Step rows, JoinTable table, Budget budget) implements Step {
  /** Reads the rows, and returns whether they fit. */
  boolean load() {
    boolean fits =
        rows.run(
            () -> {
              table.add();
              return !table.isLarge();
            });
    if (!fits) {
      table.clear();
    }
    return fits;
  }

  @Override
  public boolean run(BooleanSupplier sink) {
    for (JoinTable.Entry entry : table.candidates()) {
      budget.spend(Execution.ROW_STEPS);
      if (table.matches(entry) && !sink.getAsBoolean()) {
        return false;
      }
    }
    return true;
  }
}
