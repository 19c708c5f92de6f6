package dev.halite.sql.operators;

import dev.halite.config.errors.SqlState;
import dev.halite.config.limits.Budget;
import dev.halite.plan.expressions.Expression.Subquery;
import dev.halite.plan.expressions.ValueReader;
import dev.halite.plan.partition.SizeEstimator;
import dev.halite.sql.relational.SubqueryPlan;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Runs a subquery that could not become a join, and remembers its result for each value of its
 * parameters.
 */
final class SubqueryRunner {
  private final SubqueryPlan plan;
  private final Step rows;
  private final RowLayout parameters;
  private final ValueReader[] columns;
  private final QueryMemory.Share memory;
  private final Budget budget;
  private final Map<List<@Nullable Object>, Function<@Nullable Object[], @Nullable Object>>
      results = new HashMap<>();

  SubqueryRunner(
      SubqueryPlan plan,
      Step rows,
      RowLayout parameters,
      ValueReader[] columns,
      QueryMemory.Share memory,
      Budget budget) {
    this.budget = budget;
    this.plan = plan;
    this.rows = rows;
    this.parameters = parameters;
    this.columns = columns;
    this.memory = memory;
  }

  /** A reader of the result for the current row of the enclosing query. */
  ValueReader readerOf(Subquery call, Registers enclosing) {
    ValueReader[] operands = enclosing.compile(plan.operandsOf(call));
    ValueReader[] arguments = enclosing.compile(plan.parametersOf(call));
    return () -> resultFor(Registers.readAll(arguments)).apply(Registers.readAll(operands));
  }

  /** The result, as a function of the operands of the comparison. */
  private Function<@Nullable Object[], @Nullable Object> resultFor(@Nullable Object[] arguments) {
    List<@Nullable Object> key = Arrays.asList(arguments);
    Function<@Nullable Object[], @Nullable Object> result = results.get(key);
    if (result == null) {
      if (memory.isLarge()) {
        results.clear();
        memory.release();
      }
      parameters.restore(arguments);
      result = run();
      results.put(key, result);
      memory.grow(SizeEstimator.SET_ENTRY + SizeEstimator.ofRow(key));
    }
    return result;
  }

  private Function<@Nullable Object[], @Nullable Object> run() {
    if (plan.kind() == SubqueryPlan.Kind.ANY) {
      ComparedRows compared = new ComparedRows(plan.comparison(), memory, budget);
      rows.run(
          () -> {
            compared.add(Registers.readAll(columns));
            return true;
          });
      return compared::anyMatches;
    }
    Object value =
        plan.kind() == SubqueryPlan.Kind.EXISTS ? (Object) !rows.run(() -> false) : onlyValue();
    memory.grow(SizeEstimator.of(value));
    return operands -> value;
  }

  private @Nullable Object onlyValue() {
    List<@Nullable Object> values = new ArrayList<>(2);
    if (!rows.run(() -> values.add(columns[0].read()) && values.size() < 2)) {
      throw SqlState.CARDINALITY_VIOLATION.error(
          "A subquery that stands for one value has more than one row. Narrow it, add LIMIT 1 or an"
              + " aggregate, or use IN.");
    }
    return values.isEmpty() ? null : values.get(0);
  }
}
