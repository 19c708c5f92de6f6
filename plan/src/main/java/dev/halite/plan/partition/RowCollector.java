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
  private final MemoryReservation reservation;
  private final Budget budget;
  private final ValueReader[] readers;
  private final @Nullable Object[] current;
  private int valuesRead;

  /** Holds the rows until the output is full, which for most queries never happens. */
  private final List<List<@Nullable Object>> rows = new ArrayList<>();

  /** Holds the rows once the output is full, with the last in sort order on top. */
  private @Nullable PriorityQueue<List<@Nullable Object>> topRows;

  private long bytes;
  private boolean full;

  RowCollector(
      Output.Rows output,
      boolean orderedScan,
      MemoryReservation reservation,
      Inputs inputs,
      Budget budget) {
    this.budget = budget;
    this.output = output;
    this.order = new RowOrder(output.order());
    this.keys = output.order().size();
    this.presortedKeys = orderedScan ? keys - output.tieBreakers() : 0;
    this.reservation = reservation;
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
    boolean continues = consider();
    budget.releaseTo(0);
    return continues;
  }

  private boolean consider() {
    if (isFinal()) {
      return false;
    }
    valuesRead = 0;
    if (topRows != null) {
      int position = compareTo(topRows.element());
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
    if (topRows != null) {
      return topRows.element().get(0);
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
    if (topRows != null) {
      rows.addAll(topRows);
    }
    if (presortedKeys < keys) {
      rows.sort(order);
    }
    return new PartitionResult(rows, List.of(), rowsRead);
  }

  private boolean isFinal() {
    return full && topRows == null;
  }

  /**
   * Compares the current row with another. Returns a negative number if it sorts first, 0 if they
   * tie, and otherwise the number of keys up to the first that differs.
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
    if (topRows != null) {
      topRows.add(row);
      dropSurplus(topRows);
    } else {
      rows.add(row);
      full = output.isFilledBy(rows.size(), bytes);
      if (full && presortedKeys < keys) {
        topRows = new PriorityQueue<>(rows.size() + 1, order.reversed());
        topRows.addAll(rows);
        rows.clear();
      }
    }
    reservation.holdRows(bytes);
  }

  /** Drops surplus rows but keeps the output full, as later rows have already been discarded. */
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
