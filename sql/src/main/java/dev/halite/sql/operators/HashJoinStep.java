package dev.halite.sql.operators;

import dev.halite.config.limits.Budget;
import dev.halite.sql.relational.PlanNode.Join;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Holds the rows of one side, and passes those of the other by them. The held keys become {@link
 * DynamicFilter}s, so the other side looks its rows up wherever its keys and indexes allow. A held
 * side that is too large is taken in batches, with a pass for each, unless each passing row must be
 * decided once.
 *
 * @param passingRow the registers that the join needs from the passing side
 * @param mirrored the same join with the other side held, for when this one is too large and cannot
 *     be taken in batches
 */
record HashJoinStep(
    Join.Kind kind,
    boolean holdsLeft,
    Step held,
    JoinTable table,
    JoinKeys keys,
    Step passing,
    RowLayout passingRow,
    @Nullable Supplier<Step> mirrored,
    Budget budget)
    implements Step {
  /** Whether a passing row without a match is part of the result. */
  static boolean keepsPassing(Join.Kind kind, boolean holdsLeft) {
    return kind == Join.Kind.FULL
        || (!holdsLeft && (kind == Join.Kind.LEFT || kind == Join.Kind.ANTI));
  }

  @Override
  public boolean run(BooleanSupplier sink) {
    try {
      if (held.run(() -> hold(sink))) {
        return pass(sink);
      }
      clear();
      return mirrored != null && mirrored.get().run(sink);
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
    if (table.add()) {
      keys.addCurrent();
    }
    if (!table.isLarge() || !(kind == Join.Kind.INNER || (holdsLeft && kind != Join.Kind.FULL))) {
      return mirrored == null || !table.isLarge();
    }
    @Nullable Object[] current = table.layout().capture(0);
    boolean more = pass(sink);
    clear();
    table.layout().restore(current);
    return more;
  }

  private boolean pass(BooleanSupplier sink) {
    if (table.entries().isEmpty() && !keepsPassing(kind, holdsLeft)) {
      return true;
    }
    boolean onlyMarks = holdsLeft && (kind == Join.Kind.SEMI || kind == Join.Kind.ANTI);
    if (!passing.run(onlyMarks ? this::mark : () -> match(sink))) {
      return false;
    }
    return !(onlyMarks || keepsPassing(kind, !holdsLeft)) || giveHeld(kind == Join.Kind.SEMI, sink);
  }

  private boolean match(BooleanSupplier sink) {
    boolean matched = false;
    for (JoinTable.Entry entry : table.candidates()) {
      budget.spend(Execution.ROW_STEPS);
      if (table.matches(entry)) {
        entry.matched = true;
        matched = true;
        if (kind == Join.Kind.SEMI || kind == Join.Kind.ANTI) {
          return kind == Join.Kind.ANTI || sink.getAsBoolean();
        } else if (!sink.getAsBoolean()) {
          return false;
        }
      }
    }
    if (matched || !keepsPassing(kind, holdsLeft)) {
      return true;
    }
    table.layout().clear();
    return sink.getAsBoolean();
  }

  /** One match decides a held row, so later passing rows need not meet it again. */
  private boolean mark() {
    List<JoinTable.Entry> candidates = table.candidates();
    if (!candidates.isEmpty()) {
      candidates.removeIf(
          entry -> {
            budget.spend(Execution.ROW_STEPS);
            entry.matched = entry.matched || table.matches(entry);
            return entry.matched;
          });
    }
    return true;
  }

  private boolean giveHeld(boolean matched, BooleanSupplier sink) {
    passingRow.clear();
    for (JoinTable.Entry entry : table.entries()) {
      budget.spend(Execution.ROW_STEPS);
      table.layout().restore(entry.row);
      if (entry.matched == matched && !sink.getAsBoolean()) {
        return false;
      }
    }
    return true;
  }

  private void clear() {
    table.clear();
    keys.clear();
  }
}
