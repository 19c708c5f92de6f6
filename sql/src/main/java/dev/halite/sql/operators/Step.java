package dev.halite.sql.operators;

import java.util.List;
import java.util.function.BooleanSupplier;

/** A compiled node of a plan. It can run many times, but not within itself. */
@FunctionalInterface
interface Step {
  /**
   * Calls {@code sink} for each row, with the row's values in the registers. Whatever changes those
   * registers must restore them before it returns true.
   *
   * @return false if the sink asked to stop, by returning false
   */
  boolean run(BooleanSupplier sink);

  /** What EXPLAIN says under the step's name. */
  default List<String> details() {
    return List.of();
  }
}
