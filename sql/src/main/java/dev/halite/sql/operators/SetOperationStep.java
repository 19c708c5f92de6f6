package dev.halite.sql.operators;

import dev.halite.plan.expressions.ValueReader;
import dev.halite.plan.partition.GroupKey;
import dev.halite.plan.partition.SizeEstimator;
import dev.halite.sql.relational.PlanNode.SetOperation;
import dev.halite.sql.tree.Query.SetOperator;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Combines queries by counting their rows. The terms after the last that needs counts pass straight
 * through.
 */
final class SetOperationStep implements Step {
  private final List<Input> inputs;
  private final RowLayout output;
  private final Register termNumber;
  private final QueryMemory.Share memory;
  private final Execution execution;

  /** A compiled term, with the readers of the columns that are needed. */
  record Input(SetOperation.Term term, Step rows, ValueReader[] columns) {}

  /** How often a row is in the result so far, and in the current term. */
  private static final class Count {
    final @Nullable Object[] row;
    long kept;
    long seen;

    Count(@Nullable Object[] row) {
      this.row = row;
    }
  }

  SetOperationStep(
      List<Input> inputs,
      RowLayout output,
      Register termNumber,
      QueryMemory.Share memory,
      Execution execution) {
    this.inputs = inputs;
    this.output = output;
    this.termNumber = termNumber;
    this.memory = memory;
    this.execution = execution;
  }

  @Override
  public boolean run(BooleanSupplier sink) {
    int counted = inputs.size();
    while (counted > 0 && inputs.get(counted - 1).term().appends()) {
      counted--;
    }
    termNumber.value = 0L;
    boolean more = runCounted(inputs.subList(0, counted), sink);
    for (int i = counted; i < inputs.size() && more; i++) {
      Input input = inputs.get(i);
      Long number = (long) i;
      more =
          input
              .rows()
              .run(
                  () -> {
                    output.restore(Registers.readAll(input.columns()));
                    termNumber.value = number;
                    return sink.getAsBoolean();
                  });
    }
    return more;
  }

  private boolean runCounted(List<Input> terms, BooleanSupplier sink) {
    Map<GroupKey, Count> counts = new LinkedHashMap<>();
    try {
      terms.forEach(term -> combine(counts, term));
      for (Count count : counts.values()) {
        for (long i = 0; i < count.kept; i++) {
          execution.countRow();
          output.restore(count.row);
          if (!sink.getAsBoolean()) {
            return false;
          }
        }
      }
      return true;
    } finally {
      memory.release();
    }
  }

  private void combine(Map<GroupKey, Count> counts, Input input) {
    SetOperation.Term term = input.term();
    input
        .rows()
        .run(
            () -> {
              @Nullable Object[] row = Registers.readAll(input.columns());
              GroupKey key = GroupKey.of(Arrays.asList(row));
              Count count =
                  term.operator() == SetOperator.UNION
                      ? counts.computeIfAbsent(key, added -> newCount(row))
                      : counts.get(key);
              if (count != null) {
                count.seen++;
              }
              return true;
            });
    for (Count count : counts.values()) {
      execution.countRow();
      long before = term.all() ? count.kept : Math.min(1, count.kept);
      long after =
          switch (term.operator()) {
            case UNION -> before + count.seen;
            case INTERSECT -> Math.min(before, count.seen);
            case EXCEPT -> Math.max(0, before - count.seen);
          };
      count.kept = term.all() ? after : Math.min(1, after);
      count.seen = 0;
    }
  }

  private Count newCount(@Nullable Object[] row) {
    memory.keep(row);
    memory.grow(2L * SizeEstimator.SET_ENTRY);
    return new Count(row);
  }
}
