package dev.halite.sql.operators;

import dev.halite.config.limits.Budget;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A step that gives the same rows at each run. From the second run on they come from memory, if
 * they fit.
 */
final class SpoolStep implements Step {
  private final Step input;
  private final RowLayout layout;
  private final QueryMemory.Share memory;
  private final Budget budget;
  private long runs;
  private @Nullable List<@Nullable Object[]> rows;

  SpoolStep(Step input, RowLayout layout, QueryMemory.Share memory, Budget budget) {
    this.input = input;
    this.layout = layout;
    this.memory = memory;
    this.budget = budget;
  }

  @Override
  public boolean run(BooleanSupplier sink) {
    if (++runs == 2) {
      load();
    }
    if (rows == null) {
      return input.run(sink);
    }
    for (@Nullable Object[] row : rows) {
      budget.spend(Execution.ROW_STEPS);
      layout.restore(row);
      if (!sink.getAsBoolean()) {
        return false;
      }
    }
    return true;
  }

  private void load() {
    List<@Nullable Object[]> kept = new ArrayList<>();
    boolean fits =
        input.run(
            () -> {
              @Nullable Object[] row = layout.capture(0);
              kept.add(row);
              memory.keep(row);
              return !memory.isLarge();
            });
    if (fits) {
      rows = kept;
    } else {
      memory.release();
    }
  }
}
