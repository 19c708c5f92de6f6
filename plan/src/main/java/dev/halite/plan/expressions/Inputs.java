package dev.halite.plan.expressions;

/** Where a compiled expression gets its inputs: a scan that moves from row to row. */
@FunctionalInterface
public interface Inputs {
  /**
   * Called once for each input, before the scan starts. The reader gives the current row's value.
   */
  ValueReader readerOf(Expression.Input input);
}
