package dev.halite.sql.operators;

import static java.util.Objects.requireNonNull;

import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.limits.Budget;
import dev.halite.plan.expressions.ValueReader;
import dev.halite.plan.partition.Collector;
import dev.halite.plan.partition.GroupMerger;
import dev.halite.sql.optimizer.EagerAggregation;
import dev.halite.sql.relational.PlanNode.Grouping;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Groups rows on the asking node, with the accumulators that partitions use. */
final class GroupingStep implements Step {
  /**
   * Partial groups are merged after this many rows, so that they add little to the memory of the
   * groups.
   */
  private static final int ROWS_PER_ROUND = 1 << 15;

  private final Grouping node;
  private final Step input;
  private final Registers registers;
  private final Execution execution;
  private final RowLayout output;
  private final QueryMemory.Share memory;
  private final QueryMemory.Share roundMemory;
  private @Nullable Consumer<GroupMerger> shortcut;

  GroupingStep(Grouping node, Step input, Registers registers, Execution execution) {
    String remedy = "Narrow the WHERE, group by fewer values, or use APPROX_COUNT_DISTINCT.";
    this.node = node;
    this.input = input;
    this.registers = registers;
    this.execution = execution;
    this.output = registers.layoutOf(node.outputs());
    this.memory = execution.memoryFor(node, remedy);
    this.roundMemory = execution.memoryFor(node, remedy);
    // Subqueries are compiled before any row is read, so that EXPLAIN lists them.
    registers.compile(node.expressions());
  }

  /** Merges the states that {@code joined} gives, and reads the input only if that fails. */
  void prefer(EagerAggregation eager, Step joined) {
    ValueReader[] keys = registers.compile(eager.keys());
    Register state = registers.of(eager.partial().state());
    shortcut =
        merger ->
            joined.run(
                () -> {
                  List<@Nullable Object> row =
                      new ArrayList<>(Arrays.asList(Registers.readAll(keys)));
                  row.addAll((List<?>) requireNonNull(state.value));
                  merger.merge(List.of(row));
                  return true;
                });
  }

  @Override
  public boolean run(BooleanSupplier sink) {
    try {
      for (List<@Nullable Object> group : groups()) {
        execution.countRow();
        output.load(group);
        if (!sink.getAsBoolean()) {
          return false;
        }
      }
      return true;
    } finally {
      memory.release();
      roundMemory.release();
    }
  }

  private List<List<@Nullable Object>> groups() {
    if (shortcut != null) {
      try {
        return merged(shortcut);
      } catch (HaliteException failure) {
        // The partial groups were too many, or an argument failed for a row that the joins would
        // drop.
        if (failure.code() != ErrorCode.LIMIT_EXCEEDED
            && failure.code() != ErrorCode.INVALID_VALUE) {
          throw failure;
        }
        shortcut = null;
        memory.release();
      }
    }
    return merged(this::collect);
  }

  private List<List<@Nullable Object>> merged(Consumer<GroupMerger> feed) {
    GroupMerger merger = new GroupMerger(node.keys(), node.aggregates(), memory.newReservation());
    feed.accept(merger);
    return merger.rows();
  }

  private void collect(GroupMerger merger) {
    Collector[] round = {newRound(merger)};
    long[] rows = {0};
    input.run(
        () -> {
          round[0].collect();
          if (++rows[0] % ROWS_PER_ROUND == 0) {
            endRound(round[0], merger);
            round[0] = newRound(merger);
          }
          return true;
        });
    endRound(round[0], merger);
  }

  private Collector newRound(GroupMerger merger) {
    return Collector.of(
        merger.partialOutput(),
        /* ordered= */ false,
        roundMemory.newReservation(),
        registers,
        Budget.of(execution.request().deadline()));
  }

  private void endRound(Collector round, GroupMerger merger) {
    merger.merge(round.result(0).rows());
    roundMemory.release();
  }
}
