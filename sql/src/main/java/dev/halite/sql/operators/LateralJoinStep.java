package dev.halite.sql.operators;

import dev.halite.sql.relational.PlanNode.Join;
import java.util.List;
import java.util.function.BooleanSupplier;

/** Runs its right side again for each row of its left. */
record LateralJoinStep(
    Join.Kind kind, Step left, Step right, RowLayout rightRow, BooleanSupplier condition)
    implements Step {
  @Override
  public boolean run(BooleanSupplier sink) {
    return left.run(() -> extend(sink));
  }

  @Override
  public List<String> details() {
    return List.of("Runs the second input for each row of the first");
  }

  private boolean extend(BooleanSupplier sink) {
    if (kind == Join.Kind.SEMI || kind == Join.Kind.ANTI) {
      boolean none = right.run(() -> !condition.getAsBoolean());
      return none != (kind == Join.Kind.ANTI) || sink.getAsBoolean();
    }
    boolean[] matched = {false};
    boolean more =
        right.run(
            () -> {
              if (!condition.getAsBoolean()) {
                return true;
              }
              matched[0] = true;
              return sink.getAsBoolean();
            });
    if (matched[0] || kind == Join.Kind.INNER) {
      return more;
    }
    rightRow.clear();
    return sink.getAsBoolean();
  }
}
