package dev.halite.plan.partition;

import dev.halite.config.limits.Budget;
import dev.halite.plan.expressions.Evaluator;
import dev.halite.plan.expressions.Inputs;
import dev.halite.plan.expressions.ValueReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the first rows of an order. A row's values are read from left to right, and only as far as
 * it takes to rule the row out.
 */
final class RowCollector implements Collector {
  private final Output.Rows output;
  private final RowOrder order;
  private final int keys;
  private final int presortedKeys;
  private final MemoryReservation holding;
  private final Budget budget;
  private final ValueReader[] readers;
  private final @Nullable Object[] current;
  private int valuesRead;

  /** The rows until the output is full, which for most queries is all along. */
  private final List<List<@Nullable Object>> rows = new ArrayList<>();

  /** The rows from then on, the last in front. */
  private @Nullable PriorityQueue<List<@Nullable Object>> contenders;

  private long bytes;
  private boolean full;

  RowCollector(
      Output.Rows output,
      boolean orderedScan,
      MemoryReservation holding,
      Inputs inputs,
      Budget budget) {
    this.budget = budget;
    this.output = output;
    this.order = new RowOrder(output.order());
    this.keys = output.order().size();
    this.presortedKeys = orderedScan ? keys - output.tieBreakers() : 0;
    this.holding = holding;
    this.readers = new ValueReader[keys + output.columns().size()];
    for (int i = 0; i < readers.length; i++) {
      readers[i] =
          Evaluator.compile(
              i < keys ? output.order().get(i).expression() : output.columns().get(i - keys),
              inputs,
              budget);
    }
    this.current = new Object[readers.length];
    this.full = output.limit() == 0;
  }

  @Override
  public Budget budget() {
    return budget;
  }

  @Override
  public boolean collect() {
    boolean goesOn = consider();
    budget.releaseTo(0);
    return goesOn;
  }

  private boolean consider() {
    if (isFinal()) {
      return false;
    }
    valuesRead = 0;
    if (contenders != null) {
      int position = compareTo(contenders.element());
      if (position >= 0) {
        return position == 0 || position > presortedKeys;
      }
    }
    if (output.after() != null && compareTo(output.after()) <= 0) {
      return true;
    }
    keep();
    return !isFinal();
  }

  @Override
  public boolean isFull() {
    return full;
  }

  @Override
  public @Nullable Object threshold() {
    if (contenders != null) {
      return contenders.element().get(0);
    }
    return keys == 0 || rows.isEmpty() ? null : rows.get(rows.size() - 1).get(0);
  }

  @Override
  public boolean mayKeep(@Nullable Object firstSortKey) {
    return !full || (!isFinal() && order.compareKey(0, firstSortKey, threshold()) <= 0);
  }

  @Override
  public PartitionResult result(long rowsRead) {
    budget.releaseAll();
    if (contenders != null) {
      rows.addAll(contenders);
    }
    if (presortedKeys < keys) {
      rows.sort(order);
    }
    return new PartitionResult(rows, List.of(), rowsRead);
  }

  private boolean isFinal() {
    return full && contenders == null;
  }

  /**
   * Where the current row stands against another: negative before it, zero level with it, and
   * otherwise the number of keys that it took to tell.
   */
  private int compareTo(List<@Nullable Object> other) {
    for (int key = 0; key < keys; key++) {
      if (key == valuesRead) {
        current[valuesRead++] = readers[key].read();
      }
      int result = order.compareKey(key, current[key], other.get(key));
      if (result != 0) {
        return result < 0 ? -1 : key + 1;
      }
    }
    return 0;
  }

  private void keep() {
    for (int i = valuesRead; i < readers.length; i++) {
      current[i] = readers[i].read();
    }
    List<@Nullable Object> row = Arrays.asList(current.clone());
    bytes += SizeEstimator.ofRow(row);
    if (contenders != null) {
      contenders.add(row);
      dropSurplus(contenders);
    } else {
      rows.add(row);
      full = output.isFilledBy(rows.size(), bytes);
      if (full && presortedKeys < keys) {
        contenders = new PriorityQueue<>(rows.size() + 1, order.reversed());
        contenders.addAll(rows);
        rows.clear();
      }
    }
    holding.holdRows(bytes);
  }

  /** Leaves the output full, since rows after its last one have already been turned away. */
  private void dropSurplus(PriorityQueue<List<@Nullable Object>> heap) {
    if (heap.size() > output.limit()) {
      bytes -= SizeEstimator.ofRow(heap.remove());
    }
    while (bytes > output.enoughBytes()
        && bytes - SizeEstimator.ofRow(heap.element()) >= output.enoughBytes()) {
      bytes -= SizeEstimator.ofRow(heap.remove());
    }
  }
}
