package dev.halite.sql.operators;

import dev.halite.config.limits.Budget;
import dev.halite.plan.expressions.ValueReader;
import dev.halite.sql.relational.PlanNode.Join;
import java.util.List;
import java.util.function.BooleanSupplier;

/**
 * Holds the rows of one side, and passes those of the other by them. The held keys become {@link
 * DynamicFilter}s, so the other side looks its rows up wherever its keys and indexes allow. A held
 * side that is too large is taken in batches, with a pass for each, unless each passing row must be
 * decided once.
 */
final class HashJoinStep implements Step {
  private final Join.Kind kind;
  private final boolean holdsLeft;
  private final Side held;
  private final Side passing;
  private final BooleanSupplier residual;
  private final JoinKeys keys;
  private final QueryMemory.Share memory;
  private final JoinTable table;
  private final Budget budget;

  /** An input, the registers that the join needs from it, and its key. */
  record Side(Step rows, RowLayout layout, ValueReader key) {}

  HashJoinStep(
      Join.Kind kind,
      boolean holdsLeft,
      Side held,
      Side passing,
      BooleanSupplier residual,
      JoinKeys keys,
      QueryMemory.Share memory,
      Budget budget) {
    this.kind = kind;
    this.holdsLeft = holdsLeft;
    this.held = held;
    this.passing = passing;
    this.residual = residual;
    this.keys = keys;
    this.memory = memory;
    this.budget = budget;
    this.table = new JoinTable(held.layout(), memory);
  }

  /** Whether a passing row without a match is part of the result. */
  static boolean keepsPassing(Join.Kind kind, boolean holdsLeft) {
    return kind == Join.Kind.FULL
        || (!holdsLeft && (kind == Join.Kind.LEFT || kind == Join.Kind.ANTI));
  }

  @Override
  public boolean run(BooleanSupplier sink) {
    try {
      return held.rows().run(() -> hold(sink)) && pass(sink);
    } finally {
      clear();
    }
  }

  @Override
  public List<String> details() {
    return List.of(
        "Holds the rows of the first input, and matches the second's with them"
            + (holdsLeft || kind == Join.Kind.INNER ? "" : "; the second is the left side"));
  }

  private boolean hold(BooleanSupplier sink) {
    Object key = held.key().read();
    if (key == null && !keepsHeld()) {
      return true;
    } else if (key != null && table.find(key) == null) {
      keys.addCurrent();
    }
    JoinTable.Entry entry = table.add(key);
    if (!memory.isLarge() || !(kind == Join.Kind.INNER || (holdsLeft && kind != Join.Kind.FULL))) {
      return true;
    }
    boolean more = pass(sink);
    clear();
    held.layout().restore(entry.row);
    return more;
  }

  private boolean pass(BooleanSupplier sink) {
    if (table.entries().isEmpty() && !keepsPassing(kind, holdsLeft)) {
      return true;
    } else if (!passing.rows().run(() -> match(sink))) {
      return false;
    } else if (!keepsHeld() && !(holdsLeft && kind == Join.Kind.SEMI)) {
      return true;
    }
    passing.layout().clear();
    for (JoinTable.Entry entry : table.entries()) {
      budget.spend(Execution.ROW_STEPS);
      held.layout().restore(entry.row);
      if (entry.matched == (kind == Join.Kind.SEMI) && !sink.getAsBoolean()) {
        return false;
      }
    }
    return true;
  }

  private boolean match(BooleanSupplier sink) {
    boolean tests = kind == Join.Kind.SEMI || kind == Join.Kind.ANTI;
    boolean matched = false;
    for (JoinTable.Entry entry = table.find(passing.key().read());
        entry != null;
        entry = entry.following()) {
      budget.spend(Execution.ROW_STEPS);
      if (tests && holdsLeft && entry.matched) {
        continue;
      }
      held.layout().restore(entry.row);
      if (residual.getAsBoolean()) {
        entry.matched = true;
        matched = true;
        if (tests && !holdsLeft) {
          return kind == Join.Kind.ANTI || sink.getAsBoolean();
        } else if (!tests && !sink.getAsBoolean()) {
          return false;
        }
      }
    }
    if (matched || !keepsPassing(kind, holdsLeft)) {
      return true;
    }
    held.layout().clear();
    return sink.getAsBoolean();
  }

  /** Whether a held row without a match is part of the result. */
  private boolean keepsHeld() {
    return keepsPassing(kind, !holdsLeft);
  }

  private void clear() {
    table.clear();
    keys.clear();
  }
}
