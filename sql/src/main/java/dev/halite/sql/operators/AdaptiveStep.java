package dev.halite.sql.operators;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.DoubleSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Asks a table's partitions for each outer row, until that has cost more than reading the table
 * once. From then on it answers from the table's rows in memory, if they fit.
 */
final class AdaptiveStep implements Step {
  /** The cost of asking the partitions, in rows. */
  private static final long REQUEST_COST = 100;

  /** No table's size is asked for until the runs have cost this much. */
  private static final long LEAST_COST = 1_000;

  /** What it costs to move a row here, against examining it in its partition. */
  private static final long LOAD_COST = 3;

  /** How many rows can be tested here in the time that a partition takes to examine one. */
  private static final long LOCAL_SPEED = 10;

  private final TableStep direct;
  private final HeldTable held;
  private final Step local;
  private final boolean findsRows;
  private final DoubleSupplier tableRows;
  private @Nullable Step chosen;

  /**
   * {@code local} gives the same rows as {@code direct}, from {@code held}. Unless it {@code
   * findsRows}, each of its runs goes through all of them.
   */
  AdaptiveStep(
      TableStep direct, HeldTable held, Step local, boolean findsRows, DoubleSupplier tableRows) {
    this.findsRows = findsRows;
    this.direct = direct;
    this.held = held;
    this.local = local;
    this.tableRows = tableRows;
  }

  @Override
  public boolean run(BooleanSupplier sink) {
    long cost = direct.reads().rowsRead() + REQUEST_COST * direct.reads().runs();
    if (chosen == null
        && cost > LEAST_COST
        && cost > LOAD_COST * tableRows.getAsDouble()
        && (findsRows || cost * LOCAL_SPEED > direct.reads().runs() * tableRows.getAsDouble())) {
      chosen = held.load() ? local : direct;
    }
    return (chosen == null ? direct : chosen).run(sink);
  }

  @Override
  public List<String> details() {
    List<String> lines = new ArrayList<>(direct.details());
    if (local.equals(chosen)) {
      lines.add(
          "After "
              + direct.reads().runs()
              + " runs, the table was read once more and held for the rest");
    }
    return lines;
  }
}
