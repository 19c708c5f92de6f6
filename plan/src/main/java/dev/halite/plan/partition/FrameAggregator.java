package dev.halite.plan.partition;

import com.google.common.base.Preconditions;
import dev.halite.config.limits.Budget;
import dev.halite.plan.expressions.Aggregate;
import dev.halite.plan.expressions.Metering;
import dev.halite.plan.expressions.ValueReader;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Computes an aggregate over successive frames of a window.
 *
 * <p>A frame is split in two. Its later rows are in one accumulator, which grows with the frame.
 * For each of its earlier rows, the state of the rows from there to the split is kept, so that a
 * row leaves the frame without being subtracted. When the earlier rows are used up, the split moves
 * to the end of the frame. An aggregate whose state grows with its rows has no earlier part, and is
 * computed again whenever the start of the frame moves.
 */
public final class FrameAggregator {
  private static final long STEPS_FOR_A_ROW = 16;

  /** State up to this size is not claimed, so small windows do not touch the budget's memory. */
  private static final long UNCLAIMED_BYTES = 16 << 10;

  private final Aggregate aggregate;
  private final List<@Nullable Object[]> rows;
  private final Budget budget;
  private final ValueReader input;

  /** Element {@code i} is the state of the {@code i + 1} rows before the split. */
  private final List<List<@Nullable Object>> earlier = new ArrayList<>();

  private Accumulator later;
  private @Nullable Object[] row = {};
  private int start;
  private int split;
  private int end;
  private @Nullable Object result;
  private long bytes;
  private long coveredBytes = UNCLAIMED_BYTES;

  /**
   * Starts before the first frame.
   *
   * @param aggregate not DISTINCT. One that lists its values lists them in the order of the rows.
   * @param rows for each row, the values of {@link Aggregate#expressions}
   */
  public FrameAggregator(Aggregate aggregate, List<@Nullable Object[]> rows, Budget budget) {
    Preconditions.checkArgument(!aggregate.distinct(), "A window has no DISTINCT aggregates.");
    this.aggregate = aggregate.inRowOrder();
    this.rows = rows;
    this.budget = budget;
    List<ValueReader> readers = new ArrayList<>();
    for (int i = aggregate.expressions().size(); i > 0; i--) {
      int position = readers.size();
      readers.add(() -> row[position]);
    }
    this.input = Accumulator.inputOf(aggregate, readers);
    this.later = Accumulator.of(this.aggregate);
    this.result = later.result(aggregate);
  }

  /**
   * The aggregate of the rows from {@code from} up to but excluding {@code to}, which may be none.
   * Neither bound may be less than in the call before. A caller that keeps the result must account
   * for its memory.
   */
  public @Nullable Object over(int from, int to) {
    int until = Math.max(from, to);
    if (from == start && until == end) {
      return result;
    } else if (from > split) {
      moveSplit(from, Accumulator.hasSmallState(aggregate) ? until : from);
    }
    start = from;
    for (; end < until; end++) {
      hold(add(later, end));
    }
    Accumulator whole = later;
    if (start < split) {
      whole = Accumulator.of(aggregate);
      whole.merge(earlier.get(split - start - 1).iterator());
      whole.merge(stateOf(later).iterator());
    }
    // A result takes time in proportion to a state that grows.
    budget.spend(STEPS_FOR_A_ROW + (Accumulator.hasSmallState(aggregate) ? 0 : bytes));
    result = whole.result(aggregate);
    return result;
  }

  /** Gives the state's memory back to the budget, after the last frame. */
  public void release() {
    budget.keep(UNCLAIMED_BYTES - coveredBytes);
    coveredBytes = UNCLAIMED_BYTES;
  }

  private void moveSplit(int from, int newSplit) {
    earlier.clear();
    bytes = 0;
    Accumulator suffix = Accumulator.of(aggregate);
    for (int position = newSplit - 1; position >= from; position--) {
      add(suffix, position);
      List<@Nullable Object> state = stateOf(suffix);
      hold(SizeEstimator.ofRow(state));
      earlier.add(state);
    }
    later = Accumulator.of(aggregate);
    split = newSplit;
    end = newSplit;
  }

  private long add(Accumulator accumulator, int position) {
    row = rows.get(position);
    Object value = input.read();
    budget.spend(STEPS_FOR_A_ROW + Metering.bytesOf(value));
    return value == null ? 0 : accumulator.add(value);
  }

  private void hold(long growth) {
    bytes += growth;
    if (bytes > coveredBytes) {
      budget.keep(bytes - coveredBytes);
      coveredBytes = bytes;
    }
  }

  private static List<@Nullable Object> stateOf(Accumulator accumulator) {
    List<@Nullable Object> state = new ArrayList<>(4);
    accumulator.writeState(state);
    return state;
  }
}
