package dev.halite.sql.operators;

import dev.halite.plan.expressions.Expression.Variable;
import dev.halite.plan.expressions.Expressions;
import dev.halite.sql.optimizer.Estimator;
import dev.halite.sql.relational.PlanNode;
import dev.halite.sql.relational.PlanNode.Grouping;
import dev.halite.sql.relational.PlanNode.Join;
import dev.halite.sql.relational.Variables;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** Chooses how a join runs, and compiles it. */
record JoinCompiler(StepCompiler steps, Registers registers, Execution execution) {
  /** A right side of more rows is not held where it could not be taken in batches. */
  private static final double MOST_UNBATCHED_ROWS = 100_000;

  Step compile(Join join, Set<Variable> needed, List<DynamicFilter> filters) {
    Set<Variable> read = StepCompiler.with(needed, join.expressions());
    if (join.isLateral()) {
      Set<Variable> passed = new LinkedHashSet<>(read);
      Variables.walk(join.right(), node -> passed.addAll(Variables.in(node.expressions())));
      return new LateralJoinStep(
          join.kind(),
          steps.compile(join.left(), passed, filters),
          steps.repeating(true).compile(join.right(), read, List.of()),
          steps.layoutOf(read, join.right()),
          registers.compileCondition(join.condition()));
    }
    return hashJoin(join, holdsLeft(join), read, filters);
  }

  private Step hashJoin(
      Join join, boolean holdsLeft, Set<Variable> read, List<DynamicFilter> filters) {
    Supplier<Step> mirrored =
        holdsLeft || join.kind() == Join.Kind.INNER || join.kind() == Join.Kind.FULL
            ? null
            : steps.later(() -> hashJoin(join, true, read, filters));
    PlanNode held = holdsLeft ? join.left() : join.right();
    PlanNode passing = holdsLeft ? join.right() : join.left();
    JoinCondition condition =
        JoinCondition.of(
            Expressions.conjuncts(join.condition()),
            Variables.definedIn(held),
            Variables.definedIn(passing));
    JoinKeys keys = new JoinKeys(condition.equalities(), registers, execution.estimator());
    // A row that a filter from above removes may come back filled with NULLs, which the join above
    // drops.
    List<DynamicFilter> passingFilters = new ArrayList<>(filters);
    passingFilters.addAll(
        HashJoinStep.keepsPassing(join.kind(), holdsLeft) ? List.of() : keys.filters());
    JoinTable table =
        new JoinTable(
            condition,
            steps.layoutOf(read, held),
            registers,
            execution.memoryFor(
                join, "Narrow its tables with WHERE, or select fewer of their columns."));
    return new HashJoinStep(
        join.kind(),
        holdsLeft,
        steps.compile(held, read, filters),
        table,
        keys,
        steps.compile(passing, read, passingFilters),
        steps.layoutOf(read, passing),
        mirrored,
        execution.budget());
  }

  private boolean holdsLeft(Join join) {
    Estimator estimator = execution.estimator();
    if (estimator.isFewByKey(join.left())) {
      return true;
    }
    // Groups cost what their rows do, and the keys of a held left side may spare most of those.
    double right =
        estimator.rows(join.right() instanceof Grouping groups ? groups.input() : join.right());
    return estimator.rows(join.left()) <= right
        || (join.kind() != Join.Kind.INNER
            && join.kind() != Join.Kind.FULL
            && right > MOST_UNBATCHED_ROWS);
  }
}
