package dev.halite.plan.partition;

import dev.halite.config.limits.Budget;
import dev.halite.plan.expressions.Evaluator;
import dev.halite.plan.expressions.Inputs;
import dev.halite.plan.expressions.ValueReader;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Aggregates rows into the partial aggregates of their groups. */
final class GroupCollector implements Collector {

  private final ValueReader[] keyReaders;
  private final ValueReader[] arguments;
  private final @Nullable Object[] key;
  private final GroupTable groups;
  private final Budget budget;
  private final boolean countsOnly;

  GroupCollector(
      Output.Groups output, MemoryReservation reservation, Inputs inputs, Budget budget) {
    this.budget = budget;
    keyReaders =
        output.keys().stream()
            .map(expression -> Evaluator.compile(expression, inputs, budget))
            .toArray(ValueReader[]::new);
    arguments =
        output.aggregates().stream()
            .map(
                aggregate ->
                    Accumulator.inputOf(
                        aggregate,
                        aggregate.expressions().stream()
                            .map(expression -> Evaluator.compile(expression, inputs, budget))
                            .toList()))
            .toArray(ValueReader[]::new);
    key = new Object[keyReaders.length];
    groups = new GroupTable(key.length, output.aggregates(), reservation);
    countsOnly =
        key.length == 0
            && output.aggregates().stream().allMatch(aggregate -> aggregate.argument() == null);
  }

  @Override
  public Budget budget() {
    return budget;
  }

  @Override
  public boolean collect() {
    for (int i = 0; i < key.length; i++) {
      key[i] = keyReaders[i].read();
    }
    Accumulator[] accumulators = groups.groupOf(key);
    long growth = 0;
    for (int i = 0; i < arguments.length; i++) {
      Object value = arguments[i].read();
      if (value != null) {
        growth += accumulators[i].add(value);
      }
    }
    groups.charge(growth);
    budget.releaseTo(0);
    return true;
  }

  @Override
  public boolean countsOnly() {
    return countsOnly;
  }

  @Override
  public void collectCount(long rows) {
    if (!countsOnly) {
      throw new IllegalStateException("This output reads its rows.");
    }
    for (Accumulator count : groups.groupOf(key)) {
      ((Accumulator.Count) count).addRows(rows);
    }
  }

  @Override
  public void collectPartial(List<@Nullable Object> partial) {
    Iterator<@Nullable Object> state = partial.iterator();
    for (int i = 0; i < key.length; i++) {
      key[i] = state.next();
    }
    long growth = 0;
    for (Accumulator accumulator : groups.groupOf(key)) {
      growth += accumulator.merge(state);
    }
    groups.charge(growth);
  }

  @Override
  public PartitionResult result(long rowsRead) {
    budget.releaseAll();
    return new PartitionResult(groups.partialRows(), List.of(), rowsRead);
  }
}
