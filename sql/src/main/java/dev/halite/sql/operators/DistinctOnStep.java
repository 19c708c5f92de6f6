package dev.halite.sql.operators;

import dev.halite.plan.expressions.SortKey;
import dev.halite.plan.expressions.ValueReader;
import dev.halite.plan.partition.GroupKey;
import dev.halite.plan.partition.RowOrder;
import dev.halite.plan.partition.SizeEstimator;
import dev.halite.sql.relational.PlanNode.DistinctOn;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Keeps the first row, in an order, for each value of some keys. */
final class DistinctOnStep implements Step {
  private final Step input;
  private final RowLayout layout;
  private final ValueReader[] keys;
  private final ValueReader[] sortKeys;
  private final RowOrder order;
  private final QueryMemory.Share memory;
  private final Execution execution;

  private record Kept(List<@Nullable Object> sortKeys, @Nullable Object[] row) {
    long bytes() {
      return SizeEstimator.SET_ENTRY
          + SizeEstimator.ofRow(sortKeys)
          + SizeEstimator.ofRow(Arrays.asList(row));
    }
  }

  DistinctOnStep(
      DistinctOn node, Step input, RowLayout layout, Registers registers, Execution execution) {
    this.input = input;
    this.layout = layout;
    this.keys = registers.compile(node.keys());
    this.sortKeys = registers.compile(SortKey.expressionsOf(node.order()));
    this.order = new RowOrder(node.order());
    this.memory = execution.memoryFor(node, "Narrow the WHERE, or select fewer columns.");
    this.execution = execution;
  }

  @Override
  public boolean run(BooleanSupplier sink) {
    Map<GroupKey, Kept> firsts = new LinkedHashMap<>();
    try {
      input.run(() -> offer(firsts));
      for (Kept kept : firsts.values()) {
        execution.countRow();
        layout.restore(kept.row());
        if (!sink.getAsBoolean()) {
          return false;
        }
      }
      return true;
    } finally {
      memory.release();
    }
  }

  private boolean offer(Map<GroupKey, Kept> firsts) {
    GroupKey key = GroupKey.of(Arrays.asList(Registers.readAll(keys)));
    List<@Nullable Object> position = Arrays.asList(Registers.readAll(sortKeys));
    Kept before = firsts.get(key);
    if (before == null || order.compare(position, before.sortKeys()) < 0) {
      Kept kept = new Kept(position, layout.capture(0));
      firsts.put(key, kept);
      memory.grow(kept.bytes() - (before == null ? 0 : before.bytes()));
    }
    return true;
  }
}
